import { describe, expect, test } from 'vitest';
import { PerspectiveCamera, Scene, vector } from '../../src/index.ts';
import { forSeeds } from '../reference/seeds.ts';
import { channelsAt, colorsOf, draw, expectSamePixels, inkOf } from './drawing.ts';
import { addMesh } from './props.ts';

const VIEWPORT = [160, 80];

/** Draws vertices given in pixels from the top left. */
function drawOnPixels(topology, vertices, { colors, samples, ...look } = {}) {
  const scene = new Scene({ viewport: VIEWPORT, background: 'transparent', samples });
  const positions = vertices.flatMap(([x, y]) => [x - VIEWPORT[0] / 2, VIEWPORT[1] / 2 - y, 0]);
  scene.add({ mesh: addMesh(scene, { topology, positions, colors }), ...look });
  return draw(scene);
}

const anyPixel = (dice, margin = 0) => VIEWPORT.map((side) => dice.whole(margin, side - 1 - margin));
const centerOf = (pixel) => vector.add(pixel, [0.5, 0.5]);
const areaOf = ({ pixels }) => pixels.reduce((sum, pixel) => sum + (pixel >>> 24) / 255, 0);

describe('a line', () => {
  test('takes the nearest pixel at each step of its longer axis, with both ends, in either direction', () =>
    forSeeds(60, async (dice) => {
      const from = anyPixel(dice, 2);
      const to = dice.chance(0.3) ? vector.add(from, dice.point([2, 2], 1)) : anyPixel(dice);
      const span = vector.subtract(to, from);
      const [long, short] = Math.abs(span[0]) >= Math.abs(span[1]) ? [0, 1] : [1, 0];
      const frame = await drawOnPixels('lines', [from, to].map(centerOf));
      const ink = inkOf(frame).sort((a, b) => a[long] - b[long]);
      expect(ink.map((pixel) => pixel[long])).toEqual(
        dice.list(Math.abs(span[long]) + 1, (i) => Math.min(from[long], to[long]) + i),
      );
      const strays = ink.map(
        (pixel) => from[short] + ((pixel[long] - from[long]) * span[short]) / (span[long] || 1) - pixel[short],
      );
      expect(Math.max(...strays.map(Math.abs))).toBeLessThan(0.51);
      expectSamePixels(await drawOnPixels('lines', [to, from].map(centerOf)), frame);
    }));

  test('that ends a million pixels out keeps its course', () =>
    forSeeds(20, async (dice) => {
      const [slope, reach] = [dice.between(-0.4, 0.4), dice.magnitude(100, 1e6)];
      const ink = inkOf(
        await drawOnPixels(
          'lines',
          [-reach, reach].map((x) => [80 + x, 40 + slope * x]),
        ),
      );
      expect(ink.length).toBe(160);
      expect(Math.max(...ink.map(centerOf).map(([x, y]) => Math.abs(40 + slope * (x - 80) - y)))).toBeLessThan(0.55);
    }));

  test.for([1, 4, 16])('is as thick as asked at any slant, with %d samples', (samples) =>
    forSeeds(10, async (dice) => {
      const [slope, thickness] = [dice.between(-0.4, 0.4), dice.whole(2, 9)];
      const frame = await drawOnPixels(
        'lines',
        [-200, 200].map((x) => [80 + x, 40 + slope * x]),
        { thickness, samples },
      );
      expect(Math.abs(areaOf(frame) / (160 * Math.hypot(1, slope)) - thickness)).toBeLessThan(0.15);
    }),
  );

  test('blends its colours along its length', async () => {
    const frame = await drawOnPixels(
      'lines',
      [
        [10, 5],
        [95, 5],
      ].map(centerOf),
      { colors: [1, 0, 0, 1, 0, 0, 1, 1] },
    );
    expect([10, 27, 95].map((x) => channelsAt(frame, x, 5))).toEqual([
      [255, 0, 0, 255],
      [204, 0, 51, 255],
      [0, 0, 255, 255],
    ]);
  });
});

describe('a point', () => {
  test('fills the pixel that it lies in', () =>
    forSeeds(10, async (dice) => {
      const pixels = dice.list(500, () => anyPixel(dice));
      const frame = await drawOnPixels(
        'points',
        pixels.map((pixel) => pixel.map((start) => start + dice.pick([0, 0.5, 0.99]))),
      );
      expect(new Set(inkOf(frame).map(String))).toEqual(new Set(pixels.map(String)));
    }));

  test('is a square of its thickness, which shows even if its centre is outside', () =>
    forSeeds(10, async (dice) => {
      const [thickness, samples] = [dice.whole(1, 20), dice.pick([1, 4, 16])];
      expect(
        areaOf(await drawOnPixels('points', [anyPixel(dice, 11)], { thickness: 2 * (thickness >> 1), samples })),
      ).toBe(4 * (thickness >> 1) ** 2);
      expect(areaOf(await drawOnPixels('points', [[-3, 40]], { thickness: 10, samples }))).toBe(20);
    }));

  test('a million of them all land', async () => {
    const scene = new Scene({ viewport: [1000, 1000], background: 'black' });
    const positions = Float32Array.from(
      { length: 3e6 },
      (_, i) => [((i / 3) % 1000) - 499.5, Math.floor(i / 3000) - 499.5, 0][i % 3],
    );
    scene.add({ mesh: addMesh(scene, { topology: 'points', positions }), color: '#ffffff80' });
    expect(colorsOf(await draw(scene))).toEqual(['#808080ff']);
  });
});

describe('in 3D', () => {
  const stage = () =>
    new Scene({
      viewport: [41, 41],
      background: 'transparent',
      camera: new PerspectiveCamera({ lookAt: [0, 0, -1], fov: 90 }),
    });

  test('lines and points are hidden by what is in front, and show over what is behind', async () => {
    const scene = stage();
    scene.add({ mesh: addMesh(scene, { topology: 'lines', positions: [-4, 0, -4, 6, 0, -6] }), color: 'red' });
    scene.add({
      mesh: addMesh(scene, { topology: 'points', positions: [0, 2, -4, 0, -3, -6] }),
      color: 'red',
      thickness: 3,
    });
    scene.add({ mesh: 'quad', color: 'blue', position: [0, 0, -5], scale: 20 });
    const frame = await draw(scene);
    expect(
      [
        [5, 20],
        [35, 20],
        [20, 10],
        [20, 30],
      ].map(([x, y]) => channelsAt(frame, x, y)[0]),
    ).toEqual([255, 0, 255, 0]);
  });

  test('a line that passes under the camera is cut there, and a point behind it is dropped', async () => {
    const scene = stage();
    scene.add({ mesh: addMesh(scene, { topology: 'lines', positions: [0, -1, 50, 0, -1, -4.1] }) });
    scene.add({ mesh: addMesh(scene, { topology: 'points', positions: [1, 1, 3, 0, 0, 0] }) });
    expect(inkOf(await draw(scene))).toEqual(Array.from({ length: 16 }, (_, i) => [20, 25 + i]));
  });
});
