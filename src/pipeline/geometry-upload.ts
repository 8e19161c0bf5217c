// Cuts a geometry into clusters: runs of primitives, each with its own copy of the vertices that it uses. A thread
// can then take a cluster through both vertex stages without waiting for another, and one out of view is skipped.
import { roundUp } from '../math/scalar.ts';
import { CORNERS } from '../math/topology.ts';
import type { Heap } from './heap.ts';
import { BATCH_PRIMITIVES, BATCH_VERTICES } from './records.ts';
import type { Allocate } from './upload-cache.ts';
import {
  ATTRIBUTE_SIZES,
  morphBytes,
  vertexLayoutOf,
  type Attribute,
  type GeometrySource,
  type VertexLayout,
} from './vertex-layout.ts';

export interface Cluster {
  readonly vertexData: number;
  /** A multiple of four. */
  readonly vertexCount: number;
  /** For each four primitives: their first corners as 16-bit numbers, then their second, and so on. */
  readonly indices: number;
  readonly primitiveCount: number;
  /** The least x, y and z, then the greatest. */
  readonly bounds: number[];
}

export interface GeometryUpload {
  readonly layout: VertexLayout;
  readonly clusters: readonly Cluster[];
  /** Whether each triangle has one normal at all of its corners, so that it need not be interpolated. */
  readonly flatNormals: boolean;
  /** How many joints a skin must have. */
  readonly jointCount: number;
}

export function uploadGeometry(geometry: GeometrySource, heap: Heap, allocate: Allocate): GeometryUpload {
  const layout = vertexLayoutOf(geometry);
  const corners = CORNERS[geometry.topology];
  const { indices } = geometry;
  const clusters: Cluster[] = [];
  // A vertex is in the current cluster if the member at its last place there is itself.
  const places = new Uint16Array(geometry.vertexCount);
  const members = new Uint32Array(Math.min(BATCH_VERTICES, roundUp(geometry.vertexCount, 4)));
  const local = new Uint16Array(Math.min(BATCH_PRIMITIVES * corners, roundUp(indices.length, 4 * corners)));

  for (let at = 0; at < indices.length;) {
    let memberCount = 0;
    let primitiveCount = 0;
    for (
      ;
      at < indices.length && primitiveCount < BATCH_PRIMITIVES && memberCount + corners <= BATCH_VERTICES;
      primitiveCount++
    ) {
      const first = (primitiveCount & ~3) * corners + (primitiveCount & 3);
      for (let corner = 0; corner < corners; corner++) {
        const vertex = indices[at++];
        if (places[vertex] >= memberCount || members[places[vertex]] !== vertex) {
          places[vertex] = memberCount;
          members[memberCount++] = vertex;
        }
        local[first + 4 * corner] = places[vertex];
      }
    }
    const vertexCount = roundUp(memberCount, 4);
    const used = members.fill(members[0], memberCount, vertexCount).subarray(0, vertexCount);
    const indexCount = roundUp(primitiveCount, 4) * corners;
    const dataBytes = (vertexCount / 4) * layout.groupBytes;
    const vertexData = allocate(dataBytes + 2 * indexCount);
    writeVertices(geometry, layout, used, heap.floats, vertexData);
    new Uint16Array(heap.words.buffer, vertexData + dataBytes, indexCount).set(local.subarray(0, indexCount));
    local.fill(0); // The lanes past the next cluster's last primitive must name a vertex that it has.
    clusters.push({
      vertexData,
      vertexCount,
      indices: vertexData + dataBytes,
      primitiveCount,
      bounds: boundsOf(geometry.positions, used),
    });
  }
  const jointCount = geometry.joints?.reduce((most, joint) => Math.max(most, joint + 1), 0) ?? 0;
  return { layout, clusters, flatNormals: hasFlatNormals(geometry), jointCount };
}

function writeVertices(
  geometry: GeometrySource,
  layout: VertexLayout,
  vertices: Uint32Array,
  floats: Float32Array,
  address: number,
): void {
  const groupWords = layout.groupBytes / 4;
  function write(values: Float32Array | undefined, size: number, offset: number): void {
    const start = (address + offset) >>> 2;
    for (let i = 0; i < vertices.length; i++) {
      const to = start + (i >> 2) * groupWords + (i & 3);
      const from = vertices[i] * size;
      for (let component = 0; component < size; component++)
        floats[to + 4 * component] = values ? values[from + component] : 0;
    }
  }
  for (const [attribute, offset] of Object.entries(layout.offsets) as [Attribute, number][]) {
    write(geometry[attribute], ATTRIBUTE_SIZES[attribute], offset);
  }
  geometry.morphTargets.forEach((target, i) => {
    const offset = layout.morphsOffset + i * morphBytes(layout);
    write(target.positions, 3, offset);
    if (layout.morphsNormals) write(target.normals, 3, offset + 48);
  });
}

function boundsOf(positions: Float32Array, vertices: Uint32Array): number[] {
  const bounds = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
  for (let i = 0; i < vertices.length; i++) {
    for (let axis = 0; axis < 3; axis++) {
      const value = positions[3 * vertices[i] + axis];
      if (value < bounds[axis]) bounds[axis] = value;
      if (value > bounds[axis + 3]) bounds[axis + 3] = value;
    }
  }
  return bounds;
}

function hasFlatNormals({ topology, normals, indices, joints, morphTargets }: GeometrySource): boolean {
  if (topology !== 'triangles' || !normals || joints || morphTargets.length > 0) return false;
  for (let at = 0; at < indices.length; at += 3) {
    for (let axis = 0; axis < 3; axis++) {
      const first = normals[3 * indices[at] + axis];
      if (first !== normals[3 * indices[at + 1] + axis] || first !== normals[3 * indices[at + 2] + axis]) return false;
    }
  }
  return true;
}
