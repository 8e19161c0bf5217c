import type { Block, Heap } from './heap.ts';

const PAGE_BYTES = 1 << 20;

/** Memory for small records that are all freed at once. */
export class RecordMemory {
  readonly heap: Heap;
  readonly #pages: Block[] = [];
  #cursor = 0;
  #end = 0;

  constructor(heap: Heap) {
    this.heap = heap;
  }

  get bytes(): number {
    return this.#pages.length * PAGE_BYTES;
  }

  /** `bytes` is a multiple of 16. */
  allocate(bytes: number): number {
    if (this.#cursor + bytes > this.#end) this.#addPage(bytes);
    this.#cursor += bytes;
    return this.#cursor - bytes;
  }

  clear(): void {
    for (const page of this.#pages.splice(0)) this.heap.free(page);
    this.#cursor = this.#end = 0;
  }

  #addPage(bytes: number): void {
    const page = this.heap.allocate(Math.max(bytes, PAGE_BYTES));
    this.#pages.push(page);
    this.#cursor = page.address;
    this.#end = page.address + page.bytes;
  }
}
