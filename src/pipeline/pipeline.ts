import { now } from '../clock.ts';
import type { Region } from '../math/bounds.ts';
import { binKernels, savedBinBytes } from './bin-kernels.ts';
import { CommandList } from './command-list.ts';
import type { PassState } from './draw-state.ts';
import type { Block, Heap } from './heap.ts';
import { writePassSetup, type PassSetup } from './pass-setup.ts';
import { RecordMemory } from './record-memory.ts';
import { BIN_HEIGHT, BIN_WIDTH, BIN_WIDTH_LOG2, MAX_BINS, Pass, Phase, WIDE_BIN_LOG2 } from './records.ts';
import type { TaskPool } from './task-queue.ts';
import { Uploads } from './uploads.ts';

/** For the processed vertices and the bins' lists. Geometry that needs more is drawn in several passes. */
const ARENA_BYTES = 48 << 20;

/** A renderer's first frame may well be its last. Up to this size, it gets brief kernels. */
const BRIEF_SAMPLES = 1 << 21;

/** Cuts a region into strips that each have few enough bins to be drawn at once. */
export function stripsOf([x, y, width, height]: Region, samplesLog2: number): Region[] {
  const rows = (Math.floor(MAX_BINS / Math.ceil((width << samplesLog2) / BIN_WIDTH)) * BIN_HEIGHT) >> samplesLog2;
  const strips: Region[] = [];
  for (let top = 0; top < height; top += rows) strips.push([x, y + top, width, Math.min(rows, height - top)]);
  return strips;
}

/**
 * Draws a region: `begin`, then draw calls into `commands`, then `finish`. A pass takes the batches through the vertex
 * stages into bins, and then each bin through the pixel stages. Usually one pass draws everything.
 */
export class Pipeline {
  readonly heap: Heap;
  readonly pool: TaskPool;
  readonly uploads: Uploads;
  readonly commands: CommandList;
  /** For draw calls that are recorded ahead, and so must outlast a flush. */
  readonly regionMemory: RecordMemory;
  /** Time spent in each phase, for the caller to read and reset. */
  readonly milliseconds = { vertex: 0, pixel: 0 };
  setup!: PassSetup;
  state!: PassState;
  /** Rises when the commands are cleared, and with them every address that was taken from `commands` or `uploads`. */
  generation = 0;
  #arena: Block;
  #savedBins: Block | undefined;
  #binCount = 0;
  #isFirstFrame = true;

  constructor(heap: Heap, pool: TaskPool, cacheBytes: number) {
    this.heap = heap;
    this.pool = pool;
    this.uploads = new Uploads(heap, pool.kernels, cacheBytes);
    this.commands = new CommandList(heap, (module) => pool.share(module));
    this.regionMemory = new RecordMemory(heap);
    this.#arena = heap.allocate(ARENA_BYTES);
  }

  /** Whether to `flush` before further draw calls, so that memory stays bounded. */
  get full(): boolean {
    return this.commands.full || this.uploads.cache.full;
  }

  begin(setup: PassSetup): void {
    const { projection, lighting, output, region, background } = setup;
    const { samplesLog2 } = projection;
    this.setup = setup;
    this.state = {
      projection: projection.kind,
      output: output === 'distance' ? 'depth' : output,
      directionalLights: lighting.directional.length,
      lamps: lighting.lamps.length,
      shadows: lighting.shadowMap !== undefined,
      brief: this.#isFirstFrame && (region[2] << samplesLog2) * (region[3] << samplesLog2) <= BRIEF_SAMPLES,
    };
    writePassSetup(this.heap, setup);
    const format = { output, hasDepth: projection.kind !== 'flat', samplesLog2, translucent: background[3] < 1 };

    this.#set(Pass.binKernels, this.pool.share(binKernels(format)));
    this.#set(Pass.isFirstPass, 1);
    this.#set(Pass.targetTakesSamples, Number(output === 'color' && samplesLog2 === 0 && !format.translucent));
  }

