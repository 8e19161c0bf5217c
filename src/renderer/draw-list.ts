import { keep, type Placed } from '../culling/visible-objects.ts';
import { submitMesh, submitQuad } from '../pipeline/draw-calls.ts';
import type { GeometryUpload } from '../pipeline/geometry-upload.ts';
import type { Style } from '../pipeline/style.ts';
import type { Geometry } from '../scene/geometry.ts';
import type { Canvas, Drawing } from './canvas.ts';
import { DrawOrder } from './draw-order.ts';
import { drawTileMap } from './tile-maps/draw-tile-map.ts';

/** A draw call that has been recorded. Without a geometry, it is a quad. */
export interface Recorded {
  readonly style: Style;
  readonly record: number;
  readonly geometry: Geometry | undefined;
  /** Which of the geometry's clusters may show, if not all. */
  readonly shown: readonly boolean[] | undefined;
}

/** Draw calls are recorded in scene order, while each object is in the cache, and submitted in drawing order. */
export class DrawList {
  readonly #canvas: Canvas;
  readonly #draws: (Recorded | Placed)[] = [];
  /** 2D keeps the scene's order. */
  readonly #order: DrawOrder | undefined;

  constructor(canvas: Canvas) {
    this.#canvas = canvas;
    this.#order = canvas.projection.kind === 'flat' ? undefined : new DrawOrder();
  }

  /** `distance` is along the view. */
  add(draw: Recorded, distance: number): void {
    this.#order?.add(this.#draws.length, draw.style.program.layering, distance);
    this.#draws.push(draw);
  }

  /** Opaque tiles write their depth, so in 3D a map goes before whatever else blends. */
  addTileMap(placed: Placed): void {
    this.#order?.add(this.#draws.length, 'blended', Infinity);
    this.#draws.push(keep(placed));
  }

  *submit(): Drawing {
    const order = this.#order?.sorted();
    for (let next = 0; next < this.#draws.length;) {
      const draw = this.#draws[order ? order[next] : next];
      if ('record' in draw) next = this.#submitRecorded(order, next);
      else {
        yield* drawTileMap(this.#canvas, draw);
        next++;
      }
      if (this.#canvas.pipeline.full) yield;
    }
  }

  /** Goes on until it meets a tile map or the pipeline is full, and returns where it stopped. */
  #submitRecorded(order: readonly number[] | undefined, first: number): number {
    const { pipeline } = this.#canvas;
    let [uploaded, upload]: [Geometry?, GeometryUpload?] = [];
    for (let i = first; i < this.#draws.length; i++) {
      const draw = this.#draws[order ? order[i] : i];
      if (!('record' in draw) || (i > first && pipeline.full)) return i;
      const { style, record, geometry, shown } = draw;
      if (!geometry) {
        submitQuad(pipeline, style, record);
        this.#canvas.count(2);
        continue;
      }
      if (geometry !== uploaded) upload = pipeline.uploads.geometry((uploaded = geometry), 'use');
      const clusters = shown ? upload!.clusters.filter((_, cluster) => shown[cluster]) : upload!.clusters;
      const primitives = submitMesh(pipeline, style, record, clusters);
      this.#canvas.count(geometry.topology === 'triangles' ? primitives : 0);
    }
    return this.#draws.length;
  }
}
