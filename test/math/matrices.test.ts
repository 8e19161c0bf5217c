import { expect, test } from 'vitest';
import { mat3 } from '../../src/math/matrix3.ts';
import { mat4 } from '../../src/math/matrix4.ts';
import { vector } from '../../src/math/vector.ts';
import { forSeeds } from '../reference/seeds.ts';
import { aboutZ, apply, euler, expectNear, IDENTITY, product, scaling, translation } from './formulas.ts';

const affine = (dice) =>
  product(translation(dice.point([9, 9, 9])), euler(dice.turn()), scaling([2, -0.5, 3]), euler(dice.turn()));
const toNdc = (projection, point) =>
  apply(projection, point)
    .map((value, _, clip) => value / clip[3])
    .slice(0, 3);

test('vectors', () => {
  expect(vector.cross([1, 0, 0], [0, 1, 0])).toEqual([0, 0, 1]);
  expect(vector.cross([1, 2, 3], [4, 5, 6])).toEqual([-3, 6, -3]);
  expect(vector.dot([1, 2, 3], [4, 5, 6])).toBe(32);
  expect(vector.distance([1, 1], [4, 5])).toBe(5);
  expect(vector.lerp([0, 8], [4, 0], 0.25)).toEqual([1, 6]);
  expect(vector.normalize([0, 3, 4])).toEqual([0, 0.6, 0.8]);
  expect(vector.normalize([0, 0])).toEqual([0, 0]);
});

test('4×4 matrices multiply, and act on column vectors', () =>
  forSeeds(50, (dice) => {
    const [a, b] = dice.list(2, () => dice.point(Array(16).fill(5)));
    const [m, point] = [affine(dice), dice.point([9, 9, 9])];
    expectNear(mat4.multiply(a, b), product(a, b));
    expectNear(mat4.translation(point), translation(point));
    expectNear(mat4.scaling(point), scaling(point));
    expectNear(mat4.transformPoint(m, point), apply(m, point).slice(0, 3));
    expectNear(mat4.transformDirection(m, point), apply(m, [...point, 0]).slice(0, 3));
    expect(mat4.determinant(m)).toBeCloseTo(-3, 9);
    expectNear(product(mat4.invert(m), m), IDENTITY);
  }));

test('3×3 matrices do the same in the plane', () =>
  forSeeds(50, (dice) => {
    const [offset, point, angle] = [dice.point([9, 9]), dice.point([9, 9]), dice.between(-720, 720)];
    const m = [mat3.translation(offset), mat3.rotation(angle), mat3.scaling([2, -3])].reduce(mat3.multiply);
    const expected = product(translation(offset), aboutZ(angle), scaling([2, -3, 1]));
    expectNear(m, mat3.fromMat4(expected));
    expectNear(mat3.transformPoint(m, point), apply(expected, point).slice(0, 2));
    expectNear(mat3.multiply(mat3.invert(m), m), mat3.identity);
  }));

test('a matrix that flattens has no inverse', () => {
  expect(mat3.invert(mat3.scaling([1, 0]))).toBeUndefined();
  expect(mat4.invert(mat4.scaling([1, 1, 0]))).toBeUndefined();
});

test('projections take the corners of the view to those of the unit cube', () =>
  forSeeds(50, (dice) => {
    const [fov, aspect, near, far] = [
      dice.between(5, 170),
      dice.between(0.3, 3),
      dice.between(0.1, 5),
      dice.between(6, 900),
    ];
    const rise = Math.tan((fov * Math.PI) / 360);
    const perspective = mat4.perspective(fov, aspect, near, far);
    expectNear(toNdc(perspective, [near * rise * aspect, -near * rise, -near]), [1, -1, -1]);
    expectNear(toNdc(perspective, [-far * rise * aspect, far * rise, -far]), [-1, 1, 1]);
    const orthographic = mat4.orthographic(8, aspect, near, far);
    expectNear(toNdc(orthographic, [4 * aspect, -4, -near]), [1, -1, -1]);
    expectNear(toNdc(orthographic, [-4 * aspect, 4, -far]), [-1, 1, 1]);
  }));
