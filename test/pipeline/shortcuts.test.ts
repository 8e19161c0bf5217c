// Each quick path gives the pixels of the general one, to which a shader or a region forces the same scene.
import { expect, test } from 'vitest';
import { Camera2D, Scene, TileMap } from '../../src/index.ts';
import { defineShader, vec4 } from '../../src/shader.ts';
import { paint, rgba } from '../image/pictures.ts';
import { forSeeds } from '../reference/seeds.ts';
import { colorsOf, crop, draw, expectSamePixels, inkOf } from './drawing.ts';
import {
  addMesh,
  addTexture,
  addTileset,
  ANY_ALPHA,
  deepScene,
  FILTERS,
  flatCamera,
  flatScene,
  globe,
  pose3D,
  randomMap,
  speckles,
  WRAPS,
} from './props.ts';

/** A shader of one's own gets no hull, sparse chunk or copy, and one that may discard covers nothing. */
const general = defineShader({
  fragment({ color, time, discard }) {
    discard(time.lt(0));
    return color;
  },
});

async function drawWith(shader, scene, options?) {
  scene.resources.shaders.set('own', shader);
  for (const object of scene.root.walk()) object.shader = 'own';
  return draw(scene, options);
}

async function expectSameAsGeneral(scene, options?, shader = general) {
  const quick = await draw(scene, options);
  expectSamePixels(quick, await drawWith(shader, scene, options));
}

/** A few texels that show in each block of a clear picture. */
function islands(dice, [width, height], [columns, rows] = [1, 1]) {
  const image = paint(width * columns, height * rows, () => 0);
  for (let block = 0; block < columns * rows; block++) {
    for (let count = dice.whole(1, 4); count > 0; count--) {
      const x = (block % columns) * width + dice.whole(0, width - 1);
      const y = Math.floor(block / columns) * height + dice.whole(0, height - 1);
      image.pixels[y * image.width + x] = rgba(...dice.list(3, () => dice.whole(0, 255)), dice.pick([128, 255]));
    }
  }
  return image;
}

const anyTurn = (dice) => dice.pick([0, 45, 90, dice.between(0, 360), dice.between(0, 360)]);

test('a sprite that is cut down to its hull loses no sample', () =>
  forSeeds(30, (dice) => {
    const scene = flatScene(dice, { camera: dice.chance() ? flatCamera(dice) : new Camera2D() });
    const sampling = { filter: dice.pick(['nearest', 'linear']), wrap: dice.pick(WRAPS) };
    for (let i = 0; i < 12; i++) {
      scene.add({
        mesh: 'quad',
        texture: addTexture(scene, islands(dice, [dice.whole(1, 12), dice.whole(1, 12)]), sampling),
        ...dice.pick([{}, {}, { uvScale: [-0.75, 0.5], uvOffset: [0.875, 0.25] }]),
        position: dice.point([70, 25], dice.pick([0, 0.5])),
        rotation: anyTurn(dice),
        scale: dice.list(2, () => dice.magnitude(2, 300) * dice.pick([1, -1])),
      });
    }
    return expectSameAsGeneral(scene);
  }));

test.for(WRAPS)('a thin beam whose middle is far out of view shows, with wrap %s', async (wrap) => {
  const scene = new Scene({ viewport: [200, 200], background: 'transparent' });
  const image = paint(4, 256, (_, y) => (y < 8 ? 0 : rgba(255, y, 0)));
  const texture = addTexture(scene, image, { wrap });
  scene.add({ mesh: 'quad', texture, position: [1000, 176], rotation: 10, scale: [4000, 3] });
  expect(inkOf(await draw(scene)).length).toBeGreaterThan(500);
  await expectSameAsGeneral(scene);
});

