import type { Image } from '../image/image.ts';

/** What a frame took. */
export interface FrameStats {
  objectsDrawn: number;
  /** Objects out of view. A group that is wholly out of view counts once. */
  objectsCulled: number;
  /** Cells in the ranges that the camera sees, empty ones included. */
  tilesDrawn: number;
  tilesCulled: number;
  drawCalls: number;
  /** Triangles in the draw calls. A sprite, a tile or a chunk counts as two. */
  triangles: number;
  /** Threads that took part. */
  threads: number;
  /** Wall-clock time. Stages that run fused are timed together. */
  readonly milliseconds: {
    /** Animation, game logic and streaming. */
    update: number;
    /** Culling, uploads and building the draw calls. It runs on one thread. */
    culling: number;
    /** Vertex transform and vertex processing. */
    vertex: number;
    /** Rasterization and fragment shading. */
    pixel: number;
    total: number;
  };
}

/** A rendered picture. */
export interface Frame extends Image {
  readonly stats: FrameStats;
}

/** @internal */
export const blankStats = (): FrameStats => ({
  objectsDrawn: 0,
  objectsCulled: 0,
  tilesDrawn: 0,
  tilesCulled: 0,
  drawCalls: 0,
  triangles: 0,
  threads: 1,
  milliseconds: { update: 0, culling: 0, vertex: 0, pixel: 0, total: 0 },
});
