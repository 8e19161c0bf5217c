import { expect, test } from 'vitest';
import { createModelScene, frameScene } from '../../src/formats/model-scene.ts';
import { createRenderer, loadScene } from '../../src/index.ts';
import { mat4 } from '../../src/math/matrix4.ts';
import { createRandom } from '../../src/math/random.ts';
import { Mesh } from '../../src/scene/mesh.ts';
import { loadAsScene } from './load.ts';

/** The least and greatest normalised device coordinates of `points`, for x, y and z. */
function extents({ camera }, points) {
  const m = mat4.multiply(camera.projectionMatrix, camera.viewMatrix);
  const clip = ([x, y, z], row) => m[row] * x + m[4 + row] * y + m[8 + row] * z + m[12 + row];
  return [0, 1, 2].map((axis) => {
    const values = points.map((point) => clip(point, axis) / clip(point, 3));
    return [Math.min(...values), Math.max(...values)];
  });
}

function expectFitted(scene, points, note) {
  const [x, y, z] = extents(scene, points);
  expect(Math.max(x[1], y[1]), note).toBeCloseTo(0.88, 2);
  for (const [least, most] of [x, y]) expect(least + most, note).toBeCloseTo(0, 2);
  expect(Math.max(-z[0], z[1]), note).toBeLessThan(1);
}

const asObj = (points) => points.map((point) => `v ${point.join(' ')}\n`).join('');

function cloud(seed) {
  const random = createRandom(seed);
  const unit = 10 ** (12 * random() - 6);
  const [sides, middle] = [() => 0.2 + random(), () => 1e7 * (random() - 0.5)].map((make) => [make(), make(), make()]);
  return Array.from({ length: 30 }, () => sides.map((side, i) => unit * (middle[i] + side * random())));
}

test.each(['perspective', 'orthographic'])(
  'a %s view is centred and filled at any scale and distance',
  async (projection) => {
    for (let seed = 0; seed < 60; seed++) {
      const options = { projection, azimuth: 37 * seed, elevation: 3 * seed - 90, size: [100 + 10 * seed, 400] };
      expectFitted(await loadAsScene(asObj(cloud(seed)), options), cloud(seed), `seed ${seed}`);
    }
  },
);

test('a turntable keeps the model in view, and comes round', async () => {
  const scene = await loadAsScene(asObj(cloud(1)), { turntable: 4 });
  const at = (time) => (scene.animate(time), extents(scene, cloud(1)).flat());
  for (let time = 0; time < 4; time += 0.05) expect(Math.max(...at(time).map(Math.abs))).toBeLessThan(1);
  expect(at(1)).not.toEqual(at(0));
  expect(at(4)).toEqual(at(0));
});

test.each([
  [{ view: 'front' }, [0, 0, 1], [0, 1, 0]],
  [{ view: 'right' }, [1, 0, 0], [0, 1, 0]],
  [{ view: 'top' }, [0, 1, 0], [0, 0, -1]],
  [{ view: 'front', azimuth: -90 }, [-1, 0, 0], [0, 1, 0]],
  [{ view: 'front', up: 'z' }, [0, -1, 0], [0, 0, 1]],
])('%j looks from %j with %j up', async (options, from, up) => {
  const m = (await loadAsScene(asObj(cloud(2)), options)).camera.viewMatrix;
  const row = (i) => [m[i], m[4 + i], m[8 + i]].map((value) => value + 0);
  expect([row(2), row(1)]).toEqual([from, up]);
});

test.each([
  [[[1, 2, 3]]],
  [
    [
      [0, 0, 0],
      [0, 0, 5],
    ],
  ],
])('a model with no width, %j, is in view', async (points) => {
  for (const projection of ['perspective', 'orthographic']) {
    const scene = await loadAsScene(asObj(points), { view: 'front', projection });
    expect(Math.max(...extents(scene, points).flat().map(Math.abs))).toBeLessThan(1);
  }
});

test('a second view equals a fresh load, lights included, whatever was added in between', async () => {
  const lookOf = ({ camera, lights }) => [camera.viewMatrix, camera.projectionMatrix, lights[1].parent.worldMatrix];
  const scene = await loadAsScene(asObj(cloud(3)), { turntable: 2, up: 'z' });
  scene.add({ mesh: 'quad', scale: 1e20 });
  frameScene(scene, { view: 'left' });
  scene.animate(0.5);
  expect(lookOf(scene)).toEqual(lookOf(await loadAsScene(asObj(cloud(3)), { view: 'left' })));
});

test('the fit is to vertices that are drawn, as morphs and bones pose them at each time', () => {
  const scene = createModelScene();
  const mesh = new Mesh({
    positions: [0, 0, 0, 1, 0, 0, 0, 1, 0, 99, 99, 99],
    indices: [0, 1, 2],
    morphTargets: [{ positions: Float32Array.of(0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0, 0) }],
    joints: [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0],
    weights: [1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0, 1, 0, 0, 0],
  });
  scene.resources.meshes.set('bent', mesh);
  const joints = [scene.add({}), scene.add({})];
  joints[1].animations = [(time) => (joints[1].transform.position = [0, 8 * time, 0])];
  const skin = { joints, inverseBindMatrices: [mat4.identity, mat4.identity] };
  scene.add({ mesh: 'bent', skin, morphWeights: [0.5], position: [50, 0, 0] });
  scene.add({ mesh: 'cube', scale: 100, visible: false });
  frameScene(scene, {}, [0, 1]);
  expectFitted(scene, [
    [0, 0, 0],
    [3, 0, 0],
    [0, 1, 0],
    [0, 5, 0],
  ]);
});

test.each([
  [{ view: 'frnt' }, 'view: "frnt" is unknown. Did you mean "front"?'],
  [{ elevation: 91 }, 'elevation: 91 is not between -90 and 90'],
  [{ turntable: 0 }, 'turntable: 0 is not greater than 0'],
])('%j is refused', (options, message) => expect(loadAsScene('v 0 0 0', options)).rejects.toThrow(message));

test('a model of many vertices is fitted to its outermost, wherever they come in the file', async () => {
  const points = Array.from({ length: 10_000 }, (_, i) => [
    Math.cos(i / 700) * (2 + i / 9000),
    i / 4000,
    Math.sin(i / 700),
  ]);
  for (const azimuth of [0, 70, 200]) expectFitted(await loadAsScene(asObj(points), { azimuth }), points);
});

test('a white ball on its own is bright but not burnt out, nowhere dark, and has a soft outline', async () => {
  const scene = await loadScene('assets/ball.obj', { model: { size: [128, 128], background: 'transparent' } });
  await using renderer = await createRenderer({ threads: 1 });
  const pixels = [...(await renderer.render(scene)).pixels];
  const greens = pixels.filter((pixel) => pixel >>> 24 === 255).map((pixel) => (pixel >>> 8) & 255);
  expect(Math.min(...greens)).toBeGreaterThan(90);
  expect(Math.max(...greens)).toSatisfy((most) => most > 230 && most < 255);
  expect(new Set(pixels.map((pixel) => pixel >>> 24)).size).toBe(5);
});
