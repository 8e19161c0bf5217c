// Aims an orthographic camera along a light, at all that can cast a shadow into the picture.
import { addBox, addTransformed, emptyBox, isBoundedAt, isEmptyAt } from '../culling/boxes.ts';
import { Overlap, type Frustum } from '../culling/frustum.ts';
import type { Placed } from '../culling/visible-objects.ts';
import { mat4, type Mat4 } from '../math/matrix4.ts';
import { axesFacing } from '../math/rotation.ts';
import { vector, type Vec3 } from '../math/vector.ts';
import type { Projection } from '../pipeline/pass-setup.ts';
import type { GameObject } from '../scene/game-object.ts';
import type { Geometry } from '../scene/geometry.ts';
import type { MeshPart } from '../scene/mesh.ts';
import type { ResourceRepository } from '../scene/resources.ts';
import { posedBounds, poseOf } from './posing.ts';
import { frustumOf, wholePicture } from './view.ts';

export const SHADOW_SIDE = 2048;
/** Texels left empty around the casters, for the filter. */
const BORDER = 4;

/** Only a part with this many indices or fewer is tested for being convex. */
const SIMPLE_INDICES = 96;
/** What is in view is found to within this share of the scene's size. */
const PRECISION = 1 / 64;

const footprintOf = (box: number[]): number => (box[3] - box[0]) * (box[4] - box[1]);
const sidesOf = (box: number[]): number[] => [0, 1, 2].map((axis) => box[axis + 3] - box[axis]);

const convexity = new WeakMap<Geometry, boolean>();

function isConvex({ positions, indices, topology }: Geometry): boolean {
  if (topology !== 'triangles' || indices.length > SIMPLE_INDICES) return false;
  const points = Array.from(indices, (i): Vec3 => [positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]]);
  return points.every((corner, i) => {
    if (i % 3 !== 0) return true;
    const normal = vector.cross(vector.subtract(points[i + 1], corner), vector.subtract(points[i + 2], corner));
    return points.every((point) => vector.dot(normal, vector.subtract(point, corner)) <= 0);
  });
}

/** A flat part cannot, and nor can the outside of a convex one. */
function mayShadowItself({ skin, morphWeights }: GameObject, { geometry, material }: MeshPart): boolean {
  if (skin || morphWeights) return true;
  const { min, max } = geometry.bounds;
  return (
    min.every((least, axis) => least < max[axis]) &&
    (material?.doubleSided || !convexity.getOrInsertComputed(geometry, isConvex))
  );
}

/** The box in light space around as much of `boxes` as is in view. They are halved down to a side of `smallest`. */
function seenOf(boxes: number[][], frustum: Frustum, smallest: number, toLightSpace: Mat4): number[] {
  const seen = emptyBox();
  for (let box = boxes.pop(); box; box = boxes.pop()) {
    const overlap = frustum.overlap(box, 0);
    if (overlap === Overlap.outside) continue;
    const sides = sidesOf(box);
    const axis = sides.indexOf(Math.max(...sides));
    const middle = box[axis] + sides[axis] / 2;
    const canHalve = sides[axis] > smallest && box[axis] < middle && middle < box[axis + 3];
    if (overlap === Overlap.crossing && canHalve) boxes.push(box.with(axis, middle), box.with(axis + 3, middle));
    else addTransformed(seen, 0, box, toLightSpace);
  }
  return seen;
}

/** `objects` were found without culling. It depends on the whole picture, and never on the region being drawn. */
export function shadowProjection(
  objects: readonly Placed[],
  resources: ResourceRepository,
  camera: Projection,
  toLight: Vec3,
): Projection | undefined {
  const toLightSpace = mat4.invert(mat4.fromColumns(...axesFacing(toLight), [0, 0, 0]))!;
  const [all, casters] = [emptyBox(), emptyBox()];
  const inWorld: number[][] = [];
  let ground = emptyBox();
  for (const placed of objects) {
    const { mesh } = placed.object;
    const pose = poseOf(placed, camera.eye);
    for (const part of mesh === undefined ? [] : resources.meshes.get(mesh).parts) {
      let box = posedBounds(placed, part, pose, resources, toLightSpace);
      if (!isBoundedAt(box, 0)) continue;
      addBox(all, 0, box, 0);
      inWorld.push(posedBounds(placed, part, pose, resources));
      // The largest part that cannot shadow itself, which is usually the ground, need not widen the map.
      const isLargest = isEmptyAt(ground, 0) || footprintOf(box) > footprintOf(ground);
      if (isLargest && !mayShadowItself(placed.object, part)) [ground, box] = [box, ground];
      addBox(casters, 0, box, 0);
    }
  }
  const frustum = frustumOf(camera, wholePicture(camera), 0);
  const seen = seenOf(inWorld, frustum, PRECISION * Math.max(...sidesOf(all)), toLightSpace);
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
