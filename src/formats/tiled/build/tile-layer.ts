import type { InputError } from '../../../errors.ts';
import { LIMITS } from '../../../limits.ts';
import type { CellRange } from '../../../scene/tile-layout.ts';
import { TILE_NUMBER_MASK, TileFlip, TileMap } from '../../../scene/tile-map.ts';
import { Tileset, type Tile } from '../../../scene/tileset.ts';
import { rangeOf } from '../geometry/canvas.ts';
import { uniteRanges, type Chunk } from '../read/cells.ts';
import { isRead } from '../read/gid-table.ts';
import type { TileLayer } from '../read/layer.ts';
import type { BuildContext } from './context.ts';
import { picturesOf, place, sheetGrid, sizeOf, type Picture, type TilePictures } from './pictures.ts';

/** A larger sheet lends a layer only the tiles that it uses. */
const MOST_SPARE_TILES = 16_384;

/** A layer's tiles, numbered by gid. */
interface Palette {
  readonly tileset: Tileset;
  /** For tiles that move when they are flipped diagonally, the number of a copy that lies rightly then. */
  readonly diagonals: ReadonlyMap<number, number>;
}

/** Builds the tile layers of one map. Each gets only tiles of its own, since tiles of one size are drawn faster. */
export class TileLayerBuilder {
  readonly #context: BuildContext;
  readonly #palettes = new Map<string, Palette>();

  constructor(context: BuildContext) {
    this.#context = context;
  }

  build(layer: TileLayer): TileMap | undefined {
    if (!layer.bounds) return undefined;
    const { map, projection } = this.#context;
    const tilesets = [...new Set(layer.used.values().map((gid) => map.gids.find(gid).tileset))].filter(isRead);
    const gids = [...(this.#context.settings.inGame ? this.#withSpares(layer.used) : layer.used)].sort((a, b) => a - b);
    const key = `${this.#context.lookOf(layer).tinted} ${gids}`;
    const { tileset, diagonals } = this.#palettes.getOrInsertComputed(key, () => this.#palette(layer, gids));

    const range = layer.chunks.map(rangeOfChunk).reduce(uniteRanges, map.grid.infinite ? undefined : rangeOf(map))!;
    const tilemap = new TileMap({
      tileset: this.#context.tilesetKey(tileset),
      origin: [range.firstColumn, range.firstRow],
      columns: range.lastColumn - range.firstColumn + 1,
      rows: range.lastRow - range.firstRow + 1,
      cellSize: map.grid.cellSize,
      layout: projection.layout(layer.bounds, tilesets),
    });
    const renumber = (cell: number): number => {
      const copy = cell & TileFlip.diagonal && diagonals.get(cell & TILE_NUMBER_MASK);
      return copy ? (cell & ~TILE_NUMBER_MASK) | copy : cell;
    };
    for (const { column, row, columns, cells } of layer.chunks) {
      tilemap.setCells(column, row, columns, diagonals.size > 0 ? cells.map(renumber) : cells);
    }
    return tilemap;
  }

  /** Adds the other tiles of the sheets in use, for game logic to put in cells. */
  #withSpares(used: ReadonlySet<number>): Set<number> {
    const { gids } = this.#context.map;
    const firstGids = new Set(used.values().map((gid) => gid - gids.find(gid).id));
    const all = new Set(used);
    for (const firstGid of firstGids) {
      const { tileset } = gids.find(firstGid);
      if (!isRead(tileset) || !tileset.sheet?.size) continue;
      const [columns, rows] = sheetGrid(tileset);
      const count = columns * rows;
      if (count > MOST_SPARE_TILES || firstGid + count > LIMITS.tiledGid) continue;
      for (let id = 0; id < count && gids.find(firstGid + id).id === id; id++) {
        const tile = tileset.tiles.get(id);
        const onSheet = (frame: { id: number }): boolean => frame.id < count && !tileset.tiles.get(frame.id)?.image;
        if (!tile || [{ id }, ...tile.animation].every(onSheet)) all.add(firstGid + id);
      }
    }
    return all;
  }

  /** `gids` rise. Frames and copies are numbered after the last. */
  #palette(layer: TileLayer, gids: readonly number[]): Palette {
    const { map } = this.#context;
    const look = this.#context.lookOf(layer);
    const found = gids.map((gid) =>
      picturesOf(map.gids.find(gid), look, (...cause) => cellError(layer, gid, ...cause)),
    );
    const lastGid = gids.at(-1)!;
    if (lastGid > LIMITS.tiledGid) {
      throw cellError(
        layer,
        lastGid,
        `gid ${lastGid} is past the limit of ${LIMITS.tiledGid}`,
        'Give its tileset a lower "firstgid"',
      );
    }

    const tiles: (Tile | undefined)[] = [];
    tiles[lastGid - 1] = undefined;
    const toTile = ({ tileset, still, frames }: TilePictures, diagonal: boolean): Tile => {
      // Frames are stretched to the size of the tile that they animate.
      const box = tileset.fillsCell ? map.grid.cellSize : sizeOf(still);
      const placed = (picture: Picture): Tile => {
        const { size, centre } = place(picture, tileset, box, diagonal);
        const [across, up] = diagonal ? [size[1], size[0]] : size;
        return {
          texture: picture.texture,
          region: picture.region,
          size,
          offset: [centre[0] - across / 2, centre[1] - up / 2],
        };
      };
      if (frames.length === 0) return placed(still);
      const animation = frames.map((frame) => ({ tile: tiles.push(placed(frame)), milliseconds: frame.milliseconds }));
      return { ...placed(still), animation };
    };
    const diagonals = new Map<number, number>();
    gids.forEach((gid, i) => {
      tiles[gid - 1] = toTile(found[i], false);
      if (found[i].tileset.keepsAspect) diagonals.set(gid, tiles.push(toTile(found[i], true)));
    });
    return { tileset: new Tileset(tiles), diagonals };
  }
}

const rangeOfChunk = ({ column, row, columns, cells }: Chunk): CellRange | undefined => ({
  firstColumn: column,
  lastColumn: column + columns - 1,
  firstRow: row,
  lastRow: row + cells.length / columns - 1,
});

/** Names the first cell that holds a gid. */
function cellError(layer: TileLayer, gid: number, problem: string, fix: string): InputError {
  const holdsGid = (cell: number): boolean => (cell & TILE_NUMBER_MASK) === (gid & TILE_NUMBER_MASK);
  const { column, row, columns, cells } = layer.chunks.find((chunk) => chunk.cells.some(holdsGid))!;
  const at = cells.findIndex(holdsGid);
  const where = `layer "${layer.name}", column ${column + (at % columns)}, row ${row + Math.floor(at / columns)}`;
  return layer.fields.error(undefined, `in ${where}, ${problem}`, fix);
}
