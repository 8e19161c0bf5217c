import { WHITE, type Color } from '../math/color.ts';
import { blankMatrix, mat4 } from '../math/matrix4.ts';
import { vector, type Vec2, type Vec3 } from '../math/vector.ts';
import type { GameObject } from '../scene/game-object.ts';
import type { Scene } from '../scene/scene.ts';
import { Frustum } from './frustum.ts';
import { SpatialIndex } from './spatial-index.ts';

/** An object, with what it takes from the groups above it. */
export interface Placed {
  object: GameObject;
  /** From its space to the world, relative to the camera. */
  readonly toWorld: number[];
  tint: Color;
  parallax: Vec2;
}

export interface Lookout {
  readonly eye: Vec3;
  /** Relative to the eye. Without it, nothing is culled. */
  readonly frustum: Frustum | undefined;
  readonly hidden: ReadonlySet<string | undefined>;
}

/** Records kept from one frame to the next, so that a frame leaves little garbage. */
const KEPT_RECORDS = 1 << 17;
const WITH_THE_WORLD: Vec2 = [1, 1];

/** The thickest line or point in a scene, in pixels. A frustum must leave room for it. */
export const thickestIn = ({ root, resources }: Scene): number =>
  root.childList ? SpatialIndex.of(root.childList, resources).thickness : 0;

/** Finds the objects that a camera may see, in drawing order. */
export class VisibleObjects {
  /** The first `count` are the objects that have something to draw. */
  readonly placed: Placed[] = [];
  count = 0;
  /** A group that is wholly out of view counts once. */
  culled = 0;
  /** The most records that have been in use since they were cleared. */
  #used = 0;

  find(scene: Scene, lookout: Lookout): void {
    this.count = this.culled = 0;
    const toWorld = [...mat4.translation(vector.scale(lookout.eye, -1))];
    this.#visit(scene.root, { object: scene.root, toWorld, tint: WHITE, parallax: WITH_THE_WORLD }, scene, lookout);
  }

  /** Lets go of the scene. */
  clear(): void {
    this.placed.length = Math.min(this.placed.length, KEPT_RECORDS);
    for (let i = Math.min(this.#used, this.placed.length) - 1; i >= 0; i--) this.placed[i].object = undefined!;
    this.count = this.#used = 0;
  }

  #visit(object: GameObject, parent: Placed, scene: Scene, lookout: Lookout): void {
    if (!object.visible || (object.name !== undefined && lookout.hidden.has(object.name))) return;
    const draws = object.mesh !== undefined || object.tilemap !== undefined;
    const placed = draws ? (this.placed[this.count++] ??= blankRecord(object)) : blankRecord(object);
    this.#used = Math.max(this.#used, this.count);
    place(placed, object, parent, scene.camera.type === '2d' ? lookout.eye : undefined);

    const children = object.childList;
    if (!children) return;
    if (!lookout.frustum) {
      for (const child of children.slots) if (child) this.#visit(child, placed, scene, lookout);
      return;
    }
    const slots = SpatialIndex.of(children, scene.resources).search(
      lookout.frustum.before(placed.toWorld, new Frustum()),
    );
    this.culled += children.count - slots.length;
    for (const slot of slots) this.#visit(children.slots[slot]!, placed, scene, lookout);
  }
}

const blankRecord = (object: GameObject): Placed => ({
  object,
  toWorld: blankMatrix(),
  tint: WHITE,
  parallax: WITH_THE_WORLD,
});

function place(placed: Placed, object: GameObject, parent: Placed, scroll: Vec3 | undefined): void {
  const { toWorld } = placed;
  const { color, opacity, parallax } = object;
  mat4.multiply(parent.toWorld, object.transform.writeMatrix(toWorld), toWorld);
  placed.object = object;
  placed.tint = color === WHITE && opacity === 1 ? parent.tint : tinted(parent.tint, color, opacity);
  placed.parallax = parent.parallax;
  if (!parallax || !scroll) return;
  placed.parallax = vector.multiply(parent.parallax, parallax);
  for (const axis of [0, 1]) toWorld[12 + axis] += scroll[axis] * (parent.parallax[axis] - placed.parallax[axis]);
}

export const tinted = (a: Color, b: Color, opacity = 1): Color => [
  a[0] * b[0],
  a[1] * b[1],
  a[2] * b[2],
  a[3] * b[3] * opacity,
];
