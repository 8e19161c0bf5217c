// Textbook matrices, written by rows, to check the package's own against.
import { expect } from 'vitest';

const cos = (degrees) => Math.cos((degrees * Math.PI) / 180);
const sin = (degrees) => Math.sin((degrees * Math.PI) / 180);
const byRows = (...rows) =>
  [0, 1, 2, 3].flatMap((column) => [...rows, [0, 0, 0, 1]].slice(0, 4).map((row) => row[column]));

export const translation = ([x, y, z = 0]) => byRows([1, 0, 0, x], [0, 1, 0, y], [0, 0, 1, z]);
export const scaling = ([x, y, z]) => byRows([x, 0, 0, 0], [0, y, 0, 0], [0, 0, z, 0]);
export const aboutX = (a) => byRows([1, 0, 0, 0], [0, cos(a), -sin(a), 0], [0, sin(a), cos(a), 0]);
export const aboutY = (a) => byRows([cos(a), 0, sin(a), 0], [0, 1, 0, 0], [-sin(a), 0, cos(a), 0]);
export const aboutZ = (a) => byRows([cos(a), -sin(a), 0, 0], [sin(a), cos(a), 0, 0], [0, 0, 1, 0]);
export const IDENTITY = scaling([1, 1, 1]);

/** m·v, with all four components. */
export const apply = (m, [x, y, z = 0, w = 1]) =>
  [0, 1, 2, 3].map((i) => m[i] * x + m[4 + i] * y + m[8 + i] * z + m[12 + i] * w);

export const product = (...matrices) =>
  matrices.reduce((a, b) => [0, 4, 8, 12].flatMap((at) => apply(a, b.slice(at, at + 4))));

export const euler = ({ yaw = 0, pitch = 0, roll = 0 }) => product(aboutY(yaw), aboutX(pitch), aboutZ(roll));

export function expectNear(actual, expected, digits = 9) {
  expect([...actual]).toEqual(expected.map((value) => expect.closeTo(value, digits)));
}
