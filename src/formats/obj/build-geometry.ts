import { vector, type Vec2, type Vec3 } from '../../math/vector.ts';
import { Geometry } from '../../scene/geometry.ts';
import { Corner, NONE, type Batch, type ObjDocument } from './document.ts';
import { Polygon } from './polygon.ts';
import type { TripleTable } from './triple-table.ts';

export interface Placement {
  /** Taken from each position before it is narrowed to 32 bits. */
  readonly origin: Vec3;
  readonly uvScale: Vec2;
  readonly uvOffset: Vec2;
}

/** Makes one vertex of each distinct corner, in the order that they are first used. `vertices` is scratch space. */
export function buildGeometry(
  document: ObjDocument,
  batch: Batch,
  { origin, uvScale, uvOffset }: Placement,
  vertices: TripleTable,
): Geometry {
  const { topology } = batch;
  const indices = topology === 'triangles' ? triangulate(batch, document) : allCorners(batch);
  vertices.clear();
  weld(indices, batch.corners.values, vertices);

  const corners = vertices.triples.values.subarray(0, vertices.triples.length);
  const { positions, colors, uvs, normals } = document;
  const hasNormals = topology === 'triangles' && isUsed(corners, Corner.normal);
  return new Geometry({
    topology,
    indices,
    positions: gather(corners, Corner.position, positions.values, [1, 1, 1], vector.subtract([0, 0, 0], origin)),
    colors: colors.length ? gather(corners, Corner.position, colors.values, [1, 1, 1, 1], [0, 0, 0, 0]) : undefined,
    uvs: isUsed(corners, Corner.uv) ? gather(corners, Corner.uv, uvs.values, uvScale, uvOffset) : undefined,
    normals: hasNormals ? gatherNormals(corners, normals.values) : undefined,
  });
}

function allCorners({ corners }: Batch): Uint32Array {
  return new Uint32Array(corners.length / Corner.stride).map((_, corner) => corner);
}

function triangulate(batch: Batch, { positions }: ObjDocument): Uint32Array {
  const triangles = new Uint32Array(3 * (batch.corners.length / Corner.stride - 2 * batch.faceSizes.length));
  let length = 0;
  for (const polygon = new Polygon(batch, positions.values); polygon.next();) {
    length = polygon.triangulate(triangles, length);
  }
  return triangles.subarray(0, length);
}

/** Replaces numbers of corners with numbers of vertices. */
function weld(indices: Uint32Array, corners: Int32Array, vertices: TripleTable): void {
  for (let i = 0; i < indices.length; i++) {
    const at = indices[i] * Corner.stride;
    indices[i] = vertices.numberOf(corners[at + Corner.position], corners[at + Corner.uv], corners[at + Corner.normal]);
  }
}

function isUsed(corners: Int32Array, field: number): boolean {
  for (let at = field; at < corners.length; at += Corner.stride) if (corners[at] !== NONE) return true;
  return false;
}

/** For each corner, the vector that its `field` names, times `scale`, plus `offset`. */
function gather(
  corners: Int32Array,
  field: number,
  source: Float64Array,
  scale: readonly number[],
  offset: readonly number[],
): Float32Array {
  const size = scale.length;
  const gathered = new Float32Array((corners.length / Corner.stride) * size);
  for (let at = field, to = 0; at < corners.length; at += Corner.stride, to += size) {
    if (corners[at] === NONE) continue;
    for (let i = 0; i < size; i++) gathered[to + i] = source[corners[at] * size + i] * scale[i] + offset[i];
  }
  return gathered;
}

function gatherNormals(corners: Int32Array, source: Float64Array): Float32Array {
  const normals = new Float32Array((corners.length / Corner.stride) * 3);
  for (let at = Corner.normal, to = 0; at < corners.length; at += Corner.stride, to += 3) {
    const from = 3 * corners[at];
    const length = Math.sqrt(
      source[from] * source[from] + source[from + 1] * source[from + 1] + source[from + 2] * source[from + 2],
    );
    // Faces that are back to back cancel out, and any direction serves there.
    if (length === 0) normals[to + 1] = 1;
    else for (let axis = 0; axis < 3; axis++) normals[to + axis] = source[from + axis] / length;
  }
  return normals;
}
