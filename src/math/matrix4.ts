import { tanDegrees } from './portable.ts';
import { vector, type Vec3 } from './vector.ts';

/** A 4×4 matrix in column-major order. It acts on column vectors. */
export type Mat4 = readonly number[];

const IDENTITY: Mat4 = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** An affine matrix to write into. It starts with a fraction so that V8 stores it as unboxed doubles. */
export const blankMatrix = (): number[] => [0.5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1];

const column = (m: Mat4, index: number): Vec3 => [m[4 * index], m[4 * index + 1], m[4 * index + 2]];

const fromColumns = (x: Vec3, y: Vec3, z: Vec3, origin: Vec3): Mat4 => [...x, 0, ...y, 0, ...z, 0, ...origin, 1];

const transformDirection = (m: Mat4, [x, y, z]: Vec3): Vec3 => [
  m[0] * x + m[4] * y + m[8] * z,
  m[1] * x + m[5] * y + m[9] * z,
  m[2] * x + m[6] * y + m[10] * z,
];

/** Of the upper 3×3. It is negative where the matrix mirrors. */
const determinant = (m: Mat4): number =>
  m[0] * (m[5] * m[10] - m[6] * m[9]) + m[1] * (m[6] * m[8] - m[4] * m[10]) + m[2] * (m[4] * m[9] - m[5] * m[8]);

export const mat4 = {
  identity: IDENTITY,
  column,
  fromColumns,
  determinant,
  transformDirection,
  translation: (offset: Vec3): Mat4 => fromColumns([1, 0, 0], [0, 1, 0], [0, 0, 1], offset),
  scaling: ([x, y, z]: Vec3): Mat4 => fromColumns([x, 0, 0], [0, y, 0], [0, 0, z], [0, 0, 0]),
  transformPoint: (m: Mat4, point: Vec3): Vec3 => vector.add(transformDirection(m, point), column(m, 3)),

  /** a·b, in which b acts first. `out` may be `b`, but not `a`. */
  multiply(a: Mat4, b: Mat4, out: number[] = blankMatrix()): Mat4 {
    for (let at = 0; at < 16; at += 4) {
      const x = b[at];
      const y = b[at + 1];
      const z = b[at + 2];
      const w = b[at + 3];
      out[at] = a[0] * x + a[4] * y + a[8] * z + a[12] * w;
      out[at + 1] = a[1] * x + a[5] * y + a[9] * z + a[13] * w;
      out[at + 2] = a[2] * x + a[6] * y + a[10] * z + a[14] * w;
      out[at + 3] = a[3] * x + a[7] * y + a[11] * z + a[15] * w;
    }
    return out;
  },

  /** The inverse of an affine matrix; undefined where it flattens space. */
  invert(m: Mat4): Mat4 | undefined {
    const det = determinant(m);
    if (det === 0) return undefined;
    const [x, y, z] = [column(m, 0), column(m, 1), column(m, 2)];
    const rows = [vector.cross(y, z), vector.cross(z, x), vector.cross(x, y)];
    const across = (i: number): Vec3 => [rows[0][i] / det, rows[1][i] / det, rows[2][i] / det];
    const linear = fromColumns(across(0), across(1), across(2), [0, 0, 0]);
    const origin = vector.subtract([0, 0, 0] as Vec3, transformDirection(linear, column(m, 3)));
    return fromColumns(across(0), across(1), across(2), origin);
  },

  /** OpenGL's form: the view looks down −z, and depth runs from −1 at `near` to 1 at `far`. */
  perspective(fovYDegrees: number, aspect: number, near: number, far: number): Mat4 {
    const focal = 1 / tanDegrees(fovYDegrees / 2);
    const [k, l] = [(far + near) / (near - far), (2 * far * near) / (near - far)];
    return [focal / aspect, 0, 0, 0, 0, focal, 0, 0, 0, 0, k, -1, 0, 0, l, 0];
  },

  /** With the conventions of `perspective`. `height` is in world units. */
  orthographic(height: number, aspect: number, near: number, far: number): Mat4 {
    const [k, l] = [2 / (near - far), (far + near) / (near - far)];
    return fromColumns([2 / (height * aspect), 0, 0], [0, 2 / height, 0], [0, 0, k], [0, 0, l]);
  },
};
