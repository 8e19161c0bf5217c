import type { Heap } from './heap.ts';
import type { KernelModule } from './kernel-library.ts';
import type { Program } from './programs.ts';
import { RecordMemory } from './record-memory.ts';
import { Batch, BATCH_PRIMITIVES, BATCH_VERTICES } from './records.ts';

/** Past this, what has been submitted should be drawn. */
const FULL_BYTES = 16 << 20;
/** Each item costs about as much as this many primitives, which keeps batches of small ones short enough to share. */
const ITEM_WEIGHT = 12;

interface OpenBatch {
  readonly program: Program;
  readonly firstItem: number;
  /** Where the address of a further item goes. */
  link: number;
  vertexCount: number;
  weight: number;
}

/** The batches of one pass. */
export class CommandList {
  /** For records that last until the list is cleared. */
  readonly memory: RecordMemory;
  readonly #heap: Heap;
  readonly #idOf: (module: KernelModule) => number;

  #batches: OpenBatch[] = [];

  /** `idOf` makes a module known to every thread. */
  constructor(heap: Heap, idOf: (module: KernelModule) => number) {
    this.memory = new RecordMemory(heap);
    this.#heap = heap;
    this.#idOf = idOf;
  }

  get full(): boolean {
    return this.memory.bytes > FULL_BYTES;
  }

  get onlyCopies(): boolean {
    return this.#batches.every(({ program }) => program.copies);
  }

  get batchCount(): number {
    return this.#batches.length;
  }

  /** Puts an item after all others. Its field at `nextField` links it to the next in its batch. */
  append(program: Program, item: number, nextField: number, vertexCount: number, primitiveCount: number): void {
    const { words } = this.#heap;
    const batch = this.#batches.at(-1);
    const weight = primitiveCount + ITEM_WEIGHT;
    const link = item + nextField;
    words[link >>> 2] = 0;
    if (
      batch?.program !== program ||
      batch.vertexCount + vertexCount > BATCH_VERTICES ||
      batch.weight + weight > BATCH_PRIMITIVES
    ) {
      this.#batches.push({ program, firstItem: item, link, vertexCount, weight });
      return;
    }
    words[batch.link >>> 2] = item;
    batch.link = link;
    batch.vertexCount += vertexCount;
    batch.weight += weight;
  }

  /** Writes a `Batch` for each batch, and returns the address of the first. */
  writeBatches(): number {
    const first = this.memory.allocate(this.#batches.length * Batch.bytes);
    const { words } = this.#heap;
    const written = new Map<Program, number>();
    this.#batches.forEach(({ program, firstItem, vertexCount }, i) => {
      const at = (first + i * Batch.bytes) >>> 2;
      const earlier = written.getOrInsert(program, at);
      if (earlier === at) this.#describe(program, at);
      else for (let word = 0; word < Batch.bytes / 4; word++) words[at + word] = words[earlier + word];
      words[at + Batch.firstItem / 4] = firstItem;
      words[at + Batch.vertexCount / 4] = vertexCount;
    });
    return first;
  }

  clear(): void {
    this.memory.clear();
    this.#batches = [];
  }

  #describe(program: Program, at: number): void {
    const { words } = this.#heap;
    const idOf = (module: KernelModule | undefined): number => (module ? this.#idOf(module) : 0);
    words[at + Batch.vertexBytes / 4] = program.vertexBytes;
    words[at + Batch.vertexKernel / 4] = idOf(program.vertex);
    words[at + Batch.assemblyKernel / 4] = idOf(program.assembly);
    words[at + Batch.visibilityKernel / 4] = idOf(program.visibility);
    words[at + Batch.pixelKernel / 4] = idOf(program.pixel);
    words[at + Batch.corners / 4] = program.corners;
    words[at + Batch.outlined / 4] = Number(program.outlined);
    words[at + Batch.covers / 4] = Number(program.covers);
    words[at + Batch.copies / 4] = Number(program.copies);
  }
}
