import type { GameObject } from './game-object.ts';
import type { Scene } from './scene.ts';

export interface InstanceOptions {
  /** The animation to play, by name or index; false plays none. Default: the first. */
  readonly clip?: string | number | false;
  /** The key of a shader that replaces the materials' shading, keeping their base colour, alpha mode and sidedness. */
  readonly shader?: string;
}

/** A file's objects, ready to be placed in scenes any number of times. */
export interface Model {
  /** Builds a fresh group of objects, and puts what they name in the scene's resources. The caller adds the group. */
  instantiate(scene: Scene, options?: InstanceOptions): GameObject;
}
