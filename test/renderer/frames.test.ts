import { describe, expect, test } from 'vitest';
import { createRenderer, InputError, LIMITS, Mesh, Scene, Texture, TileMap, Tileset } from '../../src/index.ts';
import { noise, paint, rgba } from '../image/pictures.ts';
import { colorsOf, draw, expectSamePixels } from '../pipeline/drawing.ts';
import { addMesh, addTexture, addTileset } from '../pipeline/props.ts';
import { rich2D } from '../pipeline/rich-scenes.ts';
import { createDice, forSeeds } from '../reference/seeds.ts';

const plain = (background, viewport = [40, 30]) => new Scene({ viewport, background });

test('an empty scene is 800×600 of light grey', async () => {
  const frame = await draw(new Scene());
  expect([frame.width, frame.height, frame.pixels.length, colorsOf(frame)]).toEqual([800, 600, 480_000, ['#f5f5f5ff']]);
  expect(frame.stats).toMatchObject({ objectsDrawn: 0, drawCalls: 0, triangles: 0 });
});

test('a frame, even one made with `into`, outlives later frames and its renderer', async () => {
  const renderer = await createRenderer({ threads: 1 });
  const colors = ['#ff0000ff', '#00ff00ff', '#0000ffff', '#ffff00ff', '#00ffffff'];
  const frames = [];
  for (const [i, color] of colors.entries()) {
    frames.push(
      await renderer.render(plain(color), { into: i > 0 ? await renderer.render(plain('black')) : undefined }),
    );
  }
  await renderer.render(plain('white', [900, 900]));
  await renderer.dispose();
  expect(frames.flatMap(colorsOf)).toEqual(colors);
});

test('`into` gives the same pixels, as several loops take turns, sizes change and frames cross renderers', () =>
  forSeeds(2, async (dice) => {
    await using one = await createRenderer({ threads: 1 });
    await using other = await createRenderer({ threads: 1 });
    const { scene } = rich2D(dice);
    const loops = dice.list(4, () => ({}));
    for (let turn = 0; turn < 30; turn++) {
      scene.camera.transform.translate(3, 1);
      const [loop, size] = [
        dice.pick(loops),
        dice.pick([
          [64, 48],
          [64, 48],
          [48, 64],
          [129, 70],
        ]),
      ];
      loop.frame = await dice.pick([one, one, other]).render(scene, { size, into: loop.frame });
      loop.expected = await draw(scene, { size });
      for (const { frame, expected } of loops) if (frame) expectSamePixels(frame, expected, `turn ${turn}`);
    }
  }));

test('overlapping calls each get their own picture, even if one fails', async () => {
  await using renderer = await createRenderer({ threads: 2 });
  const { scene } = rich2D(createDice(1));
  const mover = scene.add({ mesh: 'quad', color: 'red', scale: 50 });
  mover.animations = [(time) => (mover.transform.position = [10 * time, 0])];
  const requests = [0, 1, NaN, 2, 3].map((time) => ({ time }));
  const results = await Promise.allSettled(requests.map((options) => renderer.render(scene, options)));
  expect(results[2].reason).toBeInstanceOf(InputError);
  for (const i of [0, 1, 3, 4]) expectSamePixels(results[i].value, await draw(scene, requests[i]), `call ${i}`);
});

test('`hideLayers` leaves out each object of a name, with its children, for that frame alone', async () => {
  const scene = plain('black');
  scene.add({ name: 'fog', children: [scene.add({ mesh: 'quad', color: 'red', scale: 20 })] });
  scene.add({ name: 'fog', mesh: 'quad', scale: 10 });
  expect(colorsOf(await draw(scene, { hideLayers: ['fog', 'not yet spawned'] }))).toEqual(['#000000ff']);
  expect(colorsOf(await draw(scene))).toEqual(['#000000ff', '#ff0000ff', '#ffffffff']);
});

test.for(['a sprite', 'a region', 'a mesh', 'a tile map'])(
  '%s shows new texels after `pixelsChanged`, and a new texture',
  async (kind) => {
    const scene = plain('black', [8, 8]);
    const declare = (color) => {
      const texture = new Texture(
        { width: 8, height: 8, pixels: new Uint32Array(64).fill(color) },
        { filter: 'mipmap' },
      );
      scene.resources.textures.set('paint', texture);
      scene.resources.tilesets.set('paint', Tileset.fromAtlas(texture, { tileSize: [8, 8] }));
      return texture;
    };
    const texture = declare(rgba(255, 0, 0));
    const sprite = { mesh: 'quad', texture: 'paint', scale: 8 };
    const tiles = { tilemap: new TileMap({ tileset: 'paint', columns: 1, cells: [1] }), position: [-4, 4] };
    scene.add(
      {
        'a sprite': sprite,
        'a region': { ...sprite, region: [1, 1, 2, 2] },
        'a mesh': { ...sprite, mesh: 'cube', scale: [8, 8, 0] },
        'a tile map': tiles,
      }[kind],
    );
    expect(colorsOf(await draw(scene))).toEqual(['#ff0000ff']);
    texture.image.pixels.fill(rgba(0, 255, 0, 0));
    texture.pixelsChanged();
    expect(colorsOf(await draw(scene))).toEqual(['#000000ff']);
    declare(rgba(0, 0, 255));
    expect(colorsOf(await draw(scene))).toEqual(['#0000ffff']);
  },
);

