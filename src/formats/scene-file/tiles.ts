import { InputError } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import type { ResourceRepository } from '../../scene/resources.ts';
import { TILE_NUMBER_MASK, TileFlip, TileMap } from '../../scene/tile-map.ts';
import { Tileset } from '../../scene/tileset.ts';
import type { JsonPath } from '../json.ts';
import type { Locator } from './locator.ts';
import type { TileMapData, TilesetData } from './resource-schemas.ts';

const FLIPS = { h: TileFlip.horizontal, v: TileFlip.vertical, d: TileFlip.diagonal };

export function addTilesets(
  tilesets: Record<string, TilesetData>,
  resources: ResourceRepository,
  locator: Locator,
): void {
  let tileCount = 0;
  for (const [key, data] of Object.entries(tilesets)) {
    const path = ['tilesets', key];
    locator.within(path, () => {
      tileCount += mostTiles(data, resources);
      if (tileCount > LIMITS.sceneTiles) {
        throw new InputError({ problem: `with this one, the tilesets pass the limit of ${LIMITS.sceneTiles} tiles` });
      }
      resources.tilesets.set(key, buildTileset(data, resources, locator, path));
    });
  }
}

function mostTiles(data: TilesetData, { textures }: ResourceRepository): number {
  if ('tiles' in data) return data.tiles.length;
  const { width, height } = textures.get(data.texture).image;
  return (width * height) / Math.max(1, data.tileSize[0] * data.tileSize[1]);
}

function buildTileset(data: TilesetData, { textures }: ResourceRepository, locator: Locator, path: JsonPath): Tileset {
  if ('tiles' in data) {
    const tiles = data.tiles.map((tile, i) => {
      const texture = locator.within([...path, 'tiles', i], () => textures.get(tile.texture));
      return { ...tile, texture, region: tile.region ?? ([0, 0, texture.image.width, texture.image.height] as const) };
    });
    return new Tileset(tiles);
  }
  const atlas = Tileset.fromAtlas(textures.get(data.texture), data);
  const { offset, animations } = data;
  if (!offset && !animations) return atlas;
  for (const [key, frames] of Object.entries(animations ?? {})) {
    checkTile(`animations.${key}`, /^[1-9]\d*$/.test(key) ? Number(key) : key, atlas);
    frames.forEach(({ tile }, i) => checkTile(`animations.${key}[${i}].tile`, tile, atlas));
  }
  return new Tileset(atlas.tiles.map((tile, i) => ({ ...tile!, offset, animation: animations?.[i + 1] })));
}

function checkTile(place: string, tile: number | string, { tiles }: Tileset): void {
  if (typeof tile === 'number' && tile <= tiles.length) return;
  throw new InputError({
    place,
    problem: `there is no tile ${tile}`,
    fix: `The tileset has tiles 1 to ${tiles.length}`,
  });
}

/** Its errors name places within `data`. */
export function buildTileMap(data: TileMapData, { tilesets }: ResourceRepository): TileMap {
  const tileset = tilesets.get(data.tileset);
  const firstRow = data.cells?.[0];
  const columns = data.columns ?? (Array.isArray(firstRow) ? firstRow.length : undefined);
  if (columns === undefined) {
    throw new InputError({
      place: 'columns',
      problem: 'this key is missing',
      fix: 'Give it, or a list of cells for each row',
    });
  }
  const cells = Array.isArray(firstRow)
    ? joinRows(data.cells!, columns, tileset)
    : data.cells && readCells(data.cells, 'cells', tileset);
  return new TileMap({ ...data, columns, cells });
}

type Cells = NonNullable<TileMapData['cells']>;

function joinRows(rows: Cells, columns: number, tileset: Tileset): Uint32Array {
  const ragged = rows.findIndex((row) => !Array.isArray(row) || row.length !== columns);
  if (ragged >= 0)
    throw new InputError({ place: `cells[${ragged}]`, problem: `this is not a row of ${columns} cells` });
  const cells = new Uint32Array(rows.length * columns);
  rows.forEach((row, i) => cells.set(readCells(row as Cells, `cells[${i}]`, tileset), i * columns));
  return cells;
}

function readCells(given: Cells, place: string, tileset: Tileset): Uint32Array {
  const cells = new Uint32Array(given.length);
  const lastTile = tileset.tiles.length;
  for (let i = 0; i < given.length; i++) {
    const cell = given[i];
    const bits = typeof cell === 'string' ? flippedCell(cell) : (cell as number);
    if (bits >>> 0 !== bits) {
      throw new InputError({
        place: `${place}[${i}]`,
        problem: `${JSON.stringify(cell)} is not a cell`,
        fix: 'Write 0 for an empty one, or a tile number from 1',
      });
    }
    if ((bits & TILE_NUMBER_MASK) > lastTile) checkTile(`${place}[${i}]`, bits & TILE_NUMBER_MASK, tileset);
    cells[i] = bits;
  }
  return cells;
}

const flippedCell = (text: string): number =>
  Object.entries(FLIPS).reduce((cell, [letter, flip]) => (text.includes(letter) ? cell + flip : cell), parseInt(text));
