import type { MeshShape } from '../pipeline/draw-state.ts';
import type { Pipeline } from '../pipeline/pipeline.ts';
import type { GameObject } from '../scene/game-object.ts';
import type { Geometry } from '../scene/geometry.ts';
import { lambert, unlit } from '../shaders/built-in.ts';
import type { Shader } from '../shaders/shader.ts';

/** Whether an object is known to draw nothing where its texture is clear. */
export const followsAlpha = ({ alphaMode }: GameObject, shader: Shader): boolean =>
  (shader === unlit || shader === lambert) && alphaMode !== 'opaque' && alphaMode !== 'cutout';

const shapes = new WeakMap<Geometry, MeshShape[]>();

/** It gives the same object each time. */
export function meshShapeOf(
  { uploads }: Pipeline,
  geometry: Geometry,
  wireframe: boolean,
  skinned = false,
  morphed = false,
): MeshShape {
  const known = shapes.get(geometry) ?? shapes.getOrInsert(geometry, []);
  const variant = Number(wireframe) + 2 * Number(skinned) + 4 * Number(morphed);
  if (known[variant]) return known[variant];
  const { topology, colors, translucent } = geometry;
  const { layout, flatNormals } = uploads.geometry(geometry, 'peek');
  const vertexColors = !colors ? 'none' : translucent ? 'translucent' : 'opaque';
  const outlined = wireframe && topology === 'triangles';
  return (known[variant] = { kind: 'mesh', topology, outlined, layout, skinned, morphed, flatNormals, vertexColors });
}
