import { InputError } from '../../../errors.ts';
import type { Color } from '../../../math/color.ts';
import type { Vec2 } from '../../../math/vector.ts';
import { CellReader } from './cells.ts';
import type { Fields } from './fields.ts';
import { isRead, type GidTable, type TileRef } from './gid-table.ts';
import { readGrid, type Grid } from './grid.ts';
import type { ImageSource } from './image-source.ts';
import { allLayers, LayerReader, type Layer } from './layer.ts';
import type { Library } from './library.ts';
import { readProperties, type Properties } from './properties.ts';
import { imageOf } from './tileset.ts';

export interface MapData {
  readonly file: string;
  readonly class: string;
  readonly grid: Grid;
  readonly gids: GidTable;
  readonly layers: readonly Layer[];
  readonly parallaxOrigin: Vec2;
  readonly backgroundColor: Color | undefined;
  readonly properties: Properties;
}

/** Reads a map with its tilesets and templates, but no picture yet. */
export async function readMap(root: Fields, library: Library): Promise<MapData> {
  const grid = readGrid(root);
  const gids = await library.gidTable(root.list('tilesets'));
  const cells = new CellReader(root, grid.orientation === 'hexagonal');
  return {
    file: root.file,
    class: root.text('class', ''),
    grid,
    gids,
    layers: await new LayerReader(library, gids, cells).readAll(root),
    parallaxOrigin: [root.number('parallaxoriginx', 0), root.number('parallaxoriginy', 0)],
    backgroundColor: root.color('backgroundcolor'),
    properties: readProperties(root),
  };
}

/** Decodes the pictures that a map's layers use, and warns of missing files that they do not. */
export async function loadImages({ layers, gids }: MapData, { assets }: Library): Promise<void> {
  const images = new Set<ImageSource | undefined>();
  const usedTilesets = new Set<TileRef['tileset']>();
  const use = ({ tileset, id }: TileRef): void => {
    usedTilesets.add(tileset);
    if (!isRead(tileset)) return;
    images.add(imageOf(tileset, id));
    for (const frame of tileset.tiles.get(id)?.animation ?? []) images.add(imageOf(tileset, frame.id));
  };
  for (const layer of allLayers(layers)) {
    if (layer.type === 'imagelayer') images.add(layer.image);
    if (layer.type === 'tilelayer') for (const gid of layer.used) use(gids.find(gid));
    if (layer.type === 'objectgroup') for (const { tile } of layer.objects) if (tile) use(tile);
  }
  await Promise.all(images.values().map((image) => image?.load()));

  for (const { tileset } of gids.entries) {
    if (tileset instanceof InputError) {
      if (!usedTilesets.has(tileset)) assets.warn(tileset.fault);
      continue;
    }
    await tileset.sheet?.checkUnused();
    for (const { image } of tileset.tiles.values()) await image?.checkUnused();
  }
}
