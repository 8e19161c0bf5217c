// Values across a primitive. Each is computed from the primitive and the sample's own place, and never stepped from
// a neighbour, so it does not depend on bins, regions or which samples are shaded together.
import { F32x4 } from '../simd/float-lanes.ts';
import { I32x4 } from '../simd/integer-lanes.ts';
import { fixed } from '../simd/memory.ts';
import type { I32 } from '../simd/scalar.ts';
import { vec2, type Vec2x4 } from '../simd/vectors.ts';
import type { Points } from './bin.ts';
import { SUBPIXELS, Vertex } from './records.ts';

/** Reads a word of a record, for each of four lanes. */
export type RecordLanes = (offset: number) => I32x4;

export const sameRecord =
  (address: I32): RecordLanes =>
  (offset) =>
    fixed.splat(I32x4, address, offset);

export const recordPerLane =
  (addresses: readonly I32[]): RecordLanes =>
  (offset) =>
    fixed.gatherRows(I32x4, addresses, offset & ~15)[(offset & 15) / 4];

export const pointsOf = (vertex: RecordLanes): Points => ({ x: vertex(Vertex.x), y: vertex(Vertex.y) });

const inSubpixels = ({ x, y }: Points): Vec2x4 => vec2(F32x4.from(x), F32x4.from(y));
export const positionOf = (corner: Points): Vec2x4 => inSubpixels(corner).mul(1 / SUBPIXELS);
const offsetOf = (to: Points, from: Points): Vec2x4 => inSubpixels({ x: to.x.sub(from.x), y: to.y.sub(from.y) });

/** A value that is linear on the screen. */
export interface Plane {
  readonly origin: Vec2x4;
  readonly atOrigin: F32x4;
  readonly slope: Vec2x4;
}

/** The row's part comes first, so that it is computed once for a span. */
export const valueOf = ({ origin, atOrigin, slope }: Plane, { x, y }: { x: F32x4; y: F32x4 }): F32x4 =>
  y.sub(origin.y).mul(slope.y).add(atOrigin).add(x.sub(origin.x).mul(slope.x));

/**
 * The plane through a triangle that has these values at its corners, which run clockwise. It comes multiplied by
 * `area`, which cancels wherever one plane is divided by another.
 */
function scaledPlane([a, b, c]: readonly Points[], [v0, v1, v2]: readonly F32x4[]): Plane & { readonly area: F32x4 } {
  const [ab, ac] = [offsetOf(b, a), offsetOf(c, a)];
  const product = ab.x.mul(ac.y);
  // Keeping a sliver's area above its rounding error keeps its values near those of its corners.
  const area = product
    .sub(ab.y.mul(ac.x))
    .max(product.abs().mul(1 / (1 << 22)))
    .mul(1 / SUBPIXELS);
  const [toB, toC] = [v1.sub(v0), v2.sub(v0)];
  const slope = vec2(toB.mul(ac.y).sub(toC.mul(ab.y)), toC.mul(ab.x).sub(toB.mul(ac.x)));
  return { origin: positionOf(a), atOrigin: v0.mul(area), slope, area };
}

export const floatsAt = (vertices: readonly RecordLanes[], offset: number): F32x4[] =>
  vertices.map((vertex) => vertex(offset).as(F32x4));

export const nearestDepth = (vertices: readonly RecordLanes[]): I32x4 =>
  vertices.map((vertex) => vertex(Vertex.depth)).reduce((a, b) => a.max(b));

/** `nearest` holds a float's bits. */
export type DepthPlane = Plane & { readonly nearest: I32x4 };

export function depthPlane(vertices: readonly RecordLanes[]): DepthPlane {
  const depths = floatsAt(vertices, Vertex.depth);
  const { origin, slope, area } = scaledPlane(vertices.map(pointsOf), depths);
  return { origin, atOrigin: depths[0], slope: slope.mul(area.reciprocal()), nearest: nearestDepth(vertices) };
}

/** Rounding never brings a sample nearer than every corner, which occlusion.ts relies on. */
export const depthAt = (plane: DepthPlane, sample: { x: F32x4; y: F32x4 }): F32x4 =>
  valueOf(plane, sample).as(I32x4).min(plane.nearest).as(F32x4);

/** A primitive's values at four samples. */
interface Interpolator {
  readonly depth: F32x4;
  /** The float at this offset of the vertices. */
  at(offset: number): F32x4;
}

function weighted(vertices: readonly RecordLanes[], depth: F32x4, weights: readonly F32x4[]): Interpolator {
  return {
    depth,
    at(offset) {
      // As differences from the first corner, a value that is the same at each stays exact.
      const [first, ...others] = floatsAt(vertices, offset);
      return others.reduce((sum, other, i) => sum.add(other.sub(first).mul(weights[i])), first);
    },
  };
}

export function interpolator(
  vertices: readonly RecordLanes[],
  sample: { x: F32x4; y: F32x4 },
  perspective: boolean,
): Interpolator {
  const corners = vertices.map(pointsOf);
  const depths = floatsAt(vertices, Vertex.depth);
  // What is linear on the screen is a value ÷ w, so each weight is its own plane over the plane of 1 ÷ w.
  const inverseW = perspective ? floatsAt(vertices, Vertex.inverseW) : vertices.map(() => F32x4.of(1));
  if (vertices.length === 1) return weighted(vertices, depths[0], []);
  if (vertices.length === 2) {
    const along = offsetOf(corners[1], corners[0]).mul(1 / SUBPIXELS);
    const share = vec2(sample.x, sample.y)
      .sub(positionOf(corners[0]))
      .dot(along.div(along.dot(along).max(1e-12)))
      .clamp(0, 1);
    const mixed = ([from, to]: readonly F32x4[]): F32x4 => from.add(to.sub(from).mul(share));
    return weighted(vertices, mixed(depths), [share.mul(inverseW[1]).div(mixed(inverseW))]);
  }
  const across = (values: readonly F32x4[]): F32x4 => valueOf(scaledPlane(corners, values), sample);
  const w = across(inverseW).reciprocal();
  const weightOf = (corner: number): F32x4 =>
    across(inverseW.map((value, i) => (i === corner ? value : F32x4.of(0)))).mul(w);
  return weighted(vertices, depthAt(depthPlane(vertices), sample), [weightOf(1), weightOf(2)]);
}
