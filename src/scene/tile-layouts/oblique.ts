import type { Vec2 } from '../../math/vector.ts';
import { orthogonalLayout, type TileLayout } from '../tile-layout.ts';

export interface ObliqueOptions {
  /** How far each row lies to the right of the last, and each column below the last. */
  readonly skew: Vec2;
  readonly leftwards?: boolean;
  readonly upwards?: boolean;
}

/** Parallelograms, drawn by row. The cells' places are skewed, and their pictures are not. */
export function obliqueLayout({ skew: [skewX, skewY], ...order }: ObliqueOptions): TileLayout {
  return {
    orthogonal: false,
    corner: (column, row, [width, height]) => [
      column * width + (row + 1) * skewX,
      -(row + 1) * height - column * skewY,
    ],
    rangeOver({ left, right, top, bottom }, [width, height]) {
      const determinant = width * height - skewX * skewY;
      if (determinant === 0)
        return { firstColumn: -Infinity, lastColumn: Infinity, firstRow: -Infinity, lastRow: Infinity };
      // A box overlaps the area if its corner is in this larger one, with y down. Unskew that one's corners.
      const corners = [left - width, right].flatMap((x) => [-top, height - bottom].map((y) => [x, y]));
      const columns = corners.map(([x, y]) => (x * height - y * skewX) / determinant);
      const rows = corners.map(([x, y]) => (y * width - x * skewY) / determinant - 1);
      return {
        firstColumn: Math.ceil(Math.min(...columns)),
        lastColumn: Math.floor(Math.max(...columns)),
        firstRow: Math.ceil(Math.min(...rows)),
        lastRow: Math.floor(Math.max(...rows)),
      };
    },
    runs: orthogonalLayout(order).runs,
  };
}
