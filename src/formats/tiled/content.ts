import type { GameObject } from '../../scene/game-object.ts';
import type { Scene } from '../../scene/scene.ts';
import type { Rect } from './geometry/rect.ts';
import type { Grid } from './read/grid.ts';

/** How a map's texels meet the picture's pixels. */
export interface Sampling {
  readonly smoothing: boolean;
  /** Whether texels are smaller than pixels. */
  readonly shrunk: boolean;
  /** Whether they are known to be the same size. Then, as in Tiled, what is not scaled lands on the nearest pixel. */
  readonly oneToOne: boolean;
}

/** A map or a world that has been read. */
export interface Content {
  /** What a picture of all of it shows. */
  readonly canvas: Rect;
  /** Of a world, its first map's. It is unknown for one that is only streamed. */
  readonly grid: Grid | undefined;
  /** Puts what its objects name in the scene, and returns their group. */
  build(scene: Scene, sampling: Sampling): GameObject;
}