  /** Draws the commands so far. */
  flush(): Promise<void> {
    return this.#draw(false);
  }

  /** Draws the remaining commands, and writes the region's pixels. */
  finish(): Promise<void> {
    return this.#draw(true);
  }

  /** Frees what the frame held, whether or not it was finished. */
  endFrame(): void {
    this.#clearCommands();
    this.#endRegion();
    this.uploads.cache.endFrame();
    this.#isFirstFrame = false;
  }

  async #draw(isLast: boolean): Promise<void> {
    const { batchCount } = this.commands;
    this.#set(Pass.batches, this.commands.writeBatches());
    const { words } = this.heap;
    let isWide =
      isLast &&
      words[Pass.isFirstPass >> 2] === 1 &&
      words[Pass.targetTakesSamples >> 2] === 1 &&
      this.commands.onlyCopies;
    let drawn = 0;
    do {
      const start = now();
      isWide &&= (await this.#fillBins(0, batchCount, WIDE_BIN_LOG2)) === batchCount;
      drawn = isWide ? batchCount : await this.#fillBins(drawn, batchCount, BIN_WIDTH_LOG2);
      const binned = now();
      await this.#drawBins(isLast && drawn === batchCount);
      this.milliseconds.vertex += binned - start;
      this.milliseconds.pixel += now() - binned;
    } while (drawn < batchCount);
    this.#clearCommands();
    if (isLast) this.#endRegion();
  }

  /** Returns the first batch that did not fit. */
  async #fillBins(first: number, end: number, binWidthLog2: number): Promise<number> {
    const { region, projection } = this.setup;
    const binsPerRow = Math.ceil((region[2] << projection.samplesLog2) / (1 << binWidthLog2));
    this.#binCount = binsPerRow * Math.ceil((region[3] << projection.samplesLog2) / BIN_HEIGHT);
    this.#set(Pass.binsPerRow, binsPerRow);
    this.#set(Pass.binWidthLog2, binWidthLog2);
    for (let limit = end; ; limit = first + 1) {
      this.heap.words.fill(0, Pass.binHeads >> 2, (Pass.binHeads >> 2) + this.#binCount);
      this.#set(Pass.arenaCursor, this.#arena.address);
      this.#set(Pass.arenaEnd, this.#arena.address + this.#arena.bytes);
      this.#set(Pass.firstBatch, first);
      this.#set(Pass.batchLimit, limit);
      this.#set(Pass.phase, Phase.geometry);
      await this.pool.run(limit - first, this.setup.signal);
      const reached = this.heap.words[Pass.batchLimit >> 2];
      if (reached > first || first === end) return reached;
      // Later batches may have taken the room. If the first does not fit even alone, it needs a larger arena.
      if (limit > first + 1) continue;
      const larger = this.heap.allocate(2 * this.#arena.bytes);
      this.heap.free(this.#arena);
      this.#arena = larger;
    }
  }

  async #drawBins(isLast: boolean): Promise<void> {
    if (!isLast) {
      this.#savedBins ??= this.heap.allocate(this.#binCount * savedBinBytes(this.state.projection !== 'flat'));
      this.#set(Pass.savedBins, this.#savedBins.address);
    }
    this.#set(Pass.isLastPass, Number(isLast));
    this.#set(Pass.phase, Phase.pixels);
    await this.pool.run(this.#binCount, this.setup.signal);
    this.#set(Pass.isFirstPass, 0);
  }

  #clearCommands(): void {
    this.commands.clear();
    this.uploads.cache.endPass();
    this.generation++;
  }

  #endRegion(): void {
    this.regionMemory.clear();
    if (this.#savedBins) this.heap.free(this.#savedBins);
    this.#savedBins = undefined;
  }

  #set(field: number, value: number): void {
    this.heap.words[field >> 2] = value;
  }
}
