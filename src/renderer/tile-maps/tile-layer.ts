import type { Placed } from '../../culling/visible-objects.ts';
import { InputError } from '../../errors.ts';
import type { Vec2 } from '../../math/vector.ts';
import type { CellRange, LayoutView } from '../../scene/tile-layout.ts';
import { TILE_NUMBER_MASK, type TileMap } from '../../scene/tile-map.ts';
import { frameAt, type Tile, type Tileset } from '../../scene/tileset.ts';

/** A tile map, as it is about to be drawn. */
export interface TileLayer {
  readonly placed: Placed;
  readonly map: TileMap;
  readonly tileset: Tileset;
  readonly cellSize: Vec2;
  /** The cells that may show. */
  range: CellRange;
  view: LayoutView | undefined;
  /** Whether each tile must go through the vertex kernels. */
  readonly asMeshes: boolean;
}

/** The number of the tile that a cell, which is not empty, shows at a time. */
export function tileNumberOf({ map, tileset }: TileLayer, cell: number, time: number): number {
  const number = cell & TILE_NUMBER_MASK;
  const tile: Tile | undefined = tileset.tiles[number - 1];
  if (!tile) throw new InputError({ place: 'cells', problem: `the tileset "${map.tileset}" has no tile ${number}` });
  return tile.animation?.length ? frameAt(tile.animation, time) : number;
}
