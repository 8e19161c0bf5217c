import { expect, test } from 'vitest';
import { quaternion } from '../../src/math/rotation.ts';
import { vector } from '../../src/math/vector.ts';
import { forSeeds } from '../reference/seeds.ts';
import { aboutZ, apply, euler, expectNear, IDENTITY, product } from './formulas.ts';

const AXES = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const matrixOf = (q) => [...AXES.flatMap((axis) => [...quaternion.rotate(q, axis), 0]), 0, 0, 0, 1];

test('Euler angles are Ry(yaw)·Rx(pitch)·Rz(roll), and a number is a roll', () =>
  forSeeds(100, (dice) => {
    const angles = dice.turn();
    expectNear(matrixOf(quaternion.from(angles)), euler(angles));
    expectNear(matrixOf(quaternion.from(angles.roll)), aboutZ(angles.roll));
    expectNear(Object.values(quaternion.toEuler(quaternion.from(angles))), Object.values(angles), 6);
  }));

test.for([90, -90])('at a pitch of %d°, toEuler still gives the same rotation', (pitch) =>
  forSeeds(20, (dice) => {
    const angles = { ...dice.turn(), pitch };
    expectNear(euler(quaternion.toEuler(quaternion.from(angles))), euler(angles), 6);
  }),
);

test('an axis of any length and an angle make (axis · sin θ/2, cos θ/2), half turns included', () =>
  forSeeds(100, (dice) => {
    const [axis, angle] = [dice.point([5, 5, 5]), dice.pick([180, dice.between(-360, 360)])];
    const half = (angle * Math.PI) / 360;
    const expected = [...vector.scale(vector.normalize(axis), Math.sin(half)), Math.cos(half)];
    expect(Math.abs(vector.dot(quaternion.from({ axis, angle }), expected))).toBeCloseTo(1, 12);
  }));

test('quaternions multiply and invert as their matrices do, whatever their length', () =>
  forSeeds(100, (dice) => {
    const turns = [dice.turn(), dice.turn()];
    const [a, b] = turns.map(quaternion.from);
    expectNear(matrixOf(quaternion.multiply(a, b)), product(...turns.map(euler)));
    expectNear(matrixOf(quaternion.multiply(a, quaternion.invert(a))), IDENTITY);
    expectNear(quaternion.rotate(vector.scale(a, 7), [1, 2, 3]), apply(euler(turns[0]), [1, 2, 3]).slice(0, 3));
  }));

test('slerp turns at a steady rate, the short way round', () =>
  forSeeds(100, (dice) => {
    const [from, axis, share] = [quaternion.from(dice.turn()), dice.point([1, 1, 1]), dice.between(0, 1)];
    const turned = (angle) => quaternion.multiply(quaternion.from({ axis, angle }), from);
    const angle = dice.pick([0, 0.01, dice.between(-179, 179)]);
    const to = vector.scale(turned(angle), dice.pick([1, -1]));
    expectNear(matrixOf(quaternion.slerp(from, to, share)), matrixOf(turned(angle * share)));
  }));
