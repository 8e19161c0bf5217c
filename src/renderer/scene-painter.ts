import { keep, thickestIn, visitVisible, type Placed } from '../culling/visible-objects.ts';
import type { Region } from '../math/bounds.ts';
import type { Block } from '../pipeline/heap.ts';
import type { PassSetup, Projection, ShadowMap } from '../pipeline/pass-setup.ts';
import { stripsOf, type Pipeline } from '../pipeline/pipeline.ts';
import { Canvas, type Job } from './canvas.ts';
import { DrawList } from './draw-list.ts';
import { blankStats } from './frame.ts';
import { drawBones, drawGizmo, drawGrid } from './guides.ts';
import { lightingOf, NO_LIGHTS, shadowCasterOf, towards } from './lights.ts';
import { ObjectRecorder } from './object-recorder.ts';
import { SHADOW_SIDE, shadowProjection } from './shadow-view.ts';
import { wholePicture } from './view.ts';

export type Picture = Pick<PassSetup, 'projection' | 'output' | 'time' | 'region' | 'signal'>;

/** Where a region's pixels go, a strip at a time. */
export interface Target {
  addressOf(strip: Region): number;
  /** Hears that a strip is drawn. */
  take?(strip: Region): void;
}

/** Takes a scene through culling and into a pipeline. */
export class ScenePainter {
  readonly #pipeline: Pipeline;

  #shadowBlock: Block | undefined;

  constructor(pipeline: Pipeline) {
    this.#pipeline = pipeline;
  }

  async paint(job: Job, picture: Picture, target: Target): Promise<void> {
    const { scene } = job;
    const { projection, output, region } = picture;
    try {
      const isShaded = output !== 'distance' && !job.wireframe;
      let lighting = isShaded ? lightingOf(scene.lights, projection.eye) : NO_LIGHTS;
      if (isShaded && projection.kind !== 'flat' && shadowCasterOf(scene.lights))
        lighting = { ...lighting, shadowMap: await this.#castShadows(job, picture) };
      const background = output === 'id' ? ([0, 0, 0, 0] as const) : scene.background;
      for (const strip of stripsOf(region, projection.samplesLog2)) {
        await this.#paintRegion(job, {
          ...picture,
          lighting,
          background,
          region: strip,
          target: target.addressOf(strip),
        });
        target.take?.(strip);
      }
    } finally {
      this.#pipeline.endFrame();
    }
  }

  async #paintRegion(job: Job, setup: PassSetup): Promise<void> {
    const pipeline = this.#pipeline;
    const { scene, hidden } = job;
    pipeline.begin(setup);
    const canvas = new Canvas(pipeline, job, job.culling ? thickestIn(scene) : 1);
    const list = new DrawList(canvas);
    const recorder = new ObjectRecorder(canvas, list);
    const culled = visitVisible(scene, { eye: setup.projection.eye, frustum: canvas.frustum, hidden }, (placed) =>
      recorder.add(placed),
    );
    job.stats.objectsCulled += culled;

    const hasGuides = setup.output === 'color';
    if (hasGuides && scene.grid) drawGrid(canvas, scene.grid);
    for (const drawing = list.submit(); !drawing.next().done;) await pipeline.flush();
    if (hasGuides && job.wireframe) drawBones(canvas, recorder.skinned);
    if (hasGuides && scene.gizmo) drawGizmo(canvas);
    await pipeline.finish();
  }

  async #castShadows(job: Job, picture: Picture): Promise<ShadowMap | undefined> {
    const { scene, hidden } = job;
    const objects: Placed[] = [];
    visitVisible(scene, { eye: picture.projection.eye, frustum: undefined, hidden }, (placed) =>
      objects.push(keep(placed)),
    );
    const projection: Projection | undefined = shadowProjection(
      objects,
      scene.resources,
      picture.projection,
      towards(shadowCasterOf(scene.lights)!),
    );
    if (!projection) return undefined;
    const { address } = (this.#shadowBlock ??= this.#pipeline.heap.allocate(4 * SHADOW_SIDE * SHADOW_SIDE));
    await this.#paintRegion(
      { ...job, stats: blankStats(), objects: undefined },
      {
        ...picture,
        projection,
        output: 'depth',
        lighting: NO_LIGHTS,
        background: scene.background,
        region: wholePicture(projection),
        target: address,
      },
    );
    return { address, projection };
  }
}
