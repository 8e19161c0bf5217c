import type { Vec2 } from '../../../math/vector.ts';
import type { CellRange } from '../../../scene/tile-layout.ts';
import { uniteRanges } from '../read/cells.ts';
import { allLayers, totalOffset } from '../read/layer.ts';
import type { MapData } from '../read/map.ts';
import { projectionOf } from './projection.ts';
import { cornersOf, rectAround, type Rect } from './rect.ts';

/** The cells of a finite map, or those around the tiles of an infinite one. */
export function rangeOf({ grid, layers }: MapData): CellRange {
  const block = (columns: number, rows: number): CellRange => ({
    firstColumn: 0,
    lastColumn: columns - 1,
    firstRow: 0,
    lastRow: rows - 1,
  });
  if (!grid.infinite) return block(grid.columns, grid.rows);
  const bounds = allLayers(layers).map((layer) => (layer.type === 'tilelayer' ? layer.bounds : undefined));
  return bounds.reduce(uniteRanges, undefined) ?? block(1, 1);
}

/** What a map takes up in a world. */
export const gridRect = (map: MapData): Rect => projectionOf(map.grid).rectOf(rangeOf(map));

/**
 * What tmxrasterizer shows of a map: its grid and image layers, and room for its tile layers' offsets. Hidden layers
 * count, and objects do not. The pictures must have been loaded.
 */
export function canvasOf(map: MapData): Rect {
  const grid = gridRect(map);
  const points = cornersOf(grid);
  const offsets: Vec2[] = [[0, 0]];
  for (const layer of allLayers(map.layers)) {
    if (layer.type === 'tilelayer') offsets.push(totalOffset(layer));
    if (layer.type !== 'imagelayer') continue;
    const [left, top] = totalOffset(layer);
    const [repeatsX, repeatsY] = layer.repeat;
    const [width, height] = layer.image?.size ?? [0, 0];
    for (const [x, y] of cornersOf({ x: left, y: top, width, height })) {
      points.push([repeatsX ? grid.x : x, repeatsY ? grid.y : y]);
    }
  }
  const [content, margins] = [rectAround(points), rectAround(offsets)];
  return {
    x: content.x + margins.x,
    y: content.y + margins.y,
    width: content.width + margins.width,
    height: content.height + margins.height,
  };
}
