import { afterAll, expect, test } from 'vitest';
import { createRenderer } from '../../src/renderer/renderer.ts';
import { OrthographicCamera } from '../../src/scene/camera.ts';
import { Mesh } from '../../src/scene/mesh.ts';
import { Scene } from '../../src/scene/scene.ts';

const renderer = await createRenderer({ threads: 1 });
afterAll(() => renderer.dispose());

/** Red along the middle row of a view from above, which spans x from −4 to 4 at 10 pixels a unit. */
async function rowFromAbove(objects, { direction = [1, -1, 0], shadows = true } = {}) {
  const camera = new OrthographicCamera({ viewport: [80, 80], position: [0, 20, 0], lookAt: [0, 0, 0], height: 8 });
  const lights = [{ type: 'directional', direction, shadows }];
  const scene = new Scene({ camera, lights });
  // A trough along z, whose walls are 1 high and 2 apart.
  const section = [-1, 1, -1, 0, 1, 0, 1, 1];
  const positions = [0, 2, 4, 6].flatMap((i) => [-2, 2].flatMap((z) => [section[i], section[i + 1], z]));
  const indices = [0, 2, 4].flatMap((i) => [i, i + 1, i + 2, i + 2, i + 1, i + 3]);
  scene.resources.meshes.set('trough', new Mesh({ positions, indices: [...indices, ...indices.toReversed()] }));
  for (const object of objects) scene.add({ shader: 'lambert', ...object });
  return [...(await renderer.render(scene)).pixels.subarray(40 * 80, 41 * 80)].map((pixel) => pixel & 255);
}

const LIT = Math.round(255 * Math.SQRT1_2);
const shadowedFrom = (first, end) => Array.from({ length: 80 }, (_, x) => (x >= first && x < end ? 0 : LIT));
const box = { mesh: 'cube', position: [0, 1, 0], scale: 2 };
const slab = { mesh: 'cube', position: [0, -0.5, 0], scale: [2000, 1, 2000] };

test.each([
  ['a wide sheet', [{ mesh: 'quad', rotation: { pitch: -90 }, scale: 2000 }]],
  ['a wide slab', [slab]],
])('a shadow on %s is sharp, and starts at the foot of its caster', async (_, ground) => {
  expect(await rowFromAbove([box, ...ground])).toEqual(shadowedFrom(50, 70));
});

test('only what is in view of a wide, uneven world takes up the map', async () => {
  const hills = [-1, 1].map((side) => ({ mesh: 'cube', position: [150 * side, 1, 150 * side] }));
  expect(await rowFromAbove([box, { ...slab, scale: [300, 1, 300] }, ...hills])).toEqual(shadowedFrom(50, 70));
});

test('a lone concave mesh shadows itself', async () => {
  expect((await rowFromAbove([{ mesh: 'trough' }])).slice(30, 50)).toEqual(shadowedFrom(30, 40).slice(30, 50));
});

test.each([5, 20, 60, 89])('a surface that the light meets at %i° has no acne', async (degrees) => {
  const direction = [Math.cos((degrees * Math.PI) / 180), -Math.sin((degrees * Math.PI) / 180), 0.1];
  // The second sheet makes the map cover the first.
  const sheets = [0, -1].map((y) => ({ mesh: 'quad', position: [0, y, 0], rotation: { pitch: -90 }, scale: 9 }));
  expect(await rowFromAbove(sheets, { direction })).toEqual(await rowFromAbove(sheets, { direction, shadows: false }));
});

test.each([
  ['cutout', 0.6, shadowedFrom(50, 70)],
  ['cutout', 0.4, shadowedFrom(0, 0)],
  ['blend', 0.6, shadowedFrom(0, 0)],
])('a %s surface with alpha %d casts a whole shadow or none', async (alphaMode, alpha, row) => {
  const sheet = { mesh: 'quad', position: [-8, 10, 0], rotation: { pitch: -90 }, scale: 2 };
  expect(await rowFromAbove([slab, { ...sheet, alphaMode, color: [1, 1, 1, alpha] }])).toEqual(row);
});
