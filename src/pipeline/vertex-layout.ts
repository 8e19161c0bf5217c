import type { Topology } from '../math/topology.ts';

/** Vertex arrays and indices that never change. */
export interface GeometrySource extends Readonly<Partial<Record<Attribute, Float32Array>>> {
  readonly identity: number;
  readonly topology: Topology;
  readonly vertexCount: number;
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
  readonly morphTargets: readonly { readonly positions?: Float32Array; readonly normals?: Float32Array }[];
  /** Whether any vertex colour has alpha under 1. */
  readonly translucent: boolean;
}

export const ATTRIBUTE_SIZES = {
  positions: 3,
  normals: 3,
  uvs: 2,
  colors: 4,
  tangents: 4,
  uvs2: 2,
  joints: 4,
  weights: 4,
} as const;
export type Attribute = keyof typeof ATTRIBUTE_SIZES;

/** Vertices are stored in groups of four, a component at a time, so that one load fills a vector. */
export interface VertexLayout {
  /** Where each attribute starts in a group. */
  readonly offsets: Readonly<Partial<Record<Attribute, number>>>;
  readonly morphsOffset: number;
  /** Each morph target has offsets for positions, and then for normals if any target has them. */
  readonly morphsNormals: boolean;
  readonly groupBytes: number;
}

export const morphBytes = ({ morphsNormals }: Pick<VertexLayout, 'morphsNormals'>): number => (morphsNormals ? 96 : 48);

export function vertexLayoutOf(geometry: GeometrySource): VertexLayout {
  const offsets: Partial<Record<Attribute, number>> = {};
  let end = 0;
  for (const [attribute, size] of Object.entries(ATTRIBUTE_SIZES) as [Attribute, number][]) {
    if (geometry[attribute]) [offsets[attribute], end] = [end, end + 16 * size];
  }
  const morphsNormals = !!geometry.normals && geometry.morphTargets.some((target) => target.normals);
  return {
    offsets,
    morphsOffset: end,
    morphsNormals,
    groupBytes: end + geometry.morphTargets.length * morphBytes({ morphsNormals }),
  };
}