test('a sparse chunk that is drawn tile by tile loses no sample', () =>
  forSeeds(24, (dice) => {
    const scene = flatScene(dice, { camera: flatCamera(dice), viewport: [600, 110] });
    const { zoom } = scene.camera;
    const tileSize = dice.pick([
      [8, 8],
      [12, 5],
    ]);
    const image = dice.chance() ? islands(dice, tileSize, [3, 2]) : speckles(dice, [24, 16], ANY_ALPHA);
    const tileset = addTileset(scene, image, dice.pick(['nearest', 'linear']), { tileSize });
    const cells = dice.list(40 * 40, () => (dice.chance() ? 0 : dice.whole(1, 6)));
    scene.add({
      tilemap: new TileMap({ tileset, columns: 40, origin: [-20, -20], cells }),
      rotation: anyTurn(dice),
      scale: tileSize.map((side) => (dice.between(17, 40) / side / zoom) * dice.pick([1, -1])),
    });
    return expectSameAsGeneral(scene);
  }));

test('layers that are copied, in wide bins or among sprites, look the same', () =>
  forSeeds(24, (dice) => {
    const background = dice.pick([dice.color(), dice.color(), 'transparent']);
    const scene = new Scene({ viewport: [dice.pick([301, 2300]), dice.whole(60, 99)], background });
    const filter = dice.pick(FILTERS);
    const tileSize = dice.pick([
      [16, 16],
      [7, 7],
      [70, 3],
    ]);
    const [width, height] = scene.camera.viewport;
    const place = () => dice.point([width / 2, 40], 1).map((along, axis) => along + ([width, height][axis] % 2) / 2);
    for (let layer = dice.whole(1, 5); layer > 0; layer--) {
      const tilemap = randomMap(dice, scene, { filter, tileSize, side: dice.pick([3, 12, 70]) });
      scene.add({ tilemap, position: filter === 'nearest' ? dice.point([width / 2, 40], 0.25) : place() });
      if (dice.chance(0.15)) scene.add({ mesh: 'quad', color: dice.color(0.5), position: place(), scale: 50 });
    }
    return expectSameAsGeneral(scene, { region: dice.pick([undefined, [3, 5, width - 9, height - 7]]) });
  }));

test('two copied layers that each fill half of a bin do not count as covering it', async () => {
  const scene = new Scene({ viewport: [64, 32], background: 'navy' });
  const white = paint(32, 32, () => rgba(255, 255, 255));
  const tileset = addTileset(scene, white, 'nearest', { tileSize: [32, 32] });
  for (let i = 0; i < 2; i++)
    scene.add({ tilemap: new TileMap({ tileset, columns: 1, cells: [1] }), position: [0, 16] });
  expect(colorsOf(await draw(scene))).toEqual(['#000080ff', '#ffffffff']);
});

test('an unscaled sprite that is read by rows looks the same as one that is sampled', () => {
  const sampled = defineShader({ fragment: ({ texture, uv, tint }) => texture.sample(uv).mul(tint) });
  return forSeeds(12, (dice) => {
    const scene = flatScene(dice, { viewport: [140, 46] });
    const filter = dice.pick(FILTERS);
    for (let i = 0; i < 10; i++) {
      // Powers of two keep the UVs exact.
      const size = dice.list(2, () => 1 << dice.whole(1, 6));
      const image = dice.chance() ? islands(dice, size) : speckles(dice, size, dice.pick([[255], ANY_ALPHA]));
      const position = dice.point([80, 30], dice.pick([1, 1, 0.25]));
      const texture = addTexture(scene, image, { filter });
      scene.add({ mesh: 'quad', texture, position, scale: size, opacity: dice.pick([1, 0.5]) });
    }
    return expectSameAsGeneral(scene, undefined, sampled);
  });
});

test('starting a bin at the last quad that covers it changes nothing', () =>
  forSeeds(30, (dice) => {
    const scene = flatScene(dice, { viewport: [400, 130], samples: dice.pick([1, 4]) });
    for (let i = 0; i < 10; i++) {
      const pose = { position: dice.point([200, 60], 0.5), rotation: anyTurn(dice) };
      if (dice.chance(0.2)) scene.add({ tilemap: randomMap(dice, scene, { filter: 'nearest' }), ...pose, scale: 2 });
      else {
        const scale = dice.list(2, () => dice.whole(100, 400) * dice.pick([1, -1]));
        scene.add({ mesh: 'quad', color: dice.color(dice.pick([1, 1, 0.5])), ...pose, scale });
      }
    }
    return expectSameAsGeneral(scene);
  }));

