import { InputError } from '../../../errors.ts';
import type { Region } from '../../../math/bounds.ts';
import type { Vec2 } from '../../../math/vector.ts';
import type { Texture } from '../../../scene/texture.ts';
import type { TileRef } from '../read/gid-table.ts';
import type { TileData, TilesetData } from '../read/tileset.ts';
import { textureOf, type Look } from './textures.ts';

export interface Picture {
  readonly texture: Texture;
  readonly region: Region;
}

/** A tile that exists, and what it shows. */
export interface TilePictures {
  readonly tileset: TilesetData;
  readonly still: Picture;
  /** Empty unless it is animated. */
  readonly frames: readonly (Picture & { readonly milliseconds: number })[];
}

/** The columns and rows of a sheet. The picture decides, since what the file says is stale once it is redrawn. */
export function sheetGrid({ sheet, tileSize, margin, spacing }: TilesetData): Vec2 {
  const fit = (length: number, tile: number): number =>
    Math.max(0, Math.floor((length - margin + spacing) / (tile + spacing)));
  return sheet ? [fit(sheet.image.width, tileSize[0]), fit(sheet.image.height, tileSize[1])] : [0, 0];
}

/** If there is no such tile, it throws what `refuse` makes of the cause. */
export function picturesOf(
  { gid, id, tileset }: TileRef,
  look: Look,
  refuse: (problem: string, fix: string) => InputError,
): TilePictures {
  if (tileset instanceof InputError) throw tileset;
  if (!tileset) throw refuse(`no tileset has gid ${gid}`, 'Add the tileset, or erase the tile');
  const still = pictureOf(tileset, id, look);
  if (!still)
    throw refuse(`no tileset has gid ${gid}: ${lacks(tileset, id)}`, 'Restore the tile, or erase it from the map');
  const tile = tileset.tiles.get(id);
  const frames = (tile?.animation ?? []).map((frame) => {
    const picture = pictureOf(tileset, frame.id, look);
    if (picture) return { ...picture, milliseconds: frame.milliseconds };
    throw tile!.fields.error('animation', `a frame is missing: ${lacks(tileset, frame.id)}`);
  });
  return { tileset, still, frames };
}

function lacks(tileset: TilesetData, id: number): string {
  const [columns, rows] = sheetGrid(tileset);
  return `"${tileset.name}" has no tile ${id}${tileset.sheet ? `, as its picture holds ${columns * rows}` : ''}`;
}

function pictureOf(tileset: TilesetData, id: number, look: Look): Picture | undefined {
  const tile = tileset.tiles.get(id);
  if (tile?.image) {
    const texture = textureOf(tile.image, look);
    return { texture, region: subRectangle(tile, texture) };
  }
  const [columns, rows] = sheetGrid(tileset);
  if (!tileset.sheet || id >= columns * rows) return undefined;
  const { tileSize, margin, spacing } = tileset;
  const [width, height] = tileSize;
  const [x, y] = [(id % columns) * (width + spacing), Math.floor(id / columns) * (height + spacing)];
  return { texture: textureOf(tileset.sheet, look), region: [margin + x, margin + y, width, height] };
}

/** The part of its picture that a tile of a collection shows. A part that sticks out is cut to fit. */
function subRectangle({ fields }: TileData, { image }: Texture): Region {
  const [x, y] = [fields.integer('x', 0, image.width - 1, 0), fields.integer('y', 0, image.height - 1, 0)];
  const side = (key: string, room: number): number => Math.min(room, fields.integer(key, 0, Infinity, 0) || room);
  return [x, y, side('width', image.width - x), side('height', image.height - y)];
}

export const sizeOf = ({ region }: Picture): Vec2 => [region[2], region[3]];

export interface Placement {
  /** Before any flip or turn. */
  readonly size: Vec2;
  /** From the bottom left of the box, with y up. */
  readonly centre: Vec2;
}

/** How a picture fills a box. A diagonal flip swaps the box's sides, and keeps its bottom left. */
export function place(picture: Picture, { keepsAspect, offset }: TilesetData, box: Vec2, diagonal: boolean): Placement {
  const [width, height] = sizeOf(picture);
  const fitting = Math.min(box[0] / width, box[1] / height);
  const size: Vec2 = keepsAspect ? [width * fitting, height * fitting] : box;
  const [across, up] = diagonal ? [box[1], box[0]] : box;
  return { size, centre: [across / 2 + (offset[0] * size[0]) / width, up / 2 - (offset[1] * size[1]) / height] };
}
