import { LIMITS } from '../../../limits.ts';
import { roundUp } from '../../../math/scalar.ts';
import type { CellRange } from '../../../scene/tile-layout.ts';
import { TileFlip } from '../../../scene/tile-map.ts';
import { readGids } from './encodings.ts';
import type { Fields } from './fields.ts';

/** The bits of a gid that are not flips. */
export const GID_MASK = 0x0fff_ffff;
/** Tiled measures a layer in aligned squares of this many cells a side, whatever chunks the file has. */
const SQUARE = 16;

/** A rectangle of a layer. Its cells are gids with `TileFlip`s. */
export interface Chunk {
  readonly column: number;
  readonly row: number;
  readonly columns: number;
  readonly cells: Uint32Array;
}

export interface LayerCells {
  readonly chunks: readonly Chunk[];
  /** The gids that occur, without flips. */
  readonly used: ReadonlySet<number>;
  /** The aligned squares that hold a tile, if any does. */
  readonly bounds: CellRange | undefined;
}

/** Only hexagonal maps have turns, and there the diagonal's bit means one. */
export function flipsOf(gid: number, hexagonal: boolean): number {
  const { horizontal, vertical, diagonal, turn120, turn60 } = TileFlip;
  if (!hexagonal) return gid & (horizontal | vertical | diagonal);
  return (gid & (horizontal | vertical | turn120)) | (gid & diagonal ? turn60 : 0);
}

export const uniteRanges = (a: CellRange | undefined, b: CellRange | undefined): CellRange | undefined =>
  a && b
    ? {
        firstColumn: Math.min(a.firstColumn, b.firstColumn),
        lastColumn: Math.max(a.lastColumn, b.lastColumn),
        firstRow: Math.min(a.firstRow, b.firstRow),
        lastRow: Math.max(a.lastRow, b.lastRow),
      }
    : (a ?? b);

/** Reads the tile layers of one map, which share a limit. */
export class CellReader {
  readonly #map: Fields;
  readonly #hexagonal: boolean;
  #cellsLeft: number = LIMITS.tiledCells;

  constructor(map: Fields, hexagonal: boolean) {
    this.#map = map;
    this.#hexagonal = hexagonal;
  }

  read(layer: Fields): LayerCells {
    const format = layer.child('data') ?? layer;
    const parts = format.list('chunks');
    const [column, row] = positionOf(layer);
    const chunks = parts.map((part) => {
      const [x, y] = positionOf(part);
      return this.#readChunk(part, part, format, column + x, row + y);
    });
    // An empty layer of an infinite map has neither chunks nor data.
    if (parts.length === 0 && (format.has('data') || !this.#map.flag('infinite'))) {
      chunks.push(this.#readChunk(layer, format, format, column, row));
    }
    const used = new Set<number>();
    const bounds = chunks.map((chunk) => this.#survey(chunk, used)).reduce(uniteRanges, undefined);
    return { chunks: chunks.filter((chunk) => chunk.cells.length > 0), used, bounds };
  }

  #readChunk(sized: Fields, holder: Fields, format: Fields, column: number, row: number): Chunk {
    const [columns, rows] = ['width', 'height'].map((side) =>
      (sized.has(side) ? sized : this.#map).integer(side, 0, LIMITS.mapSide),
    );
    // Cells are stored in blocks, so a thin strip costs more than its count.
    this.#cellsLeft -= roundUp(columns, SQUARE) * roundUp(rows, SQUARE);
    if (this.#cellsLeft < 0) {
      const problem = `with these ${columns}×${rows}, the map's layers have more than ${LIMITS.tiledCells} cells`;
      throw sized.error(undefined, problem, 'Split the map into a world');
    }
    return { column, row, columns, cells: readGids(holder, format, columns * rows) };
  }

  /** In one pass: turns Tiled's flags into `TileFlip`s, notes the gids in `used`, and finds the bounds. */
  #survey({ column, row, columns, cells }: Chunk, used: Set<number>): CellRange | undefined {
    let [left, right, top, bottom] = [columns, -1, -1, -1];
    let previous = 0;
    for (let at = 0, y = 0; at < cells.length; y++) {
      for (let x = 0; x < columns; x++, at++) {
        const gid = cells[at] & GID_MASK;
        if (gid !== cells[at]) cells[at] = gid && gid | flipsOf(cells[at], this.#hexagonal);
        if (gid === 0) continue;
        if (gid !== previous) used.add((previous = gid));
        if (x < left) left = x;
        if (x > right) right = x;
        if (top < 0) top = y;
        bottom = y;
      }
    }
    if (top < 0) return undefined;
    return {
      firstColumn: (column + left) & -SQUARE,
      lastColumn: (column + right) | (SQUARE - 1),
      firstRow: (row + top) & -SQUARE,
      lastRow: (row + bottom) | (SQUARE - 1),
    };
  }
}

const positionOf = (part: Fields): number[] =>
  ['x', 'y'].map((axis) => part.integer(axis, -LIMITS.mapSide, LIMITS.mapSide, 0));
