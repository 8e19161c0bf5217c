// The polygon that each kind of primitive covers.
import { fixed } from '../simd/memory.ts';
import { F64, type I32 } from '../simd/scalar.ts';
import type { Point } from './bin.ts';
import { MeshDraw, QuadDraw, SUBPIXELS, Vertex } from './records.ts';

export const pointAt = (vertex: I32): Point => ({ x: fixed.i32(vertex, Vertex.x), y: fixed.i32(vertex, Vertex.y) });

export const quadOutline = (quad: I32): Point[] =>
  [0, 1, 2, 3].map((corner) => pointAt(quad.add(QuadDraw.corners + 8 * corner)));

/** One subpixel right and down, so that a point on the line between two pixels lands in the later one, as in CK. */
function nudgedPointAt(vertex: I32): Point {
  const { x, y } = pointAt(vertex);
  return { x: x.add(1), y: y.add(1) };
}

/** Two opposite corners of a point's square. */
export function pointOutline(vertex: I32, draw: I32): Point[] {
  const { x, y } = nudgedPointAt(vertex);
  const half = fixed.i32(draw, MeshDraw.halfThickness);
  return [
    { x: x.sub(half), y: y.sub(half) },
    { x: x.add(half), y: y.add(half) },
  ];
}

/**
 * A parallelogram with upright ends for a shallow line, and level ends for a steep one. At one pixel thick it covers
 * one pixel for each step along the longer axis, with both ends included, and is the same in either direction.
 */
export function lineOutline(from: I32, to: I32, draw: I32): Point[] {
  const [a, b] = [nudgedPointAt(from), nudgedPointAt(to)];
  const magnitude = (value: I32): I32 => value.max(value.mul(-1));
  const steep = magnitude(b.y.sub(a.y)).gt(magnitude(b.x.sub(a.x)));
  const swapIfSteep = ({ x, y }: Point): Point => ({ x: steep.pick(y, x), y: steep.pick(x, y) });
  const choose = (condition: I32, p: Point, q: Point): Point => ({
    x: condition.pick(p.x, q.x),
    y: condition.pick(p.y, q.y),
  });

  const [p, q] = [swapIfSteep(a), swapIfSteep(b)];
  const [first, last] = [choose(p.x.le(q.x), p, q), choose(p.x.le(q.x), q, p)];
  const slope = F64.from(last.y.sub(first.y)).div(F64.from(last.x.sub(first.x).max(1)));
  const half = fixed.i32(draw, MeshDraw.halfThickness);
  const overshoot = slope.mul(F64.from(half)).toInteger();
  const halfHeight = half.gt(SUBPIXELS / 2).pick(slope.mul(slope).add(1).sqrt().mul(F64.from(half)).toInteger(), half);

  const [left, right] = [first.x.sub(half), last.x.add(half)];
  const [leftY, rightY] = [first.y.sub(overshoot), last.y.add(overshoot)];
  const [topLeft, topRight, bottomRight, bottomLeft] = [
    { x: left, y: leftY.sub(halfHeight) },
    { x: right, y: rightY.sub(halfHeight) },
    { x: right, y: rightY.add(halfHeight) },
    { x: left, y: leftY.add(halfHeight) },
  ].map(swapIfSteep);
  // Swapping the axes mirrors the outline, so its order is turned round to stay clockwise.
  return [topLeft, choose(steep, bottomLeft, topRight), bottomRight, choose(steep, topRight, bottomLeft)];
}
