import type { Vec2 } from '../../math/vector.ts';
import type { TileLayout } from '../tile-layout.ts';
import { stepsOver } from './steps.ts';

export interface StaggerOptions {
  /** `y` shifts every other row to the right, and `x` every other column down. Default: `y`. */
  readonly axis?: 'x' | 'y';
  /** Which rows or columns are shifted. Default: `odd`. */
  readonly shifted?: 'odd' | 'even';
  /** The length of a hexagon's two sides that lie along the axis. Default: 0, which makes diamonds. */
  readonly side?: number;
}

/** Interlocking hexagons or diamonds, drawn by screen row. Steps are whole units, so odd sizes round down. */
export function staggeredLayout({ axis = 'y', shifted = 'odd', side = 0 }: StaggerOptions = {}): TileLayout {
  const shiftedParity = shifted === 'odd' ? 1 : 0;
  const shiftOf = (index: number): number => ((index & 1) === shiftedParity ? 1 : 0);
  return axis === 'y' ? shiftedRows(shiftOf, side) : shiftedColumns(shiftOf, side);
}

/** How far a cell's tip reaches past its sides. */
const tipOf = (length: number, side: number): number => Math.trunc((length - side) / 2);

/** The box that the steps leave a cell, which is its size if that is even. */
export const staggeredBox = ([width, height]: Vec2, { axis = 'y', side = 0 }: StaggerOptions): Vec2 =>
  axis === 'y' ? [width & ~1, 2 * tipOf(height, side) + side] : [2 * tipOf(width, side) + side, height & ~1];

function shiftedRows(shiftOf: (row: number) => number, side: number): TileLayout {
  return {
    orthogonal: false,
    corner(column, row, [width, height]) {
      const tip = tipOf(height, side);
      return [(2 * column + shiftOf(row)) * (width >> 1), -(row + 1) * (tip + side) - tip];
    },
    rangeOver({ left, right, top, bottom }, [width, height]) {
      const [half, tip] = [width >> 1, tipOf(height, side)];
      const boxTop = 2 * tip + side - height;
      const columns = stepsOver(left, right, 2 * half, width + half);
      const rows = stepsOver(-top - boxTop, -bottom - boxTop, tip + side, height);
      return { firstColumn: columns.first, lastColumn: columns.last, firstRow: rows.first, lastRow: rows.last };
    },
    *runs({ firstColumn, lastColumn, firstRow, lastRow }) {
      for (let row = firstRow; row <= lastRow; row++) {
        yield { column: firstColumn, row, columnStep: 1, rowStep: 0, count: lastColumn - firstColumn + 1 };
      }
    },
  };
}

function shiftedColumns(shiftOf: (column: number) => number, side: number): TileLayout {
  return {
    orthogonal: false,
    corner: (column, row, [width, height]) => [
      column * (tipOf(width, side) + side),
      -(2 * row + 2 + shiftOf(column)) * (height >> 1),
    ],
    rangeOver({ left, right, top, bottom }, [width, height]) {
      const half = height >> 1;
      const boxTop = 2 * half - height;
      const columns = stepsOver(left, right, tipOf(width, side) + side, width);
      const rows = stepsOver(-top - boxTop, -bottom - boxTop, 2 * half, height + half);
      return { firstColumn: columns.first, lastColumn: columns.last, firstRow: rows.first, lastRow: rows.last };
    },
    // A row of the map is two rows on screen: its raised columns, then its lowered ones.
    *runs({ firstColumn, lastColumn, firstRow, lastRow }) {
      const starts = [firstColumn + shiftOf(firstColumn), firstColumn + 1 - shiftOf(firstColumn)];
      for (let row = firstRow; row <= lastRow; row++) {
        for (const column of starts) {
          if (column <= lastColumn)
            yield { column, row, columnStep: 2, rowStep: 0, count: ((lastColumn - column) >> 1) + 1 };
        }
      }
    },
  };
}
