import type { Vec2 } from '../../math/vector.ts';
import type { GameObject } from '../../scene/game-object.ts';
import type { Scene } from '../../scene/scene.ts';
import type { Rect } from './geometry/rect.ts';

/** How a map's texels meet the picture's pixels. */
export interface Sampling {
  readonly smoothing: boolean;
  /** Whether they are known to be the same size. Then, as in Tiled, what is not scaled lands on the nearest pixel. */
  readonly oneToOne: boolean;
}

/** A map or a world that has been read. */
export interface Content {
  /** What a picture of all of it shows. */
  readonly canvas: Rect;
  readonly cellSize: Vec2;
  /** Puts what its objects name in the scene, and returns their group. */
  build(scene: Scene, sampling: Sampling): GameObject;
}
