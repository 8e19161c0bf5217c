import { LIMITS } from '../../../limits.ts';
import type { Vec2 } from '../../../math/vector.ts';
import type { Assets } from '../../assets.ts';
import { GID_MASK } from './cells.ts';
import type { Fields } from './fields.ts';
import { ImageSource } from './image-source.ts';
import { readClass, readProperties, type Properties } from './properties.ts';

/** The point of a tile object that its position names, as shares of its size from its top left. */
const ANCHORS: Record<string, Vec2 | undefined> = {
  unspecified: undefined,
  topleft: [0, 0],
  top: [0.5, 0],
  topright: [1, 0],
  left: [0, 0.5],
  center: [0.5, 0.5],
  right: [1, 0.5],
  bottomleft: [0, 1],
  bottom: [0.5, 1],
  bottomright: [1, 1],
};

export interface TileData {
  readonly fields: Fields;
  /** In a collection, each tile has a picture of its own. */
  readonly image: ImageSource | undefined;
  readonly animation: readonly { readonly id: number; readonly milliseconds: number }[];
  readonly class: string;
  readonly properties: Properties;
}

export interface TilesetData {
  readonly name: string;
  /** The picture that is cut into tiles, unless the tileset is a collection. */
  readonly sheet: ImageSource | undefined;
  readonly tileSize: Vec2;
  readonly margin: number;
  readonly spacing: number;
  /** Moves each tile, with y down. */
  readonly offset: Vec2;
  readonly anchor: Vec2 | undefined;
  /** Whether a layer's tiles are drawn at the size of its cells, and not at their own. */
  readonly fillsCell: boolean;
  readonly keepsAspect: boolean;
  /** By id, those that the file says more about. */
  readonly tiles: ReadonlyMap<number, TileData>;
}

export function readTileset(fields: Fields, assets: Assets): TilesetData {
  const sheet = ImageSource.of(fields, assets);
  const texels = (key: string): number => fields.integer(key, 0, LIMITS.textureSide, 0);
  const side = (key: string): number => (sheet ? fields.integer(key, 1, LIMITS.textureSide) : texels(key));
  const offset = fields.child('tileoffset');
  return {
    name: fields.text('name', ''),
    sheet,
    tileSize: [side('tilewidth'), side('tileheight')],
    margin: texels('margin'),
    spacing: texels('spacing'),
    offset: [offset?.number('x', 0) ?? 0, offset?.number('y', 0) ?? 0],
    anchor: ANCHORS[fields.choice('objectalignment', Object.keys(ANCHORS))],
    fillsCell: fields.choice('tilerendersize', ['tile', 'grid']) === 'grid',
    keepsAspect: fields.choice('fillmode', ['stretch', 'preserve-aspect-fit']) !== 'stretch',
    tiles: new Map(fields.list('tiles').map((tile) => [tile.integer('id', 0, GID_MASK), readTile(tile, assets)])),
  };
}

const readTile = (fields: Fields, assets: Assets): TileData => ({
  fields,
  image: ImageSource.of(fields, assets),
  animation: fields.list('animation').map((frame) => ({
    id: frame.integer('tileid', 0, GID_MASK),
    milliseconds: frame.number('duration', 0),
  })),
  class: readClass(fields),
  properties: readProperties(fields),
});

export const imageOf = (tileset: TilesetData, id: number): ImageSource | undefined =>
  tileset.tiles.get(id)?.image ?? tileset.sheet;