test.for([-1, 0, 1])('a quad that ends %d samples past a bin covers just what it should', async (past) => {
  for (const [x, y] of [
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
  ]) {
    const scene = new Scene({ viewport: [128, 32] });
    scene.add({ mesh: 'quad', color: 'red', scale: 999 });
    scene.add({ mesh: 'quad', color: 'blue', scale: 400, position: [x * (136 - past), y * (184 - past)] });
    expect(colorsOf(await draw(scene))).toEqual(past < 0 ? ['#0000ffff', '#ff0000ff'] : ['#0000ffff']);
  }
});

test('dropping hidden triangles changes nothing', () =>
  forSeeds(8, async (dice) => {
    const scene = deepScene(dice, { viewport: [270, 98] });
    const ball = addMesh(scene, globe(10, 6));
    for (let i = 0; i < 150; i++) {
      const shape = dice.pick([{ mesh: 'cube' }, { mesh: ball, scale: dice.between(0.1, 1) }]);
      scene.add({ ...pose3D(dice, 4), ...shape, color: dice.color() });
    }
    const whole = await draw(scene);
    // Nothing is hidden in a region under 8 rows high, as it fills no tile of the occlusion table.
    for (let top = 0; top < whole.height; top += 7) {
      const region = [0, top, whole.width, 7];
      expectSamePixels(await draw(scene, { region }), crop(whole, region), `rows from ${top}`);
    }
  }));

test('texels that are tinted as bytes are within a level of those tinted as floats', () => {
  const inFloats = defineShader({ fragment: ({ texel, tint }) => vec4(texel.rgb.mul(tint.rgb), texel.a.mul(tint.a)) });
  return forSeeds(12, async (dice) => {
    const scene = new Scene({ viewport: [40, 40], background: 'black' });
    const texture = addTexture(scene, speckles(dice, [30, 30], ANY_ALPHA), { filter: dice.pick(FILTERS) });
    scene.add({ mesh: 'quad', texture, scale: 40, color: dice.color(dice.pick([1, dice.between(0, 1)])) });
    const frames = [await draw(scene), await drawWith(inFloats, scene)];
    const [bytes, floats] = frames.map(({ pixels }) => new Uint8Array(pixels.buffer));
    expect(Math.max(...bytes.map((level, i) => Math.abs(level - floats[i])))).toBeLessThanOrEqual(1);
  });
});

test('draws that were recorded before a flush are drawn after it, in order', () =>
  forSeeds(2, async (dice) => {
    const scene = new Scene({ viewport: [500, 400], background: dice.color() });
    const texture = addTexture(scene, speckles(dice, [9, 9], ANY_ALPHA));
    const triangle = addMesh(scene, { positions: [0, 0, 0, 1, 0, 0, 0, 1, 0], uvs: [0, 0, 1, 0, 0, 1] });
    const scatter = () =>
      dice.list(30, () =>
        scene.add({ mesh: dice.pick(['quad', triangle]), texture, position: dice.point([250, 200]), scale: 60 }),
      );
    // Tiles that are larger than their cells are drawn one by one, and these are more than one pass takes.
    const tileset = addTileset(scene, speckles(dice, [4, 4], [10, 40]), 'nearest', { tileSize: [2, 2] });
    const cells = dice.list(500 * 400, () => dice.whole(1, 4));
    scatter();
    scene.add({ tilemap: new TileMap({ tileset, columns: 500, cellSize: [1, 1], cells }), position: [-250, 200] });
    scatter();
    const whole = await draw(scene);
    for (const top of [0, 200]) {
      const region = [0, top, 500, 200];
      expectSamePixels(await draw(scene, { region }), crop(whole, region));
    }
  }));
