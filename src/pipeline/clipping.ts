// Clipping in homogeneous space, in float64. The sides are a guard band far outside the picture, so few primitives
// come here, and those that do are cut the same way whichever region is being drawn.
import { lerp } from '../math/scalar.ts';

/** How far inside each clip plane a point is: the four sides, then far and near. `edge` is the guard band · w. */
export function clipDistances<T>(
  x: T,
  y: T,
  z: T,
  w: T,
  edge: T,
  add: (a: T, b: T) => T,
  subtract: (a: T, b: T) => T,
): T[] {
  return [add(edge, x), subtract(edge, x), add(edge, y), subtract(edge, y), z, subtract(w, z)];
}

/** x, y, z and w, then anything else to interpolate. */
export type ClipVertex = readonly number[];

const PLANES = [5, 4, 0, 1, 2, 3]; // Near goes first, so that w is positive for the others.

function distanceTo(plane: number, [x, y, z, w]: ClipVertex, guardBand: number): number {
  return clipDistances(
    x,
    y,
    z,
    w,
    w * guardBand,
    (a, b) => a + b,
    (a, b) => a - b,
  )[plane];
}

/**
 * What is left of a convex polygon, or of a line given as its two ends. Vertices for which `isInside` holds are
 * kept as they are.
 */
export function clipPolygon(
  polygon: readonly ClipVertex[],
  guardBand: number,
  isInside?: (vertex: ClipVertex) => boolean,
): ClipVertex[] {
  const isLine = polygon.length === 2;
  let vertices = [...polygon];
  for (const plane of PLANES) {
    const distances = vertices.map((vertex) => {
      const distance = distanceTo(plane, vertex, guardBand);
      return isInside?.(vertex) ? Math.max(distance, 0) : distance;
    });
    vertices = vertices.flatMap((vertex, i, all) => {
      const next = (i + 1) % all.length;
      const kept = distances[i] >= 0 ? [vertex] : [];
      if (distances[i] >= 0 === distances[next] >= 0 || (isLine && i === 1)) return kept;
      // Going from the inner end gives both triangles of an edge the same point, and so no crack.
      const [inner, outer] = distances[i] >= 0 ? [i, next] : [next, i];
      const share = distances[inner] / (distances[inner] - distances[outer]);
      return [...kept, all[inner].map((value, k) => lerp(value, all[outer][k], share))];
    });
  }
  return vertices.every((vertex) => Number.isFinite(vertex[0] + vertex[1]) && vertex[3] > 0) ? vertices : [];
}
