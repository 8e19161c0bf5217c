import { checkChoice, checkRange, checkVector } from '../check.ts';
import { InputError } from '../errors.ts';
import type { Box } from '../math/bounds.ts';
import { mat4 } from '../math/matrix4.ts';
import { exp } from '../math/portable.ts';
import { vector, type Vec2, type Vec3 } from '../math/vector.ts';
import type { GameObject } from '../scene/game-object.ts';
import type { AdvanceOptions, Scene, SceneDriver } from '../scene/scene.ts';
import { isInScene } from './behaviors.ts';
import { boundsToBox, confine, type CameraBounds } from './camera-bounds.ts';
import { DEFAULT_STEPS_PER_SECOND, stepsEndedBy } from './steps.ts';

const FOLLOW_MODES = ['move', 'turn'] as const;

export interface FollowOptions {
  /** An object or its name. Without one the camera is only confined. */
  readonly target?: GameObject | string;
  /** The gap to the target shrinks by a factor of e^rate a second. Infinity leaves none. Default: 2. */
  readonly rate?: number;
  /** From the target to the point that the camera is aimed at. Default: none. */
  readonly offset?: Vec2 | Vec3;
  /** In 3D, `move` travels with the target and `turn` stays in place to watch it. Default: `move`. */
  readonly mode?: (typeof FOLLOW_MODES)[number];
  readonly bounds?: CameraBounds;
}

const follows = new WeakMap<Scene, CameraFollow>();

/**
 * Makes the scene's camera follow an object, stay within bounds, or both. It starts on the target.
 * Called again, it glides from where it is to the new target.
 */
export function followCamera(scene: Scene, options: FollowOptions): void {
  const previous = follows.get(scene);
  const follow = new CameraFollow(scene, options, previous);
  follows.set(scene, follow);
  if (scene.driver === undefined || scene.driver === previous) scene.driver = follow;
}

export const followOf = (scene: Scene): CameraFollow | undefined => follows.get(scene);

/** A gap under this closes at once, so that a camera at rest is exactly on its target. */
const SNAP_DISTANCE = 1e-6;
/** The past stops mattering once a gap has shrunk by this power of e. */
const FORGOTTEN_AFTER = 30;

/** A game steps it. In a scene that has only animations, it is the driver itself. */
class CameraFollow implements SceneDriver {
  readonly #scene: Scene;
  readonly #target: GameObject | undefined;
  readonly #rate: number;
  readonly #offset: Vec3;
  readonly #bounds: Box | undefined;
  /** From the focus to a 3D camera that travels with it. */
  readonly #arm: Vec3 | undefined;
  /** The point that the camera is aimed at, which trails the target. */
  #focus: Vec3 = [0, 0, 0];
  /** Where the camera was before it was placed for a picture. */
  #unplaced: Vec3 | undefined;
  #firstStep = NaN;
  #steps = 0;

  constructor(scene: Scene, options: FollowOptions, previous: CameraFollow | undefined) {
    const { target, rate = 2, offset = [0, 0], mode = 'move', bounds } = options;
    const { camera } = scene;
    if (camera.type !== '2d' && camera.parent) {
      throw new InputError({ place: 'camera', problem: 'a camera that an object carries cannot also follow' });
    }
    this.#scene = scene;
    this.#target = typeof target === 'string' ? scene.get(target) : target;
    this.#rate = rate === Infinity ? rate : checkRange('rate', rate, 0.01, 1e9);
    this.#offset = checkVector('offset', [offset[0], offset[1], offset[2] ?? 0] as const);
    this.#bounds = bounds && boundsToBox(bounds);
    const travels = checkChoice('mode', mode, FOLLOW_MODES) === 'move';
    if (!this.#target) return;

    if (previous && scene.driver !== previous) {
      this.#focus = (camera.type === '2d' ? camera.eye : camera.lookAt) ?? this.#goal();
    } else this.start(0);
    if (camera.type === '2d' || !travels) return;
    this.#arm = (previous && previous.#arm) ?? vector.subtract(camera.eye, camera.lookAt ?? this.#focus);
  }

  /** Puts the focus on the target as it is at a time. */
  start(time: number): void {
    this.#animateTarget(time);
    if (this.#target) this.#focus = this.#goal();
  }

  /** One fixed step of a game, after its logic. */
  step(deltaTime: number): void {
    this.#focus = this.#approach(deltaTime);
    this.#aim(this.#focus, this.#scene.camera.viewport);
  }

  /** Places the camera for a picture. Nothing of this lasts beyond `restore`, so pictures cannot affect each other. */
  place(viewport: Vec2 = this.#scene.camera.viewport, focus = this.#focus): void {
    this.#unplaced = this.#scene.camera.transform.position;
    this.#aim(focus, viewport);
  }

  restore(): void {
    if (this.#unplaced) this.#scene.camera.transform.position = this.#unplaced;
    this.#unplaced = undefined;
  }

  async advanceTo(time: number, { viewport }: AdvanceOptions = {}): Promise<Scene> {
    this.restore();
    const steps = stepsEndedBy(time, DEFAULT_STEPS_PER_SECOND);
    if (this.#target) this.#trail(steps);
    this.#scene.animate(time);
    this.place(viewport, this.#approach(time - steps / DEFAULT_STEPS_PER_SECOND));
    return this.#scene;
  }

  /**
   * Steps the focus along the target's animation. Time is cut into spans long enough to forget in, and the trail
   * starts a span before the current one: so any time costs the same to reach, and gives the same bits by any way.
   */
  #trail(steps: number): void {
    const span = Math.max(1, Math.ceil((FORGOTTEN_AFTER / this.#rate) * DEFAULT_STEPS_PER_SECOND));
    const firstStep = Math.max(0, Math.floor(steps / span) - 1) * span;
    if (firstStep !== this.#firstStep || steps - firstStep < this.#steps) {
      this.start(firstStep / DEFAULT_STEPS_PER_SECOND);
      [this.#firstStep, this.#steps] = [firstStep, 0];
    }
    while (this.#steps < Math.min(steps - firstStep, 2 * span)) {
      this.#animateTarget((firstStep + ++this.#steps) / DEFAULT_STEPS_PER_SECOND);
      this.#focus = this.#approach(1 / DEFAULT_STEPS_PER_SECOND);
    }
  }

  #animateTarget(time: number): void {
    for (let object = this.#target; object; object = object.parent) {
      for (const animation of object.animations) animation(time);
    }
  }

  #goal(): Vec3 {
    return vector.add(mat4.transformPoint(this.#target!.worldMatrix, [0, 0, 0]), this.#offset);
  }

  /** Where the focus is after some more seconds. It stays put once the target has left the scene. */
  #approach(seconds: number): Vec3 {
    if (!this.#target || !isInScene(this.#target, this.#scene)) return this.#focus;
    const goal = this.#goal();
    if (this.#rate === Infinity) return goal;
    const next = seconds > 0 ? vector.lerp(goal, this.#focus, exp(-this.#rate * seconds)) : this.#focus;
    return vector.distance(next, goal) < SNAP_DISTANCE ? goal : next;
  }

  #aim(focus: Vec3, viewport: Vec2): void {
    const { camera } = this.#scene;
    if (this.#target) {
      if (camera.type === '2d') camera.transform.position = [focus[0], focus[1]];
      else camera.lookAt = focus;
      if (this.#arm) camera.transform.position = vector.add(focus, this.#arm);
    }
    if (this.#bounds) confine(camera, this.#bounds, viewport);
  }
}
