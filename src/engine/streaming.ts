import { checkPositive, checkRange } from '../check.ts';
import { InputError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { Area } from '../math/bounds.ts';
import { GameObject } from '../scene/game-object.ts';
import type { SceneStream } from '../scene/scene.ts';

/** What a chunk holds while it is in memory. */
export interface LoadedChunk {
  readonly object: GameObject;
  /** The memory that it holds. Default: an estimate from its objects and cells. */
  readonly bytes?: number;
  /** Called when the chunk is dropped, to delete the resources that only it uses. */
  unload?(): void;
}

/** Undefined is an empty chunk. */
export type ChunkContent = GameObject | LoadedChunk | undefined;

/** A part of a world. */
export interface Chunk {
  /** Tells it from the stream's other chunks. */
  readonly key: string | number;
  /** Covers all that it draws, in world units. */
  readonly area: Area;
  /** Must give the same content every time. */
  load(): ChunkContent | Promise<ChunkContent>;
}

/** A list of chunks, or a function that lists those near an area. Either way they are drawn in the order given. */
export type ChunkSource = readonly Chunk[] | ((area: Area) => Iterable<Chunk>);

export interface ChunkStreamOptions {
  /** The group that the chunks in view become children of. */
  readonly parent: GameObject;
  readonly chunks: ChunkSource;
  /** Bytes of chunks to keep. Only those in view may exceed it. Default: 32 MiB. */
  readonly budget?: number;
  /** How far around the view to load ahead, as a share of the view's size. Default: 0.5. */
  readonly lookAhead?: number;
  /** How far beyond that a chunk stays in memory, in lengths of the view's longer side. It may be Infinity. Default: 2. */
  readonly keepWithin?: number;
}

interface Resident extends LoadedChunk {
  readonly area: Area;
  readonly bytes: number;
}

/** Loads that a frame waits for at once. */
const PARALLEL_LOADS = 8;
/** Loads ahead of the camera at once. Few, so that they spread over frames. */
const PARALLEL_LOADS_AHEAD = 2;
const BYTES_PER_OBJECT = 600;

/**
 * Loads chunks as a 2D camera nears them, and drops those far behind it or, when over budget, longest out of sight.
 * Only the chunks in view are in the scene, so what else happens to be loaded never changes a picture.
 */
export class ChunkStream implements SceneStream {
  readonly #parent: GameObject;
  readonly #source: ChunkSource;
  readonly #budget: number;
  readonly #lookAhead: number;
  readonly #keepWithin: number;
  /** The one that was wanted longest ago comes first. */
  #resident = new Map<Chunk['key'], Resident>();
  #loading = new Map<Chunk['key'], Promise<Resident>>();
  #inView = new Set<Chunk['key']>();
  #shown: readonly Resident[] = [];
  #bytes = 0;
  #moving = false;

  constructor({ parent, chunks, budget = 32 << 20, lookAhead = 0.5, keepWithin = 2 }: ChunkStreamOptions) {
    this.#parent = parent;
    this.#source = chunks;
    this.#budget = checkPositive('budget', budget);
    this.#lookAhead = checkRange('lookAhead', lookAhead, 0, 16);
    this.#keepWithin = keepWithin === Infinity ? keepWithin : checkRange('keepWithin', keepWithin, 0, Number.MAX_VALUE);
  }

  /** The memory that the loaded chunks hold. */
  get bytes(): number {
    return this.#bytes;
  }

  /** How many chunks are in memory. */
  get loaded(): number {
    return this.#resident.size;
  }

  async prepare(view: Area): Promise<void> {
    const chunks = this.#chunksIn(view);
    if (chunks.length > LIMITS.chunksInView) throw tooMuchInView(`${LIMITS.chunksInView} chunks`);
    this.#inView = new Set(chunks.map((chunk) => chunk.key));

    const residents: Resident[] = [];
    const queue = chunks.entries();
    const loadInTurn = async (): Promise<void> => {
      for (const [i, chunk] of queue) {
        residents[i] = this.#touch(chunk) ?? (await this.#load(chunk));
        if (this.#bytes > Math.max(this.#budget, LIMITS.chunkBytesInView)) {
          throw tooMuchInView(`${LIMITS.chunkBytesInView} bytes of chunks`);
        }
      }
    };
    await Promise.all(Array.from({ length: Math.min(PARALLEL_LOADS, chunks.length) }, loadInTurn));
    this.#show(residents);
    this.#dropFarFrom(view);
    this.#keepToBudget();

    // A single picture has no use for what lies around it.
    if (this.#moving) this.#loadAhead(view);
    this.#moving = true;
  }

  /** Stops one past the limit, since a view may take in millions. */
  #chunksIn(area: Area): Chunk[] {
    const candidates = typeof this.#source === 'function' ? this.#source(area) : this.#source;
    return Iterator.from(candidates)
      .filter((chunk) => overlap(chunk.area, area))
      .take(LIMITS.chunksInView + 1)
      .toArray();
  }

  /** Marks a chunk as wanted now, and returns it if it is in memory. */
  #touch({ key }: Chunk): Resident | undefined {
    const resident = this.#resident.get(key);
    if (resident && this.#resident.delete(key)) this.#resident.set(key, resident);
    return resident;
  }

  #load(chunk: Chunk): Promise<Resident> {
    return this.#loading.getOrInsertComputed(chunk.key, async () => {
      try {
        const resident = toResident(chunk.area, await Promise.try(() => chunk.load()));
        this.#resident.set(chunk.key, resident);
        this.#bytes += resident.bytes;
        this.#keepToBudget();
        return resident;
      } finally {
        this.#loading.delete(chunk.key);
      }
    });
  }

  #loadAhead(view: Area): void {
    const reachX = (view.right - view.left) * this.#lookAhead;
    const reachY = (view.top - view.bottom) * this.#lookAhead;
    const near = this.#chunksIn(grow(view, reachX, reachY));
    const missing = near.filter((chunk) => !this.#touch(chunk) && !this.#loading.has(chunk.key));
    // Were they not to fit, the near chunks would push each other out for ever.
    if ((near.length * this.#bytes) / Math.max(1, this.loaded) > this.#budget) return;
    missing.sort((a, b) => gap(a.area, view) - gap(b.area, view));
    for (const chunk of missing.slice(0, Math.max(0, PARALLEL_LOADS_AHEAD - this.#loading.size))) {
      // A failure is reported by the first frame that shows the chunk, which tries again.
      this.#load(chunk).catch(() => {});
    }
  }

  #show(residents: readonly Resident[]): void {
    if (residents.length === this.#shown.length && residents.every((one, i) => one === this.#shown[i])) return;
    for (const { object } of this.#shown) object.remove();
    for (const { object } of residents) this.#parent.add(object);
    this.#shown = residents;
  }

  #keepToBudget(): void {
    for (const [key, resident] of this.#resident) {
      if (this.#bytes <= this.#budget) return;
      if (!this.#inView.has(key)) this.#drop(key, resident);
    }
  }

  #dropFarFrom(view: Area): void {
    const reach = (this.#lookAhead + this.#keepWithin) * Math.max(view.right - view.left, view.top - view.bottom);
    for (const [key, resident] of this.#resident) if (gap(resident.area, view) > reach) this.#drop(key, resident);
    // A Map's outgrown tables link to each other, and so keep deleted chunks until a full collection. Copies do not.
    [this.#resident, this.#loading] = [new Map(this.#resident), new Map(this.#loading)];
  }

  #drop(key: Chunk['key'], resident: Resident): void {
    this.#resident.delete(key);
    this.#bytes -= resident.bytes;
    resident.object.remove();
    resident.unload?.();
  }
}

export const grow = ({ left, bottom, right, top }: Area, x: number, y: number): Area => ({
  left: left - x,
  bottom: bottom - y,
  right: right + x,
  top: top + y,
});

/** Negative where the areas overlap. */
const gap = (a: Area, b: Area): number =>
  Math.max(a.left - b.right, b.left - a.right, a.bottom - b.top, b.bottom - a.top);

const overlap = (a: Area, b: Area): boolean => gap(a, b) < 0;

function toResident(area: Area, content: ChunkContent = new GameObject()): Resident {
  const chunk: LoadedChunk = content instanceof GameObject ? { object: content } : content;
  if (!(chunk?.object instanceof GameObject)) {
    const fix = 'Return a GameObject, { object, bytes, unload }, or nothing for an empty chunk';
    throw new InputError({ place: 'load', problem: 'a chunk is not a game object', fix });
  }
  const bytes = checkRange('bytes', chunk.bytes ?? estimateBytes(chunk.object), 0, Number.MAX_SAFE_INTEGER);
  return { area, object: chunk.object, bytes: Math.max(bytes, BYTES_PER_OBJECT), unload: () => chunk.unload?.() };
}

const estimateBytes = (root: GameObject): number =>
  root
    .walk()
    .reduce((sum, { tilemap }) => sum + BYTES_PER_OBJECT + (tilemap ? 4 * tilemap.columns * tilemap.rows : 0), 0);

function tooMuchInView(limit: string): InputError {
  const fix = 'Zoom in, or draw the picture in regions';
  return new InputError({ place: 'camera', problem: `the view takes in more than ${limit}`, fix });
}
