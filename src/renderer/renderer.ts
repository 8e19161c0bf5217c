import { availableParallelism } from 'node:os';
import { checkChoice, checkFinite, checkInteger, checkRange } from '../check.ts';
import { InputError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { now } from '../clock.ts';
import { Heap } from '../pipeline/heap.ts';
import { Pipeline } from '../pipeline/pipeline.ts';
import { Pass } from '../pipeline/records.ts';
import type { GameObject } from '../scene/game-object.ts';
import { RENDER_MODES, SAMPLE_COUNTS, Scene } from '../scene/scene.ts';
import { FrameStore } from './frame-store.ts';
import { blankStats, type Frame } from './frame.ts';
import { pictureSize, regionOf, type RendererOptions, type RenderOptions } from './render-options.ts';
import { ScenePainter, type Picture } from './scene-painter.ts';
import { ThreadPool } from './thread-pool.ts';
import { projectionOf, worldShown } from './view.ts';

const DEFAULT_CACHE_BYTES = 32 << 20;

/** The latest frame asked of each renderer and each scene. Drawing sets a scene's time, so its frames take turns too. */
const latestFrames = new WeakMap<Renderer | Scene, Promise<unknown>>();
const forgotten = new FinalizationRegistry<ThreadPool>((pool) => void pool.stopWorkers());

/** What a renderer has until it is disposed. */
interface Machinery {
  readonly pool: ThreadPool;
  readonly pipeline: Pipeline;
  readonly painter: ScenePainter;
  readonly frames: FrameStore;
}

function pictureOf(scene: Scene, options: RenderOptions): Omit<Picture, 'output'> {
  const { time = 0, size: viewport = scene.camera.viewport, scale = 1, samples = scene.samples, signal } = options;
  const size = pictureSize(scene, options);
  const region = regionOf(size, options.region);
  if (region[2] * region[3] > LIMITS.framePixels) {
    const problem = `a frame of ${region[2]}×${region[3]} pixels is more than the limit of ${LIMITS.framePixels}`;
    throw new InputError({ place: 'size', problem, fix: 'Render it in regions, or with renderToPng' });
  }
  const samplesLog2 = SAMPLE_COUNTS.indexOf(checkChoice('samples', samples, SAMPLE_COUNTS));
  return { projection: projectionOf(scene.camera, { viewport, scale, size, samplesLog2 }), region, time, signal };
}

/** Brings a scene to its time, and waits for the streamed content that will show. */
async function update(
  given: Scene,
  options: RenderOptions,
): Promise<{ scene: Scene; picture: Omit<Picture, 'output'> }> {
  const { time = 0, size, signal } = options;
  signal?.throwIfAborted();
  checkFinite('time', time);
  if (!given.driver) given.animate(time);
  const scene = given.driver ? await given.driver.advanceTo(time, { viewport: size, signal }) : given;
  const picture = pictureOf(scene, options);
  const { projection, region } = picture;
  if (scene.streams.length > 0 && projection.kind === 'flat') {
    const area = worldShown(projection, region, 0);
    if (area) await Promise.all(scene.streams.map((stream) => stream.prepare(area)));
  }
  return { scene, picture };
}

/** Draws scenes, one frame at a time, on as many threads as pay. */
export class Renderer implements AsyncDisposable {
  #machinery: Machinery | undefined;

  /** @internal */
  constructor({ threads, cacheBytes = DEFAULT_CACHE_BYTES }: RendererOptions) {
    const size = checkInteger(
      'threads',
      threads ?? Math.min(availableParallelism(), LIMITS.threads),
      1,
      LIMITS.threads,
    );
    const heap = new Heap(Pass.bytes);
    const pool = new ThreadPool(heap, size);
    const pipeline = new Pipeline(heap, pool, checkRange('cacheBytes', cacheBytes, 0, Number.MAX_SAFE_INTEGER));
    this.#machinery = { pool, pipeline, painter: new ScenePainter(pipeline), frames: new FrameStore(heap) };
    if (threads !== undefined) pool.startWorkers();
    forgotten.register(this, pool, this);
  }

  /** Calls that overlap are drawn in turn. Leave the scene as it is until the frame is done. */
  async render(scene: Scene, options: RenderOptions = {}): Promise<Frame> {
    if (!(scene instanceof Scene))
      throw new InputError({ place: 'scene', problem: 'it is not a Scene', fix: 'Await "loadScene" first' });
    return this.#inTurn([this, scene], () => this.#draw(scene, options));
  }

  /** @internal The topmost object at each of some pixels of a frame, with how many of them it has. */
  async objectsAt(
    scene: Scene,
    options: RenderOptions,
    pixelIndices: Iterable<number>,
  ): Promise<Map<GameObject, number>> {
    const objects: GameObject[] = [];
    const { pixels } = await this.#inTurn([this, scene], () => this.#draw(scene, options, objects));
    const counts = new Map<GameObject, number>();
    for (const index of pixelIndices) {
      const object = objects[pixels[index] - 1];
      if (object) counts.set(object, (counts.get(object) ?? 0) + 1);
    }
    return counts;
  }

  /** Stops the threads, once the frames already asked for are done. */
  dispose(): Promise<void> {
    return this.#inTurn([this], async () => {
      const pool = this.#machinery?.pool;
      this.#machinery = undefined;
      forgotten.unregister(this);
      await pool?.stopWorkers();
    });
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.dispose();
  }

  #inTurn<T>(owners: readonly (Renderer | Scene)[], work: () => Promise<T>): Promise<T> {
    const result = Promise.all(owners.map((owner) => latestFrames.get(owner))).then(work);
    const settled = result.then(
      () => {},
      () => {},
    );
    for (const owner of owners) latestFrames.set(owner, settled);
    return result;
  }

  /** With `objects`, each pixel is the place in that list, from 1, of the object drawn there. */
  async #draw(given: Scene, options: RenderOptions, objects?: GameObject[]): Promise<Frame> {
    if (!this.#machinery) throw new TypeError('The renderer has been disposed.');
    const { pool, pipeline, painter, frames } = this.#machinery;
    const { mode = 'normal', culling = true, scale = 1, hideLayers, into } = options;
    checkChoice('mode', mode, RENDER_MODES);
    const start = now();
    const { scene, picture } = await update(given, options);
    const updated = now();
    if (mode === 'depth' && scene.camera.type === '2d') {
      throw new InputError({
        place: 'mode',
        problem: 'a 2D scene has no depth to show',
        fix: 'Use "normal" or "wireframe"',
      });
    }

    const stats = blankStats();
    const job = { scene, wireframe: mode === 'wireframe', culling, hidden: new Set(hideLayers), scale, stats, objects };
    const output = objects ? 'id' : mode === 'depth' ? 'distance' : 'color';
    pool.beginFrame();
    pipeline.milliseconds.vertex = pipeline.milliseconds.pixel = 0;
    const pixels = await frames.fill(picture.region, into?.pixels, 'into' in options, (target) =>
      painter.paint(job, { ...picture, output }, target),
    );

    const { vertex, pixel } = pipeline.milliseconds;
    const end = now();
    stats.threads = pool.threadsUsed;
    Object.assign(stats.milliseconds, {
      update: updated - start,
      culling: end - updated - vertex - pixel,
      vertex,
      pixel,
      total: end - start,
    });
    return { width: picture.region[2], height: picture.region[3], pixels, stats };
  }
}

export const createRenderer = async (options: RendererOptions = {}): Promise<Renderer> => new Renderer(options);
