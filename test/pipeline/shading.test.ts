import { describe, expect, test } from 'vitest';
import { Camera2D, PerspectiveCamera, Scene } from '../../src/index.ts';
import { paint, rgba } from '../image/pictures.ts';
import { BLEND_MODES } from '../reference/blending.ts';
import { forSeeds } from '../reference/seeds.ts';
import { channelsAt, checkAgainstReference, colorsOf, draw, expectSamePixels } from './drawing.ts';
import {
  addMesh,
  addTexture,
  ANY_ALPHA,
  deepScene,
  FILTERS,
  flatCamera,
  flatScene,
  globe,
  pose3D,
  soup,
  speckles,
  WRAPS,
} from './props.ts';

/** Premultiplying, each bilinear step, mixing two levels and each of up to three blends round to a byte. */
const LEVELS = { nearest: 2, linear: 2.5, mipmap: 3.5 };

const flatSoup = (dice, scene, alpha?) =>
  addMesh(
    scene,
    soup(dice, 9, () => dice.point([90, 50]), alpha),
  );

describe('interpolation', () => {
  test('vertex colours in 2D are rounded once', () =>
    forSeeds(8, (dice) => {
      const scene = flatScene(dice, { camera: flatCamera(dice) });
      scene.add({ mesh: flatSoup(dice, scene), color: dice.color() });
      return checkAgainstReference(scene, { levels: 0.6 });
    }));

  test('vertex colours in 3D are perspective-correct', () =>
    forSeeds(8, (dice) => {
      const scene = deepScene(dice);
      scene.add({
        mesh: addMesh(
          scene,
          soup(dice, 12, () => dice.point([6, 6, 6])),
        ),
        doubleSided: true,
      });
      return checkAgainstReference(scene, { levels: 0.6 });
    }));

  test("vertex alpha, opacity and a group's tint multiply, over any background", () =>
    forSeeds(8, (dice) => {
      const scene = flatScene(dice, { background: dice.color(dice.pick([0, 0.4, 1])) });
      const child = scene.add({
        mesh: flatSoup(dice, scene, () => dice.between(0, 1)),
        color: dice.color(0.9),
        opacity: 0.9,
      });
      scene.add({ color: dice.color(), opacity: dice.between(0.5, 1), children: [child] });
      return checkAgainstReference(scene, { levels: 2.5 });
    }));
});

describe.for(FILTERS)('the %s filter', (filter) => {
  const tolerance = { levels: LEVELS[filter] };
  const size = (dice) =>
    dice.pick([
      [1, 1],
      [2, 9],
      [16, 16],
      [21, 14],
      [64, 32],
    ]);
  const texture = (dice, scene, wrap?) =>
    addTexture(scene, speckles(dice, size(dice), dice.pick([[255], ANY_ALPHA])), { filter, wrap });
  const pose = (dice) => ({
    position: dice.point([30, 10]),
    rotation: dice.pick([0, dice.between(0, 360)]),
    scale: dice.list(2, () => dice.pick([1, -1]) * dice.magnitude(12, 150)),
  });

  test.for([...WRAPS, ['mirror', 'repeat']].map((wrap) => ({ wrap })))(
    'with wrap $wrap, on sprites and meshes',
    ({ wrap }) =>
      forSeeds(4, (dice) => {
        const scene = flatScene(dice, { camera: flatCamera(dice) });
        const look = { texture: texture(dice, scene, wrap), uvScale: dice.point([3, 3]), uvOffset: dice.point([2, 2]) };
        scene.add(dice.seed % 2 ? { ...look, mesh: 'quad', ...pose(dice) } : { ...look, mesh: flatSoup(dice, scene) });
        return checkAgainstReference(scene, tolerance);
      }),
  );

  test('in perspective', () =>
    forSeeds(5, (dice) => {
      const scene = deepScene(dice);
      scene.add({
        mesh: 'cube',
        texture: texture(dice, scene, dice.pick(WRAPS)),
        uvScale: dice.point([3, 3]),
        rotation: dice.turn(),
        scale: 5,
      });
      return checkAgainstReference(scene, tolerance);
    }));

  test('keeps a sprite within its region, and off its opposite edge', () =>
    forSeeds(6, (dice) => {
      const scene = flatScene(dice);
      const region =
        dice.seed % 3 ? [dice.whole(0, 9), dice.whole(0, 9), dice.whole(1, 15), dice.whole(1, 15)] : undefined;
      scene.add({
        mesh: 'quad',
        texture: addTexture(scene, speckles(dice, [24, 24], ANY_ALPHA), { filter }),
        region,
        ...pose(dice),
      });
      return checkAgainstReference(scene, tolerance);
    }));

  test('shows an unscaled picture exactly, however far from the origin', () =>
    forSeeds(6, async (dice) => {
      const [viewport, position] = [
        [dice.whole(1, 200), dice.whole(1, 70)],
        dice.point([1e7, 1e7], dice.pick([0.25, 1e8])),
      ];
      const [scene, image] = [new Scene({ viewport, camera: new Camera2D({ position }) }), speckles(dice, viewport)];
      scene.add({ mesh: 'quad', texture: addTexture(scene, image, { filter }), position, scale: viewport });
      expectSamePixels(await draw(scene), image);
    }));

  test("never shows a transparent texel's colour", async () => {
    const scene = new Scene({ viewport: [50, 50], background: 'blue' });
    const image = paint(4, 4, (x, y) => ((x + y) % 2 ? rgba(255, 0, 0, 0) : rgba(0, 255, 0)));
    scene.add({ mesh: 'quad', texture: addTexture(scene, image, { filter }), scale: 45, rotation: 20 });
    expect(new Set(colorsOf(await draw(scene)).map((color) => color.slice(0, 3)))).toEqual(new Set(['#00']));
  });
});

