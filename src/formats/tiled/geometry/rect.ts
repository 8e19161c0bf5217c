import type { Area } from '../../../math/bounds.ts';
import type { Vec2 } from '../../../math/vector.ts';

/** A part of the plane in Tiled's pixels, with y down. */
export interface Rect {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export function rectAround(points: readonly Vec2[]): Rect {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  }
  const [x, y] = [Math.floor(left), Math.floor(top)];
  return { x, y, width: Math.ceil(right) - x, height: Math.ceil(bottom) - y };
}

export const cornersOf = ({ x, y, width, height }: Rect): Vec2[] => [
  [x, y],
  [x + width, y],
  [x, y + height],
  [x + width, y + height],
];

export const moveRect = (rect: Rect, [x, y]: Vec2): Rect => ({ ...rect, x: rect.x + x, y: rect.y + y });

export const growRect = ({ x, y, width, height }: Rect, margin: number): Rect => ({
  x: x - margin,
  y: y - margin,
  width: width + 2 * margin,
  height: height + 2 * margin,
});

export const holds = (outer: Rect, inner: Rect): boolean =>
  cornersOf(inner).every(
    ([x, y]) => x >= outer.x && y >= outer.y && x <= outer.x + outer.width && y <= outer.y + outer.height,
  );

/** Between Tiled's y down and the scene's y up, either way. */
export const flipY = ([x, y]: Vec2): Vec2 => [x, 0 - y];

export const toArea = ({ x, y, width, height }: Rect): Area => ({
  left: x,
  bottom: 0 - (y + height),
  right: x + width,
  top: 0 - y,
});
