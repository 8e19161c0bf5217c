import type { MeshShape, QuadShape } from '../pipeline/draw-state.ts';
import type { Pipeline } from '../pipeline/pipeline.ts';
import type { Geometry } from '../scene/geometry.ts';

export const QUAD_SHAPE: QuadShape = { kind: 'quad' };

const shapes = new WeakMap<Geometry, MeshShape[]>();

/** It gives the same object each time. */
export function meshShapeOf(
  { uploads }: Pipeline,
  geometry: Geometry,
  wireframe: boolean,
  skinned = false,
  morphed = false,
): MeshShape {
  const known = shapes.getOrInsertComputed(geometry, () => []);
  const variant = Number(wireframe) + 2 * Number(skinned) + 4 * Number(morphed);
  if (known[variant]) return known[variant];
  const { topology, colors, translucent } = geometry;
  const { layout, flatNormals } = uploads.geometry(geometry, 'peek');
  const vertexColors = !colors ? 'none' : translucent ? 'translucent' : 'opaque';
  const outlined = wireframe && topology === 'triangles';
  return (known[variant] = { kind: 'mesh', topology, outlined, layout, skinned, morphed, flatNormals, vertexColors });
}
