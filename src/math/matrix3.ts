import { cosDegrees, sinDegrees } from './portable.ts';
import type { Vec2 } from './vector.ts';

/** An affine map of the plane as a 3×3 matrix in column-major order. It acts on column vectors. */
export type Mat3 = readonly number[];

export const mat3 = {
  identity: [1, 0, 0, 0, 1, 0, 0, 0, 1] as Mat3,
  translation: ([x, y]: Vec2): Mat3 => [1, 0, 0, 0, 1, 0, x, y, 1],
  scaling: ([x, y]: Vec2): Mat3 => [x, 0, 0, 0, y, 0, 0, 0, 1],

  /** Counter-clockwise. */
  rotation(degrees: number): Mat3 {
    const c = cosDegrees(degrees);
    const s = sinDegrees(degrees);
    return [c, s, 0, 0 - s, c, 0, 0, 0, 1];
  },

  /** What a 4×4 matrix does to the xy plane. */
  fromMat4: (m: readonly number[]): Mat3 => [m[0], m[1], 0, m[4], m[5], 0, m[12], m[13], 1],

  /** a·b, in which b acts first. */
  multiply: (a: Mat3, b: Mat3): Mat3 =>
    a.map((_, i) => {
      const row = i % 3;
      return a[row] * b[i - row] + a[row + 3] * b[i - row + 1] + a[row + 6] * b[i - row + 2];
    }),

  /** Undefined where the matrix flattens the plane. */
  invert([a, b, , c, d, , x, y]: Mat3): Mat3 | undefined {
    const det = a * d - b * c;
    if (det === 0) return undefined;
    return [d / det, -b / det, 0, -c / det, a / det, 0, (c * y - d * x) / det, (b * x - a * y) / det, 1];
  },

  transformPoint: (m: Mat3, [x, y]: Vec2): Vec2 => [m[0] * x + m[3] * y + m[6], m[1] * x + m[4] * y + m[7]],
};