test('with no wrap given, a texture repeats where UVs leave it', () =>
  forSeeds(2, async (dice) => {
    const [scene, image] = [flatScene(dice), speckles(dice, [5, 5])];
    const shape = dice.seed % 2 ? { mesh: 'quad', scale: 90, uvScale: [3, 3] } : { mesh: flatSoup(dice, scene) };
    const object = scene.add({ ...shape, texture: addTexture(scene, image) });
    const byDefault = await draw(scene);
    object.texture = addTexture(scene, image, { wrap: 'repeat' });
    expectSamePixels(byDefault, await draw(scene));
  }));

test('mipmaps turn a distant chequered floor grey, where nearest sampling sparkles', async () => {
  const greysOf = async (filter) => {
    const scene = new Scene({ viewport: [64, 64], camera: new PerspectiveCamera({ position: [0, 1, 0] }) });
    const texture = addTexture(
      scene,
      paint(2, 2, (x, y) => (x === y ? rgba(0, 0, 0) : rgba(255, 255, 255))),
      { filter },
    );
    scene.add({ mesh: 'quad', texture, uvScale: [1001, 1001], rotation: { pitch: -90 }, scale: 200 });
    return colorsOf(await draw(scene, { region: [0, 34, 64, 8] }));
  };
  expect(await greysOf('nearest')).toEqual(['#000000ff', '#ffffffff']);
  expect(await greysOf('mipmap')).toEqual(['#808080ff']);
});

