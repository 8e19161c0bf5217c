import type { Block, Heap } from './heap.ts';

/** Takes memory for an upload, and returns its address. It is freed along with the upload. */
export type Allocate = (bytes: number) => number;

interface Upload {
  value: unknown;
  readonly version: unknown;
  readonly blocks: Block[];
  bytes: number;
  lastFrame: number;
  lastPass: number;
}

/** Past this, a frame is drawn in several passes, so that what an earlier pass used can be dropped. */
const WORKING_BYTES = 1 << 30;
/** What has gone unused for this many frames is dropped even under the limit, as a streamed world leaves much behind. */
const IDLE_FRAMES = 64;

/**
 * Resources in the form that kernels read, by key and version. It refers to no scene, so nothing here waits for
 * the garbage collector: what the latest frame did not use is dropped, oldest first, past a limit.
 */
export class UploadCache {
  readonly #heap: Heap;
  readonly #idleLimit: number;
  readonly #uploads = new Map<number | string, Upload>();
  /** Replaced while a pass still pointed at them. */
  #retired: Upload[] = [];
  #bytes = 0;
  #frameBytes = 0;
  #passBytes = 0;
  #frame = 0;
  #pass = 0;

  constructor(heap: Heap, idleLimit: number) {
    this.#heap = heap;
    this.#idleLimit = idleLimit;
  }

  get bytes(): number {
    return this.#bytes;
  }

  /** Whether the pass has used enough that it should be drawn now. */
  get full(): boolean {
    return this.#passBytes > WORKING_BYTES;
  }

  /** The upload under `key`, made anew if its version is another. It stays in place until the pass ends. */
  use<T>(key: number | string, version: unknown, make: (allocate: Allocate) => T): T {
    const upload = this.#current(key, version, make);
    if (upload.lastPass !== this.#pass) this.#passBytes += upload.bytes;
    upload.lastPass = this.#pass;
    return upload.value as T;
  }

  /** Like `use`, for a look at the upload: it may be dropped by the next call. */
  peek<T>(key: number | string, version: unknown, make: (allocate: Allocate) => T): T {
    return this.#current(key, version, make).value as T;
  }

  endPass(): void {
    for (const upload of this.#retired) this.#free(upload);
    this.#retired = [];
    this.#passBytes = 0;
    this.#pass++;
  }

  endFrame(): void {
    this.endPass();
    // Going well under the limit means that the sort is seldom needed.
    if (this.#bytes - this.#frameBytes > this.#idleLimit) this.#shrinkTo(this.#frameBytes + this.#idleLimit * 0.75);
    this.#frameBytes = 0;
    if (++this.#frame % IDLE_FRAMES !== 0) return;
    for (const [key, upload] of this.#uploads) {
      if (this.#frame - upload.lastFrame > IDLE_FRAMES && this.#uploads.delete(key)) this.#free(upload);
    }
  }

  #current(key: number | string, version: unknown, make: (allocate: Allocate) => unknown): Upload {
    const known = this.#uploads.get(key);
    if (known && known.version === version) {
      if (known.lastFrame !== this.#frame) this.#frameBytes += known.bytes;
      known.lastFrame = this.#frame;
      return known;
    }
    this.#uploads.delete(key);
    if (known?.lastPass === this.#pass) this.#retired.push(known);
    else if (known) this.#free(known);
    if (this.#bytes - this.#passBytes > WORKING_BYTES) this.#shrinkTo(this.#passBytes + WORKING_BYTES / 2);

    const upload: Upload = { value: undefined, version, blocks: [], bytes: 0, lastFrame: this.#frame, lastPass: -1 };
    try {
      upload.value = make((bytes) => this.#grow(upload, bytes));
    } catch (error) {
      this.#free(upload);
      throw error;
    }
    this.#uploads.set(key, upload);
    return upload;
  }

  #grow(upload: Upload, bytes: number): number {
    const block = this.#heap.allocate(bytes);
    upload.blocks.push(block);
    upload.bytes += block.bytes;
    this.#bytes += block.bytes;
    this.#frameBytes += block.bytes;
    return block.address;
  }

  #free(upload: Upload): void {
    for (const block of upload.blocks) this.#heap.free(block);
    this.#bytes -= upload.bytes;
  }

  #shrinkTo(bytes: number): void {
    for (const [key, upload] of [...this.#uploads].sort(([, a], [, b]) => a.lastFrame - b.lastFrame)) {
      if (this.#bytes <= bytes) return;
      if (upload.lastPass === this.#pass) continue;
      this.#uploads.delete(key);
      this.#free(upload);
    }
  }
}
