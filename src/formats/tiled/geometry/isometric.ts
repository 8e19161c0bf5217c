import type { Area } from '../../../math/bounds.ts';
import { vector, type Vec2 } from '../../../math/vector.ts';
import type { CellRange, TileLayout } from '../../../scene/tile-layout.ts';
import { isometricLayout } from '../../../scene/tile-layouts/isometric.ts';
import type { Grid } from '../read/grid.ts';
import type { TilesetData } from '../read/tileset.ts';
import type { Rect } from './rect.ts';

const half = (value: number): number => Math.trunc(value / 2);

export function isometricProjection({ cellSize, rows }: Grid) {
  const [width, height] = cellSize;
  /** The top tip of cell (0, 0). */
  const tipX = half(rows * width);

  function rectOf({ firstColumn, lastColumn, firstRow, lastRow }: CellRange): Rect {
    const diagonal = lastColumn - firstColumn + lastRow - firstRow + 2;
    return {
      x: half((firstColumn - lastRow - 1) * width) + tipX,
      y: half((firstColumn + firstRow) * height),
      width: half(diagonal * width),
      height: half(diagonal * height),
    };
  }

  /**
   * Tiled walks a layer from the cell nearest its top left, stepping by half a cell rounded down. With an odd size
   * that leaves even and odd screen rows up to a pixel off their true place, depending on where the walk began.
   */
  function rowShifts(start: Vec2): Vec2[] {
    const [across, down] = [(start[0] - tipX) / width, start[1] / height];
    const [column, row] = [Math.floor(down + across), Math.floor(down - across)];
    const [left, bottom] = [((column - row) * width) / 2 + tipX - half(width), ((column + row + 2) * height) / 2];
    const stepError = bottom - start[1] > half(height) ? height / 2 - half(height) : 0;
    const shiftY = (trueY: number): number => trueY - Math.round(trueY + stepError);
    // The walk zigzags between this cell's x and its neighbour's on the side that holds the start.
    const side = start[0] - left < half(width) ? -1 : 1;
    const trueLeft = ((column - row - 1) * width) / 2;
    const own: Vec2 = [Math.trunc(left) - trueLeft, shiftY(bottom)];
    const other: Vec2 = [
      Math.trunc(left + side * half(width)) - trueLeft - (side * width) / 2,
      shiftY(bottom + height / 2),
    ];
    return (column + row) & 1 ? [other, own] : [own, other];
  }

  return {
    rectOf,
    // In this order the sums round as Tiled's do, which decides where an object half-way between pixels lands.
    project: ([x, y]: Vec2): Vec2 => [
      ((x / height - y / height) * width) / 2 + tipX,
      ((x / height + y / height) * height) / 2,
    ],
    layout(bounds: CellRange, tilesets: readonly TilesetData[]): TileLayout {
      const most = (measure: (tileset: TilesetData) => number): number =>
        tilesets.reduce((largest, tileset) => Math.max(largest, measure(tileset)), 0);
      const reachRight = most(({ tileSize }) => Math.max(...tileSize)) + most(({ offset }) => offset[0]);
      const { x, y } = rectOf(bounds);
      return shifted(rowShifts([x - Math.max(0, reachRight - width), y - most(({ offset }) => offset[1])]));
    },
  };
}

/** The isometric layout, with even and odd screen rows each moved by their own amount. */
function shifted(shifts: readonly Vec2[]): TileLayout {
  const layout = isometricLayout();
  const [even, odd] = shifts;
  const unshift = ({ left, bottom, right, top }: Area): Area => ({
    left: left - Math.max(even[0], odd[0]),
    bottom: bottom - Math.max(even[1], odd[1]),
    right: right - Math.min(even[0], odd[0]),
    top: top - Math.min(even[1], odd[1]),
  });
  return {
    orthogonal: false,
    corner: (column, row, cellSize) => vector.add(layout.corner(column, row, cellSize), shifts[(column + row) & 1]),
    rangeOver: (area, cellSize) => layout.rangeOver(unshift(area), cellSize),
    runs: (range, view) => layout.runs(range, view && { ...view, area: unshift(view.area) }),
  };
}
