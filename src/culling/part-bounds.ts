import type { GameObject } from '../scene/game-object.ts';
import type { MeshPart } from '../scene/mesh.ts';
import type { ResourceRepository } from '../scene/resources.ts';
import { addGrown, type Boxes } from './boxes.ts';

/** The farthest that morph targets and a vertex shader can move a vertex of a part. */
export function displacementOf(
  object: GameObject,
  { geometry, material }: MeshPart,
  resources: ResourceRepository,
): number {
  const shader = object.shader === undefined ? material?.shader : resources.shaders.get(object.shader);
  let displacement = shader?.displacement ?? 0;
  const weights = object.morphWeights;
  if (weights) geometry.morphReach.forEach((reach, i) => (displacement += reach * Math.abs(weights[i] ?? 0)));
  return displacement;
}

/** Grows a box to hold a part of an object's mesh, before skinning. */
export function addPartBounds(box: Boxes, object: GameObject, part: MeshPart, resources: ResourceRepository): void {
  addGrown(box, part.geometry.bounds, displacementOf(object, part, resources));
}
