// Aims an orthographic camera along a light, at all that can cast a shadow into the picture.
import { addBox, emptyBox, isBoundedAt, isEmptyAt } from '../culling/boxes.ts';
import type { VisibleObjects } from '../culling/visible-objects.ts';
import { mat4 } from '../math/matrix4.ts';
import { axesFacing } from '../math/rotation.ts';
import type { Vec3 } from '../math/vector.ts';
import type { Projection } from '../pipeline/pass-setup.ts';
import type { ResourceRepository } from '../scene/resources.ts';
import { posedBounds, poseOf } from './posing.ts';
import { frustumOf, wholePicture } from './view.ts';

export const SHADOW_SIDE = 2048;
/** Texels left empty around the casters, for the filter. */
const BORDER = 4;

const footprintOf = (box: number[]): number => (box[3] - box[0]) * (box[4] - box[1]);

/** `objects` were found without culling. It depends on the whole picture, and never on the region being drawn. */
export function shadowProjection(
  objects: VisibleObjects,
  resources: ResourceRepository,
  camera: Projection,
  toLight: Vec3,
): Projection | undefined {
  const toLightSpace = mat4.invert(mat4.fromColumns(...axesFacing(toLight), [0, 0, 0]))!;
  const frustum = frustumOf(camera, wholePicture(camera), 0);
  const [all, seen, casters] = [emptyBox(), emptyBox(), emptyBox()];
  let ground = emptyBox();
  for (const placed of objects.placed.slice(0, objects.count)) {
    const { mesh } = placed.object;
    const pose = poseOf(placed, camera.eye);
    for (const part of mesh === undefined ? [] : resources.meshes.get(mesh).parts) {
      let box = posedBounds(placed, part, pose, resources, toLightSpace);
      if (!isBoundedAt(box, 0)) continue;
      addBox(all, 0, box, 0);
      if (frustum.overlap(posedBounds(placed, part, pose, resources), 0)) addBox(seen, 0, box, 0);
      // A flat surface cannot shadow itself, so the largest one, which is usually the ground, need not widen the map.
      const { min, max } = part.geometry.bounds;
      const isFlat = min.some((least, axis) => least === max[axis]) && !pose && !placed.object.morphWeights;
      if (isFlat && (isEmptyAt(ground, 0) || footprintOf(box) > footprintOf(ground))) [ground, box] = [box, ground];
      addBox(casters, 0, box, 0);
    }
  }
  const [left, bottom] = [0, 1].map((axis) => Math.max(casters[axis], seen[axis]));
  const [right, top] = [3, 4].map((axis) => Math.min(casters[axis], seen[axis]));
  if (!(left < right && bottom < top)) return undefined;

  const texelsPerUnit = (SHADOW_SIDE - 2 * BORDER) / Math.max(right - left, top - bottom);
  const slack = (all[5] - all[2]) / 100 + BORDER / texelsPerUnit;
  const depthPerUnit = 1 / (all[5] - all[2] + 2 * slack);
  const centered = mat4.translation([-(left + right) / 2, -(bottom + top) / 2, slack - all[2]]);
  const toClip = [mat4.scaling([texelsPerUnit, -texelsPerUnit, depthPerUnit]), centered, toLightSpace].reduce((a, b) =>
    mat4.multiply(a, b),
  );
  return {
    kind: 'orthographic',
    eye: camera.eye,
    toEye: toLight,
    toClip,
    depthCurve: 0,
    size: [SHADOW_SIDE, SHADOW_SIDE],
    samplesLog2: 0,
  };
}
