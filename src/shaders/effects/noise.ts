import type { F32x4 } from '../../simd/float-lanes.ts';
import { mix, mod, smoothstep } from '../../simd/functions.ts';
import type { Vec2x4 } from '../../simd/vectors.ts';

/** A prime small enough that every product below is a whole number which a 32-bit float holds exactly. */
const PERIOD = 2039;

/** Scrambles a cell's column and row into a number from 0 to 1. */
function hash(column: F32x4, row: F32x4): F32x4 {
  const mixed = mod(column.mul(column.add(811)).add(row.mul(1291)), PERIOD);
  return mod(mixed.mul(mixed.add(1433)).add(column.mul(379)), PERIOD).div(PERIOD);
}

/** Smooth value noise from 0 to 1, with about one bump for each unit. */
export function noise(point: Vec2x4): F32x4 {
  const corner = point.floor();
  const share = smoothstep(0, 1, point.sub(corner));
  const [first, next] = [mod(corner, PERIOD), mod(corner.add(1), PERIOD)];
  const along = (row: F32x4): F32x4 => mix(hash(first.x, row), hash(next.x, row), share.x);
  return mix(along(first.y), along(next.y), share.y);
}
