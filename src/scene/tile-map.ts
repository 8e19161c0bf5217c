import { checkInteger, checkPositive } from '../check.ts';
import { InputError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { CHUNK_SIDE, CHUNK_SIDE_LOG2 } from '../math/chunk-side.ts';
import type { Vec2 } from '../math/vector.ts';
import { nextIdentity } from './identity.ts';
import { orthogonalLayout, type CellRange, type TileLayout } from './tile-layout.ts';

/** Add these to a cell's tile number. The diagonal flip (x and y swapped) acts first, and the turns last. */
export const TileFlip = {
  horizontal: 0x8000_0000,
  vertical: 0x4000_0000,
  diagonal: 0x2000_0000,
  /** Clockwise about the tile's centre, for hexagonal maps. Both together turn it 180°. */
  turn120: 0x1000_0000,
  turn60: 0x0800_0000,
} as const;

/** The bits of a cell that hold the tile's number. */
export const TILE_NUMBER_MASK = 0x07ff_ffff;

/** A square of cells: the unit in which a map is stored, and which a renderer bakes into a chunk. */
export interface CellBlock {
  readonly identity: number;
  version: number;
  /** Counted in blocks. */
  readonly column: number;
  readonly row: number;
  readonly cells: Uint32Array;
}

export interface TileMapOptions {
  /** The key of a tileset. */
  readonly tileset: string;
  readonly columns: number;
  /** Default: as many as `cells` fills. */
  readonly rows?: number;
  /** Right, then down. 0 is empty, and n is the tileset's nth tile, plus any `TileFlip`s. Default: all empty. */
  readonly cells?: ArrayLike<number>;
  /** The column and row of the first cell, which may be negative. Default: 0, 0. */
  readonly origin?: Vec2;
  /** Default: the size of the tileset's tiles. */
  readonly cellSize?: Vec2;
  /** Default: rows of rectangles, with the top left corner of cell (0, 0) at the object's position. */
  readonly layout?: TileLayout;
}

/** A grid of cells. Empty blocks take no memory, so a sparse map may be very large. */
export class TileMap {
  readonly tileset: string;
  readonly columns: number;
  readonly rows: number;
  /** All of the map's cells. */
  readonly range: CellRange;
  readonly cellSize: Vec2 | undefined;
  readonly layout: TileLayout;
  /** @internal Every `TileFlip` that a cell has had. */
  flipsUsed = 0;
  readonly #blockRows = new Map<number, Map<number, CellBlock>>();

  constructor({ tileset, columns, rows, cells, origin = [0, 0], cellSize, layout }: TileMapOptions) {
    const { mapSide } = LIMITS;
    this.tileset = tileset;
    this.columns = checkInteger('columns', columns, 1, mapSide);
    this.rows = checkInteger('rows', rows ?? Math.max(1, Math.ceil((cells?.length ?? 0) / columns)), 1, mapSide);
    const [firstColumn, firstRow] = origin.map((start) => checkInteger('origin', start, -mapSide, mapSide));
    this.range = { firstColumn, firstRow, lastColumn: firstColumn + columns - 1, lastRow: firstRow + this.rows - 1 };
    this.cellSize = cellSize && [checkPositive('cellSize', cellSize[0]), checkPositive('cellSize', cellSize[1])];
    this.layout = layout ?? orthogonalLayout();
    if (!cells) return;
    if (cells.length !== columns * this.rows) {
      throw new InputError({
        place: 'cells',
        problem: `${cells.length} cells do not fill ${this.rows} rows of ${columns} columns`,
        fix: 'Give every cell, with 0 for an empty one',
      });
    }
    this.setCells(firstColumn, firstRow, columns, cells);
  }

  /** A cell's tile number and flips; 0 if it is empty or off the map. */
  get(column: number, row: number): number {
    return this.block(column >> CHUNK_SIDE_LOG2, row >> CHUNK_SIDE_LOG2)?.cells[placeInBlock(column, row)] ?? 0;
  }

  set(column: number, row: number, cell: number): void {
    this.setCells(column, row, 1, [cell]);
  }

  /** Replaces a rectangle of cells, `columns` wide, whose top left is at (column, row). */
  setCells(column: number, row: number, columns: number, cells: ArrayLike<number>): void {
    const { firstColumn, lastColumn, firstRow, lastRow } = this.range;
    const rows = checkInteger('cells', cells.length / checkInteger('columns', columns, 1, this.columns), 0, this.rows);
    checkInteger('column', column, firstColumn, lastColumn + 1 - columns);
    checkInteger('row', row, firstRow, lastRow + 1 - rows);
    for (let y = 0; y < rows; y++) {
      for (let x = 0; x < columns;) {
        const count = Math.min(columns - x, CHUNK_SIDE - ((column + x) & (CHUNK_SIDE - 1)));
        this.#setRun(column + x, row + y, cells, y * columns + x, count);
        x += count;
      }
    }
  }

  /** @internal Undefined where no cell of the block was ever filled. */
  block(blockColumn: number, blockRow: number): CellBlock | undefined {
    return this.#blockRows.get(blockRow)?.get(blockColumn);
  }

  /** @internal The blocks that overlap a range. It takes no longer than there are blocks, however large the range. */
  *blocksOver({ firstColumn, lastColumn, firstRow, lastRow }: CellRange): Generator<CellBlock, void> {
    for (const blocks of blocksBetween(this.#blockRows, firstRow, lastRow))
      yield* blocksBetween(blocks, firstColumn, lastColumn);
  }

  /** Copies cells that all lie in one row of one block. */
  #setRun(column: number, row: number, cells: ArrayLike<number>, from: number, count: number): void {
    let allBits = 0;
    for (let i = from; i < from + count; i++) {
      if (cells[i] >>> 0 !== cells[i]) checkInteger(`cells[${i}]`, cells[i], 0, 0xffff_ffff);
      allBits |= cells[i];
    }
    const [blockColumn, blockRow] = [column >> CHUNK_SIDE_LOG2, row >> CHUNK_SIDE_LOG2];
    let block = this.block(blockColumn, blockRow);
    if (!block) {
      if (allBits === 0) return;
      block = {
        identity: nextIdentity(),
        version: 0,
        column: blockColumn,
        row: blockRow,
        cells: new Uint32Array(CHUNK_SIDE * CHUNK_SIDE),
      };
      this.#blockRows.getOrInsertComputed(blockRow, () => new Map()).set(blockColumn, block);
    }
    for (let i = 0, at = placeInBlock(column, row); i < count; i++) block.cells[at + i] = cells[from + i];
    block.version++;
    this.flipsUsed |= allBits & ~TILE_NUMBER_MASK;
  }
}

/** The entries, keyed by a block's row or column, that overlap those cells. They come in order. */
function blocksBetween<T>(entries: Map<number, T>, firstCell: number, lastCell: number): T[] {
  const [first, last] = [firstCell >> CHUNK_SIDE_LOG2, lastCell >> CHUNK_SIDE_LOG2];
  const keys =
    last - first < entries.size
      ? Array.from({ length: last - first + 1 }, (_, i) => first + i)
      : [...entries.keys()].sort((a, b) => a - b);
  return keys.filter((key) => key >= first && key <= last && entries.has(key)).map((key) => entries.get(key)!);
}

export const rangeOfBlock = ({ column, row }: CellBlock): CellRange => ({
  firstColumn: column * CHUNK_SIDE,
  lastColumn: (column + 1) * CHUNK_SIDE - 1,
  firstRow: row * CHUNK_SIDE,
  lastRow: (row + 1) * CHUNK_SIDE - 1,
});

export const placeInBlock = (column: number, row: number): number =>
  ((row & (CHUNK_SIDE - 1)) << CHUNK_SIDE_LOG2) | (column & (CHUNK_SIDE - 1));
