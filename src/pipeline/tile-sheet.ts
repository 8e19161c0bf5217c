import { roundUp } from '../math/scalar.ts';
import type { Filter } from '../shaders/sampling-modes.ts';
import { recordLayout } from '../simd/memory.ts';
import type { Heap } from './heap.ts';
import { TexelLayout, type TextureView, type TextureWriter } from './texture-upload.ts';
import type { Allocate } from './upload-cache.ts';

/** A chunk's texel coordinates must fit in 15 bits, with room to spare. */
export const MAX_CHUNK_TILE_SIDE = 512;

/** What the tiles of a sheet have in common. */
export interface TileFormat {
  readonly width: number;
  readonly height: number;
  readonly filter: Filter;
}

/** What lies just before a tile's texels. */
export const TileHeader = recordLayout({ hull: 64, alphas: 64 });

let lastSheet = 0;

/** The tiles of one tileset that chunks have needed so far, each apart from the others and with its flips baked in. */
export class TileSheet {
  /** Differs for each sheet ever made, so a chunk can tell whether its addresses still hold. */
  readonly generation = ++lastSheet;
  /** A texture record that fits every tile. Its own texels are the blank tile, which empty cells point at. */
  readonly record: number;
  readonly blank: number;
  readonly #heap: Heap;
  readonly #writer: TextureWriter;
  readonly #allocate: Allocate;
  readonly #layout: TexelLayout;
  readonly #byCell = new Map<number, number>();

  constructor({ width, height, filter }: TileFormat, heap: Heap, writer: TextureWriter, allocate: Allocate) {
    this.#heap = heap;
    this.#writer = writer;
    this.#allocate = allocate;
    this.#layout = new TexelLayout(width, height, filter);
    this.blank = this.#allocateTile();
    heap.words.fill(0, this.blank >>> 2, (this.blank + this.#layout.bytes) >>> 2);
    this.record = writer.writeRecord(this.#layout, this.blank, allocate);
  }

  /** The texels that were added under a cell's value. */
  find(cell: number): number | undefined {
    return this.#byCell.get(cell | 0);
  }

  add(cell: number, view: TextureView, flips: number): number {
    const texels = this.#allocateTile();
    const header = texels - TileHeader.bytes;
    this.#heap.words[(header + TileHeader.alphas) >>> 2] = this.#writer.writeTexels(view, flips, this.#layout, texels);
    this.#writer.writeHull(this.#layout, texels, header + TileHeader.hull);
    this.#byCell.set(cell | 0, texels);
    return texels;
  }

  isOpaque(texels: number): boolean {
    return texels !== this.blank && this.#heap.words[(texels - TileHeader.bytes + TileHeader.alphas) >>> 2] === 0;
  }

  #allocateTile(): number {
    return this.#allocate(TileHeader.bytes + roundUp(this.#layout.bytes, 64)) + TileHeader.bytes;
  }
}
