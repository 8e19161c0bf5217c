// Camera-based tile culling: from the part of a map's plane that shows, the first and last row and column to draw.
import { areaAround, type Area } from '../math/bounds.ts';
import type { Vec2 } from '../math/vector.ts';
import type { CellRange } from '../scene/tile-layout.ts';
import { TileFlip, type TileMap } from '../scene/tile-map.ts';
import type { Tileset } from '../scene/tileset.ts';

export const cellCount = ({ firstColumn, lastColumn, firstRow, lastRow }: CellRange): number =>
  Math.max(0, lastColumn - firstColumn + 1) * Math.max(0, lastRow - firstRow + 1);

export const commonRange = (a: CellRange, b: CellRange): CellRange => ({
  firstColumn: Math.max(a.firstColumn, b.firstColumn),
  lastColumn: Math.min(a.lastColumn, b.lastColumn),
  firstRow: Math.max(a.firstRow, b.firstRow),
  lastRow: Math.min(a.lastRow, b.lastRow),
});

/** How far a map's tiles can reach past each side of their cells' boxes. */
export function overhangOf({ flipsUsed }: TileMap, { largest, offsets }: Tileset, [cellWidth, cellHeight]: Vec2): Area {
  const [width, height] = flipsUsed & TileFlip.diagonal ? [Math.max(...largest), Math.max(...largest)] : largest;
  const turned = flipsUsed & (TileFlip.turn60 | TileFlip.turn120) ? (width + height) / 2 : 0;
  return {
    left: Math.max(0, turned - offsets.left),
    bottom: Math.max(0, turned - offsets.bottom),
    right: Math.max(0, turned + offsets.right + width - cellWidth),
    top: Math.max(0, turned + offsets.top + height - cellHeight),
  };
}

/** The area that a cell's box must overlap for its tile to show in `view`. */
export const reachOf = (view: Area, overhang: Area): Area => ({
  left: view.left - overhang.right,
  right: view.right + overhang.left,
  bottom: view.bottom - overhang.top,
  top: view.top + overhang.bottom,
});

/** Around everything that a map can draw. */
export function areaOfMap({ range, layout }: TileMap, cellSize: Vec2, overhang: Area): Area {
  // Going further each way allows for staggered rows and columns.
  const corners = [range.firstColumn - 2, range.lastColumn + 2].flatMap((column) =>
    [range.firstRow - 2, range.lastRow + 2].map((row) => layout.corner(column, row, cellSize)),
  );
  const { left, right, bottom, top } = areaAround(corners);
  return {
    left: left - overhang.left,
    right: right + cellSize[0] + overhang.right,
    bottom: bottom - overhang.bottom,
    top: top + cellSize[1] + overhang.top,
  };
}
