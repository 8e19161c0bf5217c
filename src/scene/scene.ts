import { checkChoice } from '../check.ts';
import { InputError, suggest } from '../errors.ts';
import type { Area } from '../math/bounds.ts';
import { toColor, type Color, type ColorInput } from '../math/color.ts';
import type { Vec2 } from '../math/vector.ts';
import { Camera2D, type Camera } from './camera.ts';
import { GameObject, type GameObjectOptions } from './game-object.ts';
import type { Light } from './light.ts';
import { ResourceRepository } from './resources.ts';

export const SAMPLE_COUNTS = [1, 4, 16] as const;
export type SampleCount = (typeof SAMPLE_COUNTS)[number];

export const RENDER_MODES = ['normal', 'wireframe', 'depth'] as const;
export type RenderMode = (typeof RENDER_MODES)[number];

/** Lines fixed to the world: in 2D under the scene, with the axes; in 3D a floor at y = 0. */
export interface Grid {
  /** Units between lines. Default: 10 in 2D, 100 in 3D. */
  readonly spacing?: number;
  /** Cells along a side of the floor. Default: 6. */
  readonly cells?: number;
  readonly color?: ColorInput;
}

export interface AdvanceOptions {
  /** The size that the picture is drawn at, where that is not the camera's. */
  readonly viewport?: Vec2;
  readonly signal?: AbortSignal;
}

/** Game logic, which decides what a scene is at a time. */
export interface SceneDriver {
  /** Resolves to the scene to draw. It may be a fresh one, since going back in time replays from the start. */
  advanceTo(time: number, options?: AdvanceOptions): Promise<Scene>;
}

/** Content that is loaded as a 2D camera nears it. */
export interface SceneStream {
  /** Resolves once all that can show in this part of the world is in the scene. */
  prepare(view: Area): Promise<void>;
}

/** One of the pictures that `ckrender test` checks a scene by. */
export interface GoldenVariant {
  /** The golden is `NAME.variant.png`, or `NAME.png` without one. */
  readonly name?: string;
  readonly time?: number;
  readonly mode?: RenderMode;
  readonly samples?: SampleCount;
  readonly size?: Vec2;
  readonly scale?: number;
  readonly hideLayers?: readonly string[];
}

export interface SceneOptions {
  /** Sets the camera's viewport. */
  readonly viewport?: Vec2;
  /** Default: CK's light grey, #f5f5f5. */
  readonly background?: ColorInput;
  /** Default: a 2D camera at the origin. */
  readonly camera?: Camera;
  readonly lights?: readonly Light[];
  /** Samples a pixel, for anti-aliasing. Default: 1. */
  readonly samples?: SampleCount;
  readonly grid?: Grid;
  /** Whether a 3D picture shows the world's axes in its corner. */
  readonly gizmo?: boolean;
  readonly goldens?: readonly GoldenVariant[];
}

/** Objects, the resources that they name, lights and a camera. */
export class Scene {
  /** The parent of the top objects. Animations of the camera and lights go on it too. */
  readonly root = new GameObject();
  readonly resources = new ResourceRepository();
  readonly lights: Light[];
  readonly streams: SceneStream[] = [];
  camera: Camera;
  grid: Grid | undefined;
  gizmo: boolean;
  goldens: readonly GoldenVariant[];
  /** Takes the place of `animate` when the scene is rendered. */
  driver: SceneDriver | undefined;
  #background: Color;
  #samples: SampleCount = 1;

  constructor(options: SceneOptions = {}) {
    this.camera = options.camera ?? new Camera2D();
    if (options.viewport) this.camera.viewport = options.viewport;
    this.#background = toColor(options.background ?? '#f5f5f5', 'background');
    this.lights = [...(options.lights ?? [])];
    this.samples = options.samples ?? 1;
    this.grid = options.grid;
    this.gizmo = options.gizmo ?? false;
    this.goldens = options.goldens ?? [{}];
  }

  get background(): Color {
    return this.#background;
  }
  set background(value: ColorInput) {
    this.#background = toColor(value, 'background');
  }

  get samples(): SampleCount {
    return this.#samples;
  }
  set samples(count: SampleCount) {
    this.#samples = checkChoice('samples', count, SAMPLE_COUNTS);
  }

  /** Adds an object on top of the others, and returns it. */
  add(object: GameObject | GameObjectOptions): GameObject {
    return this.root.add(object instanceof GameObject ? object : new GameObject(object));
  }

  /** The first object of that name, at any depth. */
  find(name: string): GameObject | undefined {
    return this.root.find(name);
  }

  /** Like `find`, but throws for an unknown name, and suggests the nearest. */
  get(name: string): GameObject {
    const object = this.find(name);
    if (object) return object;
    const names = new Set(this.root.walk().flatMap((other) => (other.name === undefined ? [] : [other.name])));
    throw new InputError({ problem: `there is no object or layer named "${name}"`, fix: suggest(name, names) });
  }

  /** Sets every animated property to its value at a time in seconds. */
  animate(time: number): void {
    for (const object of this.root.animated ?? []) for (const animation of object.animations) animation(time);
  }
}
