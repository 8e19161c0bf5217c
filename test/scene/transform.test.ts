import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/errors.ts';
import { vector } from '../../src/math/vector.ts';
import { Transform } from '../../src/scene/transform.ts';
import { aboutZ, euler, expectNear, product, scaling, translation } from '../math/formulas.ts';
import { forSeeds } from '../reference/seeds.ts';

const axesOf = ({ right, up, forward }) => [...right, 0, ...up, 0, ...forward, 0, 0, 0, 0, 1];

test('M = T·R·S, and the local axes depend on the rotation alone', () =>
  forSeeds(50, (dice) => {
    const [position, rotation, scale] = [dice.point([99, 99, 99]), dice.turn(), dice.point([5, 5, 5])];
    const transform = new Transform({ position, rotation, scale });
    expectNear(transform.matrix, product(translation(position), euler(rotation), scaling(scale)));
    expectNear(axesOf(transform), euler(rotation));
    expectNear(axesOf(new Transform({ rotation: transform.rotation })), euler(rotation));
  }));

test('2D values fill in z, and quarter turns are exact', () => {
  const transform = new Transform({ position: [5, 6], rotation: 450, scale: [2, 3] });
  expect(transform.matrix2D.map((value) => value + 0)).toEqual([0, 2, 0, -3, 0, 0, 5, 6, 1]);
  expect([transform.position, transform.scale, transform.angle]).toEqual([[5, 6, 0], [2, 3, 1], 450]);
  expect(new Transform({ rotation: { yaw: 90 } }).forward.map((value) => value + 0)).toEqual([1, 0, 0]);
});

test("translate and rotate work in the parent's space", () =>
  forSeeds(50, (dice) => {
    const [first, second, angle] = [dice.turn(), dice.turn(), dice.between(-360, 360)];
    const transform = new Transform({ position: [1, 2, 3], rotation: dice.chance() ? first : { roll: first.roll } });
    const start = axesOf(transform);
    transform.translate(10, 20, 30);
    transform.rotate(angle);
    transform.rotate(second);
    expectNear(transform.matrix, product(translation([11, 22, 33]), euler(second), aboutZ(angle), start));
  }));

describe('lookAt', () => {
  test('faces the target and stays upright', () =>
    forSeeds(50, (dice) => {
      const [transform, target] = [new Transform({ position: dice.point([9, 9, 9]) }), dice.point([9, 9, 9])];
      transform.lookAt(target);
      expectNear(transform.forward, vector.normalize(vector.subtract(target, transform.position)));
      expectNear(transform.right, vector.normalize(vector.cross([0, 1, 0], transform.forward)));
      expectNear(transform.up, vector.cross(transform.forward, transform.right));
    }));

  test.for([
    { target: [0, 5, 0], expected: { pitch: -90, yaw: 180 } },
    { target: [0, -5, 0], expected: { pitch: 90, yaw: 180 } },
    { target: [0, 0, 0], expected: {} },
    { target: [0, 0, 5], up: [1, 0, 0], expected: { roll: -90 } },
  ])('towards $target with up $up', ({ target, up, expected }) => {
    const transform = new Transform();
    transform.lookAt(target, up);
    expectNear(axesOf(transform), euler(expected));
  });
});

test.for([
  { position: [NaN, 0] },
  { position: [1] },
  { scale: Infinity },
  { rotation: NaN },
  { rotation: { yaw: Infinity } },
  { rotation: [0, 0, 0, 0] },
  { rotation: { axis: [0, 0, 0], angle: 5 } },
])('refuses %o', (options) => {
  expect(() => new Transform(options)).toThrow(InputError);
});
