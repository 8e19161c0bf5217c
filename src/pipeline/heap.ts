import { InputError } from '../errors.ts';
import { roundUp } from '../math/scalar.ts';
import { LEAST_SHARED_PAGES, MAX_PAGES, PAGE_BYTES } from '../simd/module.ts';

/** Views of a memory that may grow. A word's index is its address >>> 2. */
export class MemoryViews {
  readonly memory: WebAssembly.Memory;
  words!: Uint32Array;
  integers!: Int32Array;
  floats!: Float32Array;

  constructor(memory: WebAssembly.Memory) {
    this.memory = memory;
    this.refresh();
  }

  refresh(): void {
    const { buffer } = this.memory;
    if (this.words?.buffer === buffer) return;
    this.words = new Uint32Array(buffer);
    this.integers = new Int32Array(buffer);
    this.floats = new Float32Array(buffer);
  }
}

export interface Block {
  readonly address: number;
  readonly bytes: number;
}

const CACHE_LINE = 64;
/** Kernels read whole groups of four, so a little memory always follows the last block. */
const SLACK = PAGE_BYTES;
/** Pages cost nothing until they are touched, while each growth has to be announced to every thread. */
const GROWTH_PAGES = 1024;

/** Hands out blocks of the memory that a renderer's threads share. Only the main thread calls it. */
export class Heap extends MemoryViews {
  /** In order of address, and never adjacent. */
  readonly #gaps: { address: number; bytes: number }[] = [];
  #end: number;

  constructor(reservedBytes: number) {
    super(new WebAssembly.Memory({ initial: LEAST_SHARED_PAGES, maximum: MAX_PAGES, shared: true }));
    this.#end = roundUp(reservedBytes, CACHE_LINE);
  }

  /** The block holds whatever was there before. */
  allocate(wanted: number): Block {
    const bytes = roundUp(Math.max(wanted, 1), CACHE_LINE);
    const index = this.#gaps.findIndex((gap) => gap.bytes >= bytes);
    if (index < 0) return this.#extend(bytes);
    const gap = this.#gaps[index];
    const { address } = gap;
    gap.address += bytes;
    gap.bytes -= bytes;
    if (gap.bytes === 0) this.#gaps.splice(index, 1);
    return { address, bytes };
  }

  free({ address, bytes }: Block): void {
    const gaps = this.#gaps;
    let [index, high] = [0, gaps.length];
    while (index < high) {
      const middle = (index + high) >> 1;
      if (gaps[middle].address < address) index = middle + 1;
      else high = middle;
    }
    const gap = { address, bytes };
    if (gaps[index]?.address === address + bytes) gap.bytes += gaps.splice(index, 1)[0].bytes;
    const before = index > 0 ? gaps[index - 1] : undefined;
    if (before && before.address + before.bytes === address) {
      gap.address = before.address;
      gap.bytes += gaps.splice(--index, 1)[0].bytes;
    }
    if (gap.address + gap.bytes === this.#end) this.#end = gap.address;
    else gaps.splice(index, 0, gap);
  }

  #extend(bytes: number): Block {
    const address = this.#end;
    const pages = Math.ceil((address + bytes + SLACK) / PAGE_BYTES);
    if (pages > MAX_PAGES) {
      throw new InputError({
        problem: `the frame needs ${Math.ceil(pages / 16)} MiB at once, and a renderer has 4096`,
        fix: 'Use smaller textures or meshes, or render the picture in regions',
      });
    }
    const current = this.words.byteLength / PAGE_BYTES;
    if (pages > current) {
      this.memory.grow(roundUp(pages, GROWTH_PAGES) - current);
      this.refresh();
    }
    this.#end += bytes;
    return { address, bytes };
  }
}
