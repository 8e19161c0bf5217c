import type { LayoutView, TileLayout } from '../tile-layout.ts';
import { stepsOver } from './steps.ts';

/** Diamonds, drawn by screen row. Columns run down to the right, from the top tip of cell (0, 0) at the origin. */
export function isometricLayout(): TileLayout {
  return {
    orthogonal: false,
    corner: (column, row, [width, height]) => [((column - row - 1) * width) / 2, (-(column + row + 2) * height) / 2],
    rangeOver(area, cellSize) {
      const { across, down } = diagonalsOver({ area, cellSize });
      return {
        firstColumn: Math.ceil((down.first + across.first) / 2),
        lastColumn: Math.floor((down.last + across.last) / 2),
        firstRow: Math.ceil((down.first - across.last) / 2),
        lastRow: Math.floor((down.last - across.first) / 2),
      };
    },
    // A view is a diamond of cells, so most of the range around a wide and thin one is out of sight.
    *runs({ firstColumn, lastColumn, firstRow, lastRow }, view?: LayoutView) {
      const { across, down } = view ? diagonalsOver(view) : { across: ALL, down: ALL };
      const lastSum = Math.min(lastColumn + lastRow, down.last);
      for (let sum = Math.max(firstColumn + firstRow, down.first); sum <= lastSum; sum++) {
        const first = Math.max(firstColumn, sum - lastRow, Math.ceil((sum + across.first) / 2));
        const last = Math.min(lastColumn, sum - firstRow, Math.floor((sum + across.last) / 2));
        if (first <= last)
          yield { column: first, row: sum - first, columnStep: 1, rowStep: -1, count: last - first + 1 };
      }
    },
  };
}

const ALL = { first: -Infinity, last: Infinity };

/** The values of column − row and of column + row whose boxes overlap a view. */
const diagonalsOver = ({ area, cellSize: [width, height] }: LayoutView) => ({
  across: stepsOver(area.left + width / 2, area.right + width / 2, width / 2, width),
  down: stepsOver(-area.top, -area.bottom, height / 2, height),
});