describe('an InputError names the cause, and the renderer goes on working', () => {
  async function expectRefusal(scene, options, message) {
    const { scene: good } = rich2D(createDice(0));
    const before = await draw(good);
    const error = await draw(scene, options).then(
      () => 'a frame',
      (reason) => reason,
    );
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(message);
    expectSamePixels(await draw(good), before);
  }

  test.for([
    { time: NaN },
    { time: '1' },
    { size: [0, 10] },
    { size: [10.5, 10] },
    { size: [LIMITS.pictureSide + 1, 1] },
    { scale: 0 },
    { scale: 1e9 },
    { region: [0, 0, 41, 30] },
    { region: [-1, 0, 5, 5] },
    { region: [0, 0, 0, 5] },
    { region: [0.5, 0, 5, 5] },
    { region: [0, 0, 5] },
    { mode: 'wirefarme' },
    { mode: 'depth' },
    { samples: 3 },
  ])('for the option %o', (options) => expectRefusal(plain('black'), options, Object.keys(options)[0]));

  test('for a frame too large to hold', () => expectRefusal(plain('black', [100_000, 100_000]), {}, 'pixels'));

  const JOINTED = { positions: [0, 0, 0, 9, 0, 0, 0, 9, 0], joints: Array(12).fill(5), weights: Array(12).fill(0.25) };
  test.for([
    ['Did you mean "quad"?', () => ({ mesh: 'qaud' })],
    ['no texture "hero"', () => ({ mesh: 'quad', texture: 'hero' })],
    ['Did you mean "lambert"?', () => ({ mesh: 'quad', shader: 'lamberd' })],
    ['no tileset "terrain"', () => ({ tilemap: new TileMap({ tileset: 'terrain', columns: 1, cells: [1] }) })],
    ['region', (scene) => ({ mesh: 'quad', texture: addTexture(scene, noise(4, 4)), region: [2, 2, 4, 4] })],
    [
      'joint',
      (scene) => ({
        mesh: addMesh(scene, JOINTED),
        skin: { joints: [scene.root], inverseBindMatrices: [scene.root.worldMatrix] },
      }),
    ],
    [
      'tile 9',
      (scene) => {
        scene.resources.tilesets.set('one', Tileset.fromAtlas(new Texture(noise(4, 4)), { tileSize: [4, 4] }));
        return { tilemap: new TileMap({ tileset: 'one', columns: 1, cells: [9] }) };
      },
    ],
  ])('for an object: %s', ([message, make]) => {
    const scene = plain('black');
    scene.add(make(scene));
    return expectRefusal(scene, {}, message);
  });

  test.for([
    { type: 'directional', direction: [NaN, 0, 0] },
    { type: 'point', position: [0, Infinity, 0] },
    { type: 'ambient', intensity: NaN },
    { type: 'point', position: [0, 0, 0], range: 0 },
    { type: 'point', position: [0, 0, 0], falloff: 'linear' },
    { type: 'spot', position: [0, 0, 0], direction: [0, 0, 1], outerAngle: NaN },
    { type: 'sun' },
  ])('for the light %o', (light) => expectRefusal(new Scene({ lights: [light] }), {}, 'light'));

  test('for too many lights', () =>
    expectRefusal(
      new Scene({ lights: Array(LIMITS.lights + 1).fill({ type: 'point', position: [0, 0, 0] }) }),
      {},
      'lights',
    ));
  test('for a grid with no spacing', () => expectRefusal(new Scene({ grid: { spacing: 0 } }), {}, 'spacing'));
});

test('a mesh with no vertices draws nothing', async () => {
  const scene = plain('black');
  scene.resources.meshes.set('no parts', new Mesh([]));
  for (const mesh of ['no parts', addMesh(scene, { positions: [] })]) scene.add({ mesh });
  for (const culling of [true, false]) expect(colorsOf(await draw(scene, { culling }))).toEqual(['#000000ff']);
});

test.for([{ threads: 0 }, { threads: 1.5 }, { threads: LIMITS.threads + 1 }, { cacheBytes: -1 }, { cacheBytes: NaN }])(
  'createRenderer refuses %o',
  (options) => expect(createRenderer(options)).rejects.toThrow(InputError),
);

test('an object with both a mesh and a tile map keeps its texture, and leaves others theirs', async () => {
  const scene = new Scene({ viewport: [2, 1] });
  const [red, blue] = [rgba(255, 0, 0), rgba(0, 0, 255)].map((color) => paint(1, 1, () => color));
  const texture = addTexture(scene, red);
  const tilemap = new TileMap({
    tileset: addTileset(scene, blue, 'nearest', { tileSize: [1, 1] }),
    columns: 1,
    cells: [0],
  });
  scene.add({ mesh: 'quad', texture, tilemap, position: [-0.5, 0] });
  scene.add({ mesh: 'quad', texture, position: [0.5, 0] });
  expect(colorsOf(await draw(scene))).toEqual(['#ff0000ff']);
});
