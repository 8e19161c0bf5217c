import { expect, test } from 'vitest';
import { InputError } from '../../src/errors.ts';
import { mat4 } from '../../src/math/matrix4.ts';
import { vector } from '../../src/math/vector.ts';
import { Camera2D, OrthographicCamera, PerspectiveCamera } from '../../src/scene/camera.ts';
import { GameObject } from '../../src/scene/game-object.ts';
import { aboutY, aboutZ, apply, expectNear, IDENTITY, product, scaling, translation } from '../math/formulas.ts';
import { forSeeds } from '../reference/seeds.ts';

test("a 2D camera's view matrix is the inverse of its position, rotation and zoom", () =>
  forSeeds(50, (dice) => {
    const [position, rotation, zoom] = [dice.point([999, 999]), dice.between(-360, 360), dice.magnitude(0.1, 10)];
    const placed = product(translation(position), aboutZ(rotation), scaling([1 / zoom, 1 / zoom, 1]));
    expectNear(product(new Camera2D({ position, rotation, zoom }).viewMatrix, placed), IDENTITY);
  }));

test("a 3D camera's is that too, with a half turn, since it faces +z and view space −z", () =>
  forSeeds(50, (dice) => {
    const pose = () => ({ position: dice.point([99, 99, 99]), rotation: dice.turn() });
    const parent = dice.chance() ? new GameObject(pose()) : undefined;
    const camera = new PerspectiveCamera({ ...pose(), parent });
    expectNear(product(camera.viewMatrix, parent?.worldMatrix ?? IDENTITY, camera.transform.matrix), aboutY(180));
  }));

test('lookAt centres its target, upright and unmirrored', () =>
  forSeeds(50, (dice) => {
    const [position, lookAt] = dice.list(2, () => dice.point([99, 99, 99]));
    const { viewMatrix } = new PerspectiveCamera({ position, lookAt });
    expectNear(apply(viewMatrix, lookAt), [0, 0, -vector.distance(position, lookAt), 1]);
    const [x, y] = apply(viewMatrix, [0, 1, 0, 0]);
    expectNear([x, Math.sign(y), mat4.determinant(viewMatrix)], [0, 1, 1]);
  }));

test.for([
  { y: 5, top: -1 },
  { y: -5, top: 1 },
])('looking straight at the origin from y = $y, +x is to the right', ({ y, top }) => {
  const { viewMatrix } = new OrthographicCamera({ position: [0, y, 0], lookAt: [0, 0, 0] });
  expectNear(apply(viewMatrix, [2, 0, 3 * top]), [2, 3, -5, 1]);
});

test('a projection follows the viewport', () => {
  const lens = { viewport: [300, 100], near: 2, far: 9 };
  expect(new PerspectiveCamera({ ...lens, fov: 40 }).projectionMatrix).toEqual(mat4.perspective(40, 3, 2, 9));
  expect(new OrthographicCamera(lens).projectionMatrix).toEqual(mat4.orthographic(100, 3, 2, 9));
});

test.for([
  [Camera2D, { zoom: 0 }],
  [Camera2D, { viewport: [0, 10] }],
  [Camera2D, { viewport: [10.5, 10] }],
  [PerspectiveCamera, { fov: 180 }],
  [PerspectiveCamera, { near: 0 }],
  [PerspectiveCamera, { lookAt: [0, NaN, 0] }],
  [OrthographicCamera, { near: 5, far: 5 }],
  [OrthographicCamera, { height: -1 }],
])('%o refuses %o', ([Camera, options]) => {
  expect(() => new Camera(options)).toThrow(InputError);
});
