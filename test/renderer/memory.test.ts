// Frames that pass what a renderer holds at once, and so take several passes, strips or uploads.
import { expect, onTestFinished, test, vi } from 'vitest';
import { createRenderer, OrthographicCamera, Scene } from '../../src/index.ts';
import { Heap } from '../../src/pipeline/heap.ts';
import { paint, rgba } from '../image/pictures.ts';
import { colorsOf, createBusyRenderer, crop, draw, expectSamePixels } from '../pipeline/drawing.ts';
import { addMesh, addTexture, sheet } from '../pipeline/props.ts';
import { rich2D, RICH_SCENES } from '../pipeline/rich-scenes.ts';
import { createDice, forSeeds } from '../reference/seeds.ts';

test.for([0, 20_000])('a cache of %d bytes changes no pixel', async (cacheBytes) => {
  await using renderer = await createRenderer({ threads: 1, cacheBytes });
  await forSeeds(2, async (dice) => {
    const scenes = RICH_SCENES.map(([, build]) => build(dice).scene);
    for (const scene of [...scenes, scenes[0], ...scenes]) {
      scene.camera.transform.translate(...dice.point([3, 3]));
      expectSamePixels(await renderer.render(scene), await draw(scene));
    }
  });
});

/** Renderers that are made from now on have only addresses past 2 GiB, and each block comes full of `junk`. */
function spoilMemory(junk) {
  const { allocate } = Heap.prototype;
  const raised = new WeakSet();
  const spy = vi.spyOn(Heap.prototype, 'allocate').mockImplementation(function (bytes) {
    if (!raised.has(this)) allocate.call(this, 2 ** 31);
    raised.add(this);
    const block = allocate.call(this, bytes);
    this.words.fill(junk, block.address / 4, (block.address + block.bytes) / 4);
    return block;
  });
  onTestFinished(() => spy.mockRestore());
}

test.for([0xffff_ffff, 0x7f7f_7f7f])('memory past 2 GiB that starts full of %d changes no pixel', async (junk) => {
  const frames = [];
  await forSeeds(6, async (dice) => {
    for (const [, build] of RICH_SCENES) {
      const { scene } = build(dice);
      const options = { mode: dice.seed % 6 === 5 ? 'wireframe' : 'normal' };
      frames.push({ scene, options, expected: await draw(scene, options) });
    }
  });
  spoilMemory(junk);
  await using team = await createBusyRenderer(2);
  for (const { scene, options, expected } of frames) expectSamePixels(await team.render(scene, options), expected);
});

test('textures that pass through a small cache add up to more than a renderer can hold', async () => {
  await using renderer = await createRenderer({ threads: 1, cacheBytes: 1 << 20 });
  const image = { width: 2048, height: 2048, pixels: new Uint32Array(2048 * 2048) };
  for (let shade = 0; shade < 270; shade++) {
    const scene = new Scene({ viewport: [1, 1] });
    image.pixels[1024 * 2049] = rgba(shade, 0, 0);
    scene.add({
      mesh: 'quad',
      texture: addTexture(scene, image, { premultiply: false }),
      scale: 2048,
      position: [-0.5, 0.5],
    });
    expect((await renderer.render(scene)).pixels[0]).toBe(rgba(shade, 0, 0));
  }
});

test('300,000 sprites are all drawn, and in order', async () => {
  const scene = new Scene({ viewport: [500, 400], background: 'black' });
  for (let i = 0; i < 300_000; i++) {
    const position = [(i % 500) - 249.5, 199.5 - (Math.floor(i / 500) % 400)];
    scene.add({ mesh: 'quad', position, color: i < 200_000 ? [1, 0, 0] : [0, 0, 1] });
  }
  expectSamePixels(
    await draw(scene),
    paint(500, 400, (_, y) => (y < 200 ? rgba(0, 0, 255) : rgba(255, 0, 0))),
  );
});

test('millions of triangles keep their depth and are blended once, on any number of threads', async () => {
  const camera = new OrthographicCamera({ position: [0, 0, 50], lookAt: [0, 0, 0] });
  const scene = new Scene({ viewport: [400, 300], background: 'black', camera });
  const mesh = addMesh(
    scene,
    sheet(400, 300, (x, y) => [x - 200, y - 150]),
  );
  for (let z = 0; z < 12; z++) scene.add({ mesh, position: [0, 0, -z], color: z === 0 ? 'blue' : 'lime' });
  for (let z = 1; z <= 12; z++) scene.add({ mesh, position: [0, 0, z], color: '#0a0000', blend: 'add' });
  await using team = await createBusyRenderer(3);
  for (const frame of [await draw(scene), await team.render(scene)]) expect(colorsOf(frame)).toEqual(['#7800ffff']);
});

test('one batch of slivers across a large picture, which alone overflows the bins', async () => {
  const scene = new Scene({ viewport: [2600, 2200], background: 'black' });
  const corner = (column, row) => [3 * column - 1800, 6600 * row - 3300];
  scene.add({ mesh: addMesh(scene, sheet(1200, 1, corner)), color: '#ffffff80', rotation: 45 });
  expect(colorsOf(await draw(scene))).toEqual(['#808080ff']);
});

test('a picture of 50 million samples equals its regions', async () => {
  const { scene } = rich2D(createDice(3));
  const options = { size: [300, 200], scale: 7.3, samples: 16 };
  const region = [1000, 0, 40, 1460];
  expectSamePixels(await draw(scene, { ...options, region }), crop(await draw(scene, options), region));
});
