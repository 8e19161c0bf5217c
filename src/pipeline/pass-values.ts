// Reading records inside a kernel.
import { repeat, Variable } from '../simd/control.ts';
import type { F32x4 } from '../simd/float-lanes.ts';
import { I32x4 } from '../simd/integer-lanes.ts';
import { fixed } from '../simd/memory.ts';
import { I32 } from '../simd/scalar.ts';
import { vec3, type Vec3x4 } from '../simd/vectors.ts';

export const readVec3 = (address: I32, offset: number): Vec3x4 =>
  vec3(0).map((_, i) => fixed.float(address, offset + 4 * i));

/** One row of an affine matrix: what it multiplies x, y and z by, and what it adds. */
export interface MatrixRow {
  readonly linear: Vec3x4;
  readonly offset: F32x4;
}

export const readRows = (address: I32, offset: number, count: number): MatrixRow[] =>
  Array.from({ length: count }, (_, row) => ({
    linear: readVec3(address, offset + 16 * row),
    offset: fixed.float(address, offset + 16 * row + 12),
  }));

export const applyRows = (rows: readonly MatrixRow[], point: Vec3x4): F32x4[] =>
  rows.map(({ linear, offset }) => linear.dot(point).add(offset));

/** The rows of `outer` · `inner`, where `inner` has three. */
export const composeRows = (outer: readonly MatrixRow[], inner: readonly MatrixRow[]): MatrixRow[] =>
  outer.map(({ linear, offset }) => ({
    linear: linear.map((_, column) => linear.dot(linear.map((_, row) => inner[row].linear.components[column]))),
    offset: linear.dot(linear.map((_, row) => inner[row].offset)).add(offset),
  }));

/** Fields of the `Pass` record. */
export const pass = {
  integer: (field: number): I32 => fixed.i32(I32.of(0), field),
  integers: (field: number): I32x4 => fixed.splat(I32x4, I32.of(0), field),
  float: (field: number): F32x4 => fixed.float(I32.of(0), field),
  vec3: (field: number): Vec3x4 => readVec3(I32.of(0), field),
  rows: (field: number, count: number): MatrixRow[] => readRows(I32.of(0), field, count),
};

/** Goes through a linked list that is not empty. */
export function forEachLinked(first: I32, nextField: number, body: (record: I32) => void): void {
  const cursor = new Variable(first);
  repeat(() => {
    const record = cursor.get();
    body(record);
    const next = fixed.i32(record, nextField);
    cursor.set(next);
    return next;
  });
}
