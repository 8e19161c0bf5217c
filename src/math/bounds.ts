import type { Vec2, Vec3 } from './vector.ts';

/** An axis-aligned box. It is empty when `min` is above `max`. */
export interface Box {
  readonly min: Vec3;
  readonly max: Vec3;
}

/** An axis-aligned part of the plane, with +y up. */
export interface Area {
  readonly left: number;
  readonly bottom: number;
  readonly right: number;
  readonly top: number;
}

/** Whole pixels of a picture, counted from its top left. */
export type Region = readonly [x: number, y: number, width: number, height: number];

export const EMPTY_BOX: Box = { min: [Infinity, Infinity, Infinity], max: [-Infinity, -Infinity, -Infinity] };

export const isEmpty = ({ min, max }: Box): boolean => !(min[0] <= max[0]);

export const unite = (a: Box, b: Box): Box => ({
  min: [Math.min(a.min[0], b.min[0]), Math.min(a.min[1], b.min[1]), Math.min(a.min[2], b.min[2])],
  max: [Math.max(a.max[0], b.max[0]), Math.max(a.max[1], b.max[1]), Math.max(a.max[2], b.max[2])],
});

/** The box around points stored as x, y, z in a row. */
export function boxAround(positions: ArrayLike<number>): Box {
  let [minX, minY, minZ] = EMPTY_BOX.min;
  let [maxX, maxY, maxZ] = EMPTY_BOX.max;
  for (let at = 0; at < positions.length; at += 3) {
    const x = positions[at];
    const y = positions[at + 1];
    const z = positions[at + 2];
    if (x < minX) minX = x;
    if (x > maxX) maxX = x;
    if (y < minY) minY = y;
    if (y > maxY) maxY = y;
    if (z < minZ) minZ = z;
    if (z > maxZ) maxZ = z;
  }
  return { min: [minX, minY, minZ], max: [maxX, maxY, maxZ] };
}

/** Counter-clockwise, from the bottom left. */
export const cornersOf = ({ left, bottom, right, top }: Area): Vec2[] => [
  [left, bottom],
  [right, bottom],
  [right, top],
  [left, top],
];

export function areaAround(points: readonly Vec2[]): Area {
  const area = { left: Infinity, bottom: Infinity, right: -Infinity, top: -Infinity };
  for (const [x, y] of points) {
    area.left = Math.min(area.left, x);
    area.bottom = Math.min(area.bottom, y);
    area.right = Math.max(area.right, x);
    area.top = Math.max(area.top, y);
  }
  return area;
}
