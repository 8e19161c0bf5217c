import { checkInteger, checkVector } from '../check.ts';
import { InputError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { areaAround, type Area, type Region } from '../math/bounds.ts';
import type { Vec2 } from '../math/vector.ts';
import { nextIdentity } from './identity.ts';
import { checkRegion, type Texture } from './texture.ts';

export interface TileFrame {
  /** The number of the tile to show. */
  readonly tile: number;
  /** The frame lasts until the time exceeds this. 0 stops the animation here. */
  readonly milliseconds: number;
}

export interface Tile {
  readonly texture: Texture;
  readonly region: Region;
  /** The size that it is drawn at, in the map's units. Default: the region's. */
  readonly size?: Vec2;
  /** Moves its bottom left corner off the cell's, with +y up. */
  readonly offset?: Vec2;
  readonly animation?: readonly TileFrame[];
}

export interface AtlasOptions {
  readonly tileSize: Vec2;
  /** Texels before the first column and row. Default: 0. */
  readonly margin?: number;
  /** Texels between tiles. Default: 0. */
  readonly spacing?: number;
}

/** The pictures that a tile map's cells name, numbered from 1. It never changes. */
export class Tileset {
  /** @internal */
  readonly identity = nextIdentity();
  /** Tile n is at n − 1. There may be gaps. */
  readonly tiles: readonly (Tile | undefined)[];
  /** The first tile's size, which is a map's cell size unless it gives another. */
  readonly tileSize: Vec2;
  /** @internal The greatest width and height that a tile is drawn at. */
  readonly largest: Vec2;
  /** @internal Around the tiles' offsets. */
  readonly offsets: Area;
  /** @internal The first tile, if all have its sizes and filter, and no offset. */
  readonly uniform: Tile | undefined;
  /** @internal */
  readonly textures: readonly Texture[];
  /** @internal */
  readonly animations: readonly (readonly TileFrame[])[];

  constructor(tiles: readonly (Tile | undefined)[]) {
    tiles.forEach((tile, i) => {
      if (!tile) return;
      checkRegion(`tiles[${i}].region`, tile.region, tile.texture);
      if (tile.size) checkVector(`tiles[${i}].size`, tile.size, 2);
      if (tile.offset) checkVector(`tiles[${i}].offset`, tile.offset, 2);
      const missing = tile.animation?.find((frame) => !tiles[frame.tile - 1]);
      if (missing)
        throw new InputError({ place: `tiles[${i}].animation`, problem: `there is no tile ${missing.tile}` });
    });
    this.tiles = tiles;
    const present = tiles.filter((tile) => tile !== undefined);
    const [first] = present;
    const sizes = areaAround(present.map(drawnSize));
    this.tileSize = first ? drawnSize(first) : [1, 1];
    this.largest = first ? [sizes.right, sizes.top] : [1, 1];
    this.offsets = areaAround([[0, 0], ...present.flatMap(({ offset }) => (offset ? [offset] : []))]);
    this.uniform = present.every((tile) => isAlike(tile, first)) ? first : undefined;
    this.textures = [...new Set(present.map((tile) => tile.texture))];
    this.animations = present.flatMap(({ animation }) => (animation?.length ? [animation] : []));
  }

  /** Cuts a texture into equal tiles, counted right, then down. */
  static fromAtlas(texture: Texture, options: AtlasOptions): Tileset {
    const regions = atlasRegions(texture, options);
    if (regions.length > 0) return new Tileset(regions.map((region) => ({ texture, region })));
    const { width, height } = texture.image;
    const problem = `no tile of ${options.tileSize.join('×')} fits in the ${width}×${height} texture`;
    throw new InputError({ place: 'tileSize', problem });
  }
}

export const drawnSize = ({ size, region }: Tile): Vec2 => size ?? [region[2], region[3]];

function isAlike(tile: Tile, first: Tile): boolean {
  const sameSize = [0, 1].every(
    (axis) => tile.region[2 + axis] === first.region[2 + axis] && drawnSize(tile)[axis] === drawnSize(first)[axis],
  );
  return sameSize && tile.texture.filter === first.texture.filter && !tile.offset?.some(Boolean);
}

/** Where an atlas's tiles are, counted right, then down. */
function atlasRegions({ image }: Texture, { tileSize, margin = 0, spacing = 0 }: AtlasOptions): Region[] {
  const [width, height] = tileSize.map((side) => checkInteger('tileSize', side, 1, LIMITS.textureSide));
  checkInteger('margin', margin, 0, LIMITS.textureSide);
  checkInteger('spacing', spacing, 0, LIMITS.textureSide);
  const regions: Region[] = [];
  for (let y = margin; y + height <= image.height; y += height + spacing) {
    for (let x = margin; x + width <= image.width; x += width + spacing) regions.push([x, y, width, height]);
  }
  return regions;
}

/** The number of the tile that an animation shows at a time in seconds. */
export function frameAt(frames: readonly TileFrame[], time: number): number {
  const stops = frames.some((frame) => frame.milliseconds <= 0);
  const loop = frames.reduce((sum, frame) => sum + frame.milliseconds, 0);
  let rest = Math.max(0, Math.round(time * 1e6) / 1e3); // Rounding keeps 0.3 s from being just over 300 ms.
  if (!stops && rest > loop) rest -= (Math.ceil(rest / loop) - 1) * loop;
  for (const { tile, milliseconds } of frames) {
    if (milliseconds <= 0 || rest <= milliseconds) return tile;
    rest -= milliseconds;
  }
  return frames[0].tile;
}
