import type { Area } from '../math/bounds.ts';
import type { Vec2 } from '../math/vector.ts';

/** A block of cells, with both ends included. It is empty when a first is past its last. */
export interface CellRange {
  readonly firstColumn: number;
  readonly lastColumn: number;
  readonly firstRow: number;
  readonly lastRow: number;
}

/**
 * Where a map's cells lie, in the map's own space (+y up), and the order that they are drawn in. Each cell has
 * a box of `cellSize`, and a tile's bottom left corner goes on that of the box.
 */
export interface TileLayout {
  /** True if cell (c, r) has its top left corner at (c · width, −r · height). Such maps are drawn in chunks. */
  readonly orthogonal: boolean;
  /** The bottom left corner of a cell's box. */
  corner(column: number, row: number, cellSize: Vec2): Vec2;
  /** A range that holds every cell whose box overlaps `area`. It need not lie within the map. */
  rangeOver(area: Area, cellSize: Vec2): CellRange;
  /** The cells of a range in drawing order, as straight runs. Those whose boxes miss `view` may be left out. */
  runs(range: CellRange, view?: LayoutView): Iterable<CellRun>;
}

export interface LayoutView {
  readonly area: Area;
  readonly cellSize: Vec2;
}

/** `count` cells from (column, row), each a step on from the last. */
export interface CellRun {
  readonly column: number;
  readonly row: number;
  readonly columnStep: number;
  readonly rowStep: number;
  readonly count: number;
}

/** Rows of rectangular cells. By default they are drawn rightwards, from the top row down. */
export function orthogonalLayout({ leftwards = false, upwards = false } = {}): TileLayout {
  return {
    orthogonal: true,
    corner: (column, row, [width, height]) => [column * width, -(row + 1) * height],
    // Rounding each edge outwards holds for any viewport, and at negative coordinates.
    rangeOver: ({ left, right, top, bottom }, [width, height]) => ({
      firstColumn: Math.floor(left / width),
      lastColumn: Math.ceil(right / width) - 1,
      firstRow: Math.floor(-top / height),
      lastRow: Math.ceil(-bottom / height) - 1,
    }),
    *runs({ firstColumn, lastColumn, firstRow, lastRow }) {
      for (let i = 0; i <= lastRow - firstRow; i++) {
        yield {
          column: leftwards ? lastColumn : firstColumn,
          row: upwards ? lastRow - i : firstRow + i,
          columnStep: leftwards ? -1 : 1,
          rowStep: 0,
          count: lastColumn - firstColumn + 1,
        };
      }
    },
  };
}
