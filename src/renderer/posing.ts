import { addTransformed, emptyBox } from '../culling/boxes.ts';
import { addPartBounds, displacementOf } from '../culling/part-bounds.ts';
import type { Placed } from '../culling/visible-objects.ts';
import { mat4, type Mat4 } from '../math/matrix4.ts';
import { vector, type Vec3 } from '../math/vector.ts';
import type { MeshPart } from '../scene/mesh.ts';
import type { ResourceRepository } from '../scene/resources.ts';

/** A skin's joints at this moment. They are measured from the object's position, which keeps them precise. */
export interface Pose {
  /** From the mesh's space to that position. */
  readonly joints: readonly Mat4[];
  /** From that position to the world, relative to the camera. */
  readonly toWorld: Mat4;
}

export function poseOf({ object: { skin }, toWorld }: Placed, eye: Vec3): Pose | undefined {
  if (!skin) return undefined;
  const position = mat4.column(toWorld, 3);
  const fromWorld = mat4.translation(vector.scale(vector.add(position, eye), -1));
  const joints = skin.joints.map((joint, i) =>
    mat4.multiply(mat4.multiply(fromWorld, joint.worldMatrix), skin.inverseBindMatrices[i]),
  );
  return { joints, toWorld: mat4.translation(position) };
}

/** The box around a part in the world, relative to the camera, once `after` has acted on that too. */
export function posedBounds(
  placed: Placed,
  part: MeshPart,
  pose: Pose | undefined,
  resources: ResourceRepository,
  after = mat4.identity,
): number[] {
  const [unposed, box] = [emptyBox(), emptyBox()];
  addPartBounds(unposed, placed.object, part, resources);
  if (!pose || !part.geometry.joints) {
    addTransformed(box, 0, unposed, mat4.multiply(after, placed.toWorld));
    return box;
  }
  // A skinned vertex is a weighted mean of its places under each joint. A shader may then move it further.
  const posed = emptyBox();
  for (const joint of pose.joints) addTransformed(posed, 0, unposed, joint);
  const margin = displacementOf(placed.object, part, resources);
  addTransformed(
    box,
    0,
    posed.map((bound, i) => (i < 3 ? bound - margin : bound + margin)),
    mat4.multiply(after, pose.toWorld),
  );
  return box;
}
