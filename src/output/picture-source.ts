import type { Size } from '../image/pixels.ts';
import type { Region } from '../math/bounds.ts';
import type { Frame } from '../renderer/frame.ts';
import { pictureSize, regionOf, type RenderOptions } from '../renderer/render-options.ts';
import type { Renderer } from '../renderer/renderer.ts';
import type { Scene } from '../scene/scene.ts';

/** Up to this many pixels, which 4K is, a picture is drawn at once. */
const WHOLE_PIXELS = 1 << 23;
/** Pixels in a band of a larger one. */
const BAND_PIXELS = 1 << 21;
/** Bands start on the renderer's bins. */
const ROW_STEP = 64;

/** A renderer lends two frames without copying, so all that draws for a file takes turns with the same two. */
const spareFrames = new WeakMap<Renderer, Frame[]>();

export interface PictureOptions extends Omit<RenderOptions, 'into'> {
  /** Hears of each frame or band once it is drawn. */
  readonly onDrawn?: (part: Frame) => void;
}

/** A scene's pictures, for writing out: whole where they are small, and in bands where they are not. */
export class PictureSource implements Size {
  readonly width: number;
  readonly height: number;
  /** Whether a picture comes in more than one band. */
  readonly banded: boolean;
  /** Whether no pixel can be translucent. Game logic may change the background at any time. */
  readonly opaque: boolean;
  readonly #renderer: Renderer;
  readonly #scene: Scene;
  readonly #options: PictureOptions;
  readonly #region: Region;
  readonly #spares: Frame[];

  constructor(renderer: Renderer, scene: Scene, options: PictureOptions) {
    this.#region = regionOf(pictureSize(scene, options), options.region);
    [, , this.width, this.height] = this.#region;
    this.banded = this.width * this.height > WHOLE_PIXELS;
    this.opaque = scene.background[3] === 1 && !scene.driver;
    this.#renderer = renderer;
    this.#scene = scene;
    this.#options = options;
    this.#spares = spareFrames.getOrInsert(renderer, []);
  }

  /** Draws a part of the picture, or else all of it. Hand the frame to `release` when it is no longer needed. */
  async draw(time: number | undefined, region = this.#options.region): Promise<Frame> {
    const frame = await this.#renderer.render(this.#scene, {
      ...this.#options,
      time,
      region,
      into: this.#spares.pop(),
    });
    this.#options.onDrawn?.(frame);
    return frame;
  }

  release(frame: Frame): void {
    this.#spares.push(frame);
  }

  /** The picture from the top down. Each band is overwritten once the next is asked for. */
  bands(time: number | undefined): AsyncIterable<Frame> {
    if (!this.banded) return this.frames([time]);
    const [x, y] = this.#region;
    const rows = ROW_STEP * Math.max(1, Math.floor(BAND_PIXELS / this.width / ROW_STEP));
    const tops = Array.from({ length: Math.ceil(this.height / rows) }, (_, band) => band * rows);
    return this.#lend(tops, (top) => this.draw(time, [x, y + top, this.width, Math.min(rows, this.height - top)]));
  }

  /** Whole pictures. Each is overwritten once the next is asked for. */
  frames(times: Iterable<number | undefined>): AsyncIterable<Frame> {
    return this.#lend(times, (time) => this.draw(time));
  }

  async *#lend<T>(parts: Iterable<T>, draw: (part: T) => Promise<Frame>): AsyncIterable<Frame> {
    for (const part of parts) {
      const frame = await draw(part);
      try {
        yield frame;
      } finally {
        this.release(frame);
      }
    }
  }
}
