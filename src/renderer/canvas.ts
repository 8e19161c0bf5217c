import type { Frustum } from '../culling/frustum.ts';
import { tinted, WHITE, type Color } from '../math/color.ts';
import type { Projection } from '../pipeline/pass-setup.ts';
import type { Pipeline } from '../pipeline/pipeline.ts';
import { QuadSetup } from '../pipeline/quad-setup.ts';
import type { GameObject } from '../scene/game-object.ts';
import type { Material } from '../scene/mesh.ts';
import type { Scene } from '../scene/scene.ts';
import type { FrameStats } from './frame.ts';
import { Styles } from './styles.ts';
import { frustumOf } from './view.ts';

/** What stays the same for every region and pass of a frame. */
export interface Job {
  readonly scene: Scene;
  readonly wireframe: boolean;
  readonly culling: boolean;
  readonly hidden: ReadonlySet<string | undefined>;
  /** Pixels of the picture to each of the viewport's. */
  readonly scale: number;
  readonly stats: FrameStats;
  /** In an `id` pass, the object of each id from 1. */
  readonly objects?: GameObject[];
}

/** Draw calls are being recorded. It pauses whenever the pipeline should be flushed. */
export type Drawing = Generator<void, void>;

/** CK's. */
const WIREFRAME_GREY: Color = [0.41, 0.41, 0.41, 1];
/** In pixels. The guard band leaves room for it. */
const THICKEST = 768;

/** The region that a pipeline has begun, and what draw calls into it share. */
export class Canvas {
  readonly pipeline: Pipeline;
  readonly job: Job;
  readonly projection: Projection;
  readonly styles: Styles;
  readonly quads: QuadSetup;
  /** For the scene's thickest line or point. */
  readonly margin: number;
  /** Undefined while culling is off. */
  readonly frustum: Frustum | undefined;

  /** `thickest` is in the viewport's pixels. */
  constructor(pipeline: Pipeline, job: Job, thickest: number) {
    this.pipeline = pipeline;
    this.job = job;
    this.projection = pipeline.setup.projection;
    this.styles = new Styles(pipeline, job.scene.resources, job.wireframe);
    this.quads = new QuadSetup(pipeline);
    this.margin = this.marginFor(thickest);
    this.frustum = job.culling ? frustumOf(this.projection, pipeline.setup.region, this.margin) : undefined;
  }

  /** Lines grow with the picture's scale, but do not shrink under a pixel. */
  samplesAcross(thickness: number): number {
    const pixels = Math.min(Math.max(thickness * this.job.scale, Math.min(thickness, 1)), THICKEST);
    return pixels * (1 << this.projection.samplesLog2);
  }

  /** The samples that a line or a point of this thickness can reach past its vertices. */
  marginFor(thickness: number): number {
    return 1 + 1.25 * this.samplesAcross(thickness);
  }

  tintOf(tint: Color, material: Material | undefined): Color {
    if (this.job.wireframe) return tint[0] * tint[1] * tint[2] === 1 ? tinted(tint, WIREFRAME_GREY) : tint;
    if (!material?.color) return tint;
    return tint === WHITE ? material.color : tinted(tint, material.color);
  }

  idOf(object: GameObject): number {
    return this.job.objects?.push(object) ?? 0;
  }

  count(triangles: number): void {
    this.job.stats.drawCalls++;
    this.job.stats.triangles += triangles;
  }
}
