import { tinted, WHITE, type Color } from '../math/color.ts';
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

interface Lookout {
  readonly eye: Vec3;
  /** Relative to the eye. Without it, nothing is culled. */
  readonly frustum: Frustum | undefined;
  readonly hidden: ReadonlySet<string | undefined>;
}

/** The record is reused for the next object, so `keep` it if it is needed later. */
type Visitor = (placed: Placed) => void;

export const keep = (placed: Placed): Placed => ({ ...placed, toWorld: [...placed.toWorld] });

const WITH_THE_WORLD: Vec2 = [1, 1];

/** The thickest line or point in a scene, in pixels. A frustum must leave room for it. */
export const thickestIn = ({ root, resources }: Scene): number =>
  root.childList ? SpatialIndex.of(root.childList, resources).thickness : 0;

const blankRecord = (object: GameObject): Placed => ({
  object,
  toWorld: blankMatrix(),
  tint: WHITE,
  parallax: WITH_THE_WORLD,
});

/**
 * Visits the objects with a mesh or a tile map that a camera may see, in drawing order. Returns how many it culled,
 * where a group that is wholly out of view counts once.
 */
export function visitVisible(scene: Scene, lookout: Lookout, visit: Visitor): number {
  const walk = new Walk(scene, lookout, visit);
  const world = { ...blankRecord(scene.root), toWorld: [...mat4.translation(vector.scale(lookout.eye, -1))] };
  walk.enter(scene.root, world, blankRecord(scene.root));
  return walk.culled;
}

class Walk {
  culled = 0;
  readonly #scene: Scene;
  readonly #lookout: Lookout;
  readonly #visit: Visitor;
  readonly #scrolls: boolean;
  readonly #inGroupSpace = new Frustum();

  constructor(scene: Scene, lookout: Lookout, visit: Visitor) {
    this.#scene = scene;
    this.#lookout = lookout;
    this.#visit = visit;
    this.#scrolls = scene.camera.type === '2d';
  }

  enter(object: GameObject, parent: Placed, placed: Placed): void {
    if (!object.visible || (object.name !== undefined && this.#lookout.hidden.has(object.name))) return;
    const { color, opacity, parallax } = object;
    object.transform.writeProduct(parent.toWorld, placed.toWorld);
    placed.object = object;
    placed.tint = color === WHITE && opacity === 1 ? parent.tint : tinted(parent.tint, color, opacity);
    placed.parallax = parent.parallax;
    if (parallax && this.#scrolls) this.#scroll(placed, parallax);
    if (object.mesh !== undefined || object.tilemap !== undefined) this.#visit(placed);
    if (object.childList) this.#enterChildren(placed);
  }

  #enterChildren(group: Placed): void {
    const children = group.object.childList!;
    const { frustum } = this.#lookout;
    const placed = blankRecord(group.object);
    if (!frustum) return children.slots.forEach((child) => child && this.enter(child, group, placed));
    const slots = SpatialIndex.of(children, this.#scene.resources).search(
      frustum.before(group.toWorld, this.#inGroupSpace),
    );
    this.culled += children.count - slots.length;
    for (let i = 0; i < slots.length; i++) this.enter(children.slots[slots[i]]!, group, placed);
  }

  #scroll(placed: Placed, parallax: Vec2): void {
    const before = placed.parallax;
    placed.parallax = vector.multiply(before, parallax);
    for (const axis of [0, 1])
      placed.toWorld[12 + axis] += this.#lookout.eye[axis] * (before[axis] - placed.parallax[axis]);
  }
}
