import type { Region } from '../math/bounds.ts';
import type { Block, Heap } from '../pipeline/heap.ts';
import type { Target } from './scene-painter.ts';

/** A frame that is never handed back keeps its memory for good, so only so many are lent. */
const LENT_FRAMES = 2;
const LENT_PIXELS = 1 << 25;

/** Decides where a frame's pixels live: in the renderer's memory, on loan, or in an array of their own. */
export class FrameStore {
  readonly #heap: Heap;
  readonly #lent = new Map<Uint32Array, Block>();

  constructor(heap: Heap) {
    this.#heap = heap;
  }

  /** `given` is an array that the caller has given up. Only a caller that gives frames back may `borrow`. */
  async fill(
    region: Region,
    given: Uint32Array | undefined,
    borrow: boolean,
    paint: (target: Target) => Promise<void>,
  ): Promise<Uint32Array> {
    const count = region[2] * region[3];
    const returned = given && this.#lent.get(given);
    if (returned) {
      this.#lent.delete(given);
      this.#heap.free(returned);
    }
    if (borrow && this.#lent.size < LENT_FRAMES && count <= LENT_PIXELS) return this.#lend(region, paint);
    const fits = given?.length === count && given.buffer instanceof ArrayBuffer;
    return this.#copy(region, fits ? given : new Uint32Array(count), paint);
  }

  async #lend([, top, width, height]: Region, paint: (target: Target) => Promise<void>): Promise<Uint32Array> {
    const block = this.#heap.allocate(4 * width * height);
    try {
      await paint({ addressOf: (strip) => block.address + 4 * width * (strip[1] - top) });
    } catch (error) {
      this.#heap.free(block);
      throw error;
    }
    const pixels = new Uint32Array(this.#heap.words.buffer, block.address, width * height);
    this.#lent.set(pixels, block);
    return pixels;
  }

  async #copy(
    [, top, width]: Region,
    pixels: Uint32Array,
    paint: (target: Target) => Promise<void>,
  ): Promise<Uint32Array> {
    let block: Block | undefined;
    try {
      await paint({
        addressOf: (strip) => (block ??= this.#heap.allocate(4 * width * strip[3])).address, // The first is the tallest.
        take: (strip) =>
          pixels.set(
            new Uint32Array(this.#heap.words.buffer, block!.address, width * strip[3]),
            width * (strip[1] - top),
          ),
      });
    } finally {
      if (block) this.#heap.free(block);
    }
    return pixels;
  }
}
