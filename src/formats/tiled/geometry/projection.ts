import type { Vec2 } from '../../../math/vector.ts';
import { orthogonalLayout, type CellRange, type TileLayout } from '../../../scene/tile-layout.ts';
import { obliqueLayout } from '../../../scene/tile-layouts/oblique.ts';
import { staggeredBox, staggeredLayout } from '../../../scene/tile-layouts/staggered.ts';
import type { Grid } from '../read/grid.ts';
import type { TilesetData } from '../read/tileset.ts';
import { isometricProjection } from './isometric.ts';
import { cornersOf, flipY, rectAround, type Rect } from './rect.ts';

/** Where Tiled puts the cells and objects of a map. */
export interface Projection {
  /** The layout of a layer that has tiles of `tilesets` within `bounds`. */
  layout(bounds: CellRange, tilesets: readonly TilesetData[]): TileLayout;
  /** The whole pixels that some cells take up. */
  rectOf(range: CellRange): Rect;
  /** From an object's coordinates to pixels. Both have y down. */
  project(point: Vec2): Vec2;
}

export function projectionOf(grid: Grid): Projection {
  switch (grid.orientation) {
    case 'isometric':
      return isometricProjection(grid);
    case 'staggered':
    case 'hexagonal':
      return staggeredProjection(grid);
    case 'oblique':
      return skewedProjection(grid.cellSize, grid.skew, obliqueLayout({ skew: grid.skew, ...grid.order }));
    case 'orthogonal':
      return skewedProjection(grid.cellSize, [0, 0], orthogonalLayout(grid.order));
  }
}

function skewedProjection([width, height]: Vec2, [skewX, skewY]: Vec2, layout: TileLayout): Projection {
  const project = ([x, y]: Vec2): Vec2 => [x + (y * skewX) / height, y + (x * skewY) / width];
  return {
    layout: () => layout,
    project,
    rectOf({ firstColumn, lastColumn, firstRow, lastRow }) {
      const [x, y] = [firstColumn * width, firstRow * height];
      const unskewed = { x, y, width: (lastColumn + 1) * width - x, height: (lastRow + 1) * height - y };
      return rectAround(cornersOf(unskewed).map(project));
    },
  };
}

function staggeredProjection({ cellSize, stagger }: Grid): Projection {
  const layout = staggeredLayout(stagger);
  const [width, height] = staggeredBox(cellSize, stagger);
  // Next to the outermost cells are ones that are shifted the other way.
  const outer = (first: number, last: number): number[] => [first, Math.min(first + 1, last), last];
  return {
    layout: () => layout,
    project: (point) => point,
    rectOf: ({ firstColumn, lastColumn, firstRow, lastRow }) =>
      rectAround(
        outer(firstColumn, lastColumn).flatMap((column) =>
          outer(firstRow, lastRow).flatMap((row) => {
            const [x, bottom] = flipY(layout.corner(column, row, cellSize));
            return cornersOf({ x, y: bottom - height, width, height });
          }),
        ),
      ),
  };
}