describe('blending', () => {
  test.for(BLEND_MODES)('%s follows its W3C formula', (blend) =>
    forSeeds(2, (dice) => {
      const scene = new Scene({ viewport: [32, 32], background: 'transparent' });
      // Dodging and burning divide by a channel, which would magnify the rounding of a translucent one.
      const alphas = blend.startsWith('color-') || dice.seed % 2 ? [0, 255] : ANY_ALPHA;
      for (const mode of ['normal', blend]) {
        scene.add({
          mesh: 'quad',
          texture: addTexture(scene, speckles(dice, [32, 32], alphas)),
          scale: 32,
          blend: mode,
        });
      }
      return checkAgainstReference(scene, { levels: 2.5, slack: 0 });
    }),
  );

  test("a frame's alpha is not premultiplied", async () => {
    const scene = new Scene({ viewport: [3, 1], background: 'transparent', samples: 4 });
    scene.add({ mesh: 'quad', color: '#ff000080', position: [-1, 0] });
    scene.add({ mesh: 'quad', color: '#00ff00', scale: [0.5, 1], position: [0.25, 0] });
    const frame = await draw(scene);
    expect([0, 1, 2].map((x) => channelsAt(frame, x, 0))).toEqual([
      [255, 0, 0, 128],
      [0, 255, 0, 128],
      [0, 0, 0, 0],
    ]);
  });

  test.for(['cutout', 'opaque'])('alpha mode %s', (alphaMode) =>
    forSeeds(4, (dice) => {
      const scene = dice.seed % 2 ? flatScene(dice, { camera: new Camera2D({ zoom: 15 }) }) : deepScene(dice);
      const texture = addTexture(scene, speckles(dice, [6, 6], [140, 200, 255]));
      for (let i = 0; i < 3; i++)
        scene.add({ mesh: 'quad', texture, alphaMode, alphaCutoff: 0.6, doubleSided: true, ...pose3D(dice, 1) });
      return checkAgainstReference(scene, { levels: 1.5 });
    }),
  );
});

describe('lambert', () => {
  const LIGHTS = {
    directional: (dice) => ({ direction: dice.point([3, 3, 3]) }),
    point: (dice) => ({
      position: dice.point([5, 5, 5]),
      range: dice.pick([undefined, 8]),
      falloff: dice.pick(['none', 'inverse-square']),
    }),
    spot: (dice) => ({
      position: [0, 6, 0],
      direction: [0.1, -1, 0],
      innerAngle: dice.between(0, 20),
      outerAngle: dice.between(25, 60),
    }),
  };

  test.for(Object.keys(LIGHTS))('under %s lights, with smooth and flat normals, uneven scale and back faces', (type) =>
    forSeeds(5, (dice) => {
      const lamps = dice.list(dice.pick([1, 5]), () => ({
        type,
        color: dice.color(),
        intensity: 0.7,
        ...LIGHTS[type](dice),
      }));
      const scene = deepScene(dice, { lights: [{ type: 'ambient', intensity: 0.2 }, ...lamps] });
      const smooth = soup(dice, 6, () => dice.point([2, 2, 1]));
      for (const mesh of ['cube', addMesh(scene, smooth), addMesh(scene, { positions: smooth.positions })]) {
        scene.add({ mesh, shader: 'lambert', doubleSided: mesh !== 'cube', ...pose3D(dice) });
      }
      return checkAgainstReference(scene);
    }),
  );

  test.for([1e-6, 1e6])('in a world that is %d units across', (unit) =>
    forSeeds(2, (dice) => {
      const camera = new PerspectiveCamera({
        position: [0, 0, 5 * unit],
        lookAt: [0, 0, 0],
        near: unit,
        far: 20 * unit,
      });
      const scene = flatScene(dice, { camera, lights: [{ type: 'point', position: [3 * unit, 0, 5 * unit] }] });
      scene.add({
        mesh: dice.seed % 2 ? 'cube' : addMesh(scene, globe(8, 5)),
        shader: 'lambert',
        rotation: dice.turn(),
        scale: 2 * unit,
      });
      return checkAgainstReference(scene);
    }),
  );

  test('a shadow falls where the light is blocked, even by something out of view', async () => {
    const camera = new PerspectiveCamera({ position: [0, 5, 0], lookAt: [0, 0, 0], fov: 90 });
    const lights = [
      { type: 'ambient', intensity: 0.2 },
      { type: 'directional', direction: [0, -1, 0], intensity: 0.8, shadows: true },
    ];
    const scene = new Scene({ viewport: [100, 100], camera, lights });
    scene.add({ mesh: 'quad', shader: 'lambert', rotation: { pitch: -90 }, scale: 12 });
    scene.add({ mesh: 'cube', position: [2, 9, 0], scale: 2 });
    const frame = await draw(scene);
    expect([30, 56, 64, 70, 76, 84].map((x) => channelsAt(frame, x, 50)[0])).toEqual([255, 255, 51, 51, 51, 255]);
  });
});
