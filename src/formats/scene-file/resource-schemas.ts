import * as v from 'valibot';
import { LIMITS } from '../../limits.ts';
import { TILE_NUMBER_MASK } from '../../scene/tile-map.ts';
import { FILTERS, WRAPS } from '../../shaders/sampling-modes.ts';
import {
  atLeast,
  choice,
  described,
  dictionary,
  either,
  flag,
  isNot,
  list,
  longList,
  number,
  numbers,
  object,
  optional,
  text,
  whole,
  withKey,
} from './shapes.ts';
import { color, point, region, size, vec2, vec3 } from './value-schemas.ts';

const file = described(text, 'A path, relative to this file.');
const wrap = choice(WRAPS);

export const texture = either('a path or an object', {
  string: file,
  object: object({
    file,
    filter: optional(choice(FILTERS), '"linear" is bilinear, and "mipmap" trilinear. Default: "nearest".'),
    wrap: optional(
      either('a wrap mode, or a list of two', {
        string: wrap,
        array: v.strictTuple([wrap, wrap], isNot('two wrap modes')),
      }),
      'One mode, or one each for u and v. Default: "repeat" where UVs leave the texture, and "clamp" elsewhere.',
    ),
    premultiply: optional(flag, 'False keeps colour apart from alpha, for textures that hold data.'),
  }),
});

const upToFour = numbers<readonly number[]>(1, 4, 'a list of one to four numbers');

const inlineMesh = object({
  topology: optional(choice(['triangles', 'lines', 'line-strip', 'line-loop', 'points']), 'Default: "triangles".'),
  positions: described(list(point), '[x, y] or [x, y, z] for each vertex.'),
  indices: optional(
    longList(either('a vertex number', { number, array: list(number) })),
    'Vertices from 0: three for each triangle, two for each line. Default: the vertices in order.',
  ),
  uvs: optional(list(vec2), '[u, v] for each vertex, from the bottom left.'),
  uvs2: optional(list(vec2), 'A second set of UVs, for shaders that ask for it.'),
  colors: optional(list(color), 'A colour for each vertex.'),
  normals: optional(list(vec3), '[x, y, z] for each vertex. Without them, triangles are shaded flat.'),
  tangents: optional(
    list(numbers(4, 4, '[x, y, z, sign]')),
    'For each vertex, [x, y, z] and the sign of the bitangent.',
  ),
  joints: optional(list(upToFour), "For each vertex, up to four indices into the object's skin.joints."),
  weights: optional(list(upToFour), 'For each vertex, a weight for each of its joints. Default: equal shares.'),
  morphTargets: optional(
    list(object({ positions: v.optional(list(point)), normals: v.optional(list(vec3)) })),
    'Offsets that a morph weight of 1 adds to each vertex.',
  ),
});

export const mesh = either('a path or an object', {
  string: file,
  object: withKey(['file'], object({ file }), inlineMesh),
});

export const model = either('a path or an object', {
  string: file,
  object: object({
    file,
    smoothing: optional(flag, 'For a Tiled map: whether it is filtered. Default: only if the camera shrinks it.'),
    hideLayers: optional(list(text), 'For a Tiled map: layers and groups to leave out.'),
    showLayers: optional(list(text), 'For a Tiled map: the only layers and groups to show.'),
    hideObjects: optional(list(text), 'For a Tiled map: objects to leave out.'),
    showObjects: optional(list(text), 'For a Tiled map: the only objects to show.'),
    ignoreVisibility: optional(flag, 'For a Tiled map: draw the layers that it marks as hidden too.'),
  }),
});

const tileFrames = list(
  object({
    tile: described(whole(1, TILE_NUMBER_MASK), 'The number of the tile to show.'),
    milliseconds: described(atLeast(0), 'How long it is shown. 0 stops the animation here.'),
  }),
);
const textureKey = described(text, 'The key of a texture.');
const offset = optional(vec2, "Moves a tile's bottom left corner off its cell's, with +y up.");
const gap = whole(0, LIMITS.textureSide);

const atlas = object({
  texture: textureKey,
  tileSize: described(size, 'Texels across and down a tile.'),
  margin: optional(gap, 'Texels before the first column and row.'),
  spacing: optional(gap, 'Texels between tiles.'),
  offset,
  animations: optional(dictionary(tileFrames), 'Frames, by the number of the tile that they replace.'),
});

const tile = object({
  texture: textureKey,
  region: optional(region, 'Texels from the top left. Default: the whole texture.'),
  size: optional(size, "The size that it is drawn at. Default: the region's."),
  offset,
  animation: optional(tileFrames, 'Frames that replace this tile.'),
});

export const tileset = withKey(
  ['tiles'],
  object({ tiles: described(list(tile), 'Tiles of any sizes, numbered from 1.') }),
  atlas,
);

const FLIPPED_CELL = /^\d{1,8}h?v?d?$/;
const cellForms = {
  number,
  string: v.pipe(
    text,
    v.regex(FLIPPED_CELL, isNot('a cell', 'Write a tile number, then any of h, v and d, as in "12hv"')),
  ),
};

export const tilemap = object({
  tileset: described(text, 'The key of a tileset.'),
  cells: optional(
    longList(either('a cell', { ...cellForms, array: longList(either('a cell', cellForms)) })),
    'Right, then down, in one list or a list for each row. 0 is empty, n is the nth tile, and "5h", "5v" and "5d" flip tile 5.',
  ),
  columns: optional(whole(1, LIMITS.mapSide), 'Default: the length of the first row.'),
  rows: optional(whole(1, LIMITS.mapSide), 'Default: as many as the cells fill.'),
  origin: optional(vec2, 'The column and row of the first cell. Default: [0, 0].'),
  cellSize: optional(size, "Default: the size of the tileset's tiles."),
});

export type MeshData = v.InferOutput<typeof inlineMesh>;
export type TilesetData = v.InferOutput<typeof tileset>;
export type TileMapData = v.InferOutput<typeof tilemap>;
export type ModelData = Exclude<v.InferOutput<typeof model>, string>;
