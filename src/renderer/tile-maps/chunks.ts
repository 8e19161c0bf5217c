// Draws a block of equal tiles as one quad, which looks up each sample's tile in a table that is baked once.
import { cellCount, commonRange } from '../../culling/tile-range.ts';
import { CHUNK_SIDE } from '../../math/chunk-side.ts';
import { vector } from '../../math/vector.ts';
import type { ChunkShape } from '../../pipeline/draw-state.ts';
import { blankQuadCall } from '../../pipeline/quad-setup.ts';
import type { Style } from '../../pipeline/style.ts';
import { MAX_CHUNK_TILE_SIDE, type TileFormat, type TileSheet } from '../../pipeline/tile-sheet.ts';
import type { Allocate } from '../../pipeline/upload-cache.ts';
import type { CellRange } from '../../scene/tile-layout.ts';
import { placeInBlock, rangeOfBlock, TILE_NUMBER_MASK, TileFlip, type CellBlock } from '../../scene/tile-map.ts';
import { frameAt } from '../../scene/tileset.ts';
import { unlit } from '../../shaders/built-in.ts';
import type { Canvas, Drawing } from '../canvas.ts';
import { followsAlpha } from '../shapes.ts';
import { tintKindOf } from '../styles.ts';
import { tileNumberOf, type TileLayer } from './tile-layer.ts';

interface Chunk {
  /** The address of each cell's texels, in rows of `CHUNK_SIDE`. */
  readonly cells: number;
  readonly opaque: boolean;
  /** The share of its cells that are not empty. */
  readonly fill: number;
}

/** What the tiles have in common, if each fills its cell exactly. */
export function chunkFormatOf({ map, tileset, cellSize }: TileLayer): TileFormat | undefined {
  if (!map.layout.orthogonal || !tileset.uniform || map.flipsUsed & (TileFlip.turn60 | TileFlip.turn120))
    return undefined;
  const { region, texture } = tileset.uniform;
  const [, , width, height] = region;
  const fills = cellSize[0] === tileset.tileSize[0] && cellSize[1] === tileset.tileSize[1];
  const flipsFit = !(map.flipsUsed & TileFlip.diagonal) || (width === height && cellSize[0] === cellSize[1]);
  return fills && flipsFit && Math.max(width, height) <= MAX_CHUNK_TILE_SIDE
    ? { width, height, filter: texture.filter }
    : undefined;
}

function bake(
  canvas: Canvas,
  layer: TileLayer,
  sheet: TileSheet,
  block: CellBlock,
  range: CellRange,
  allocate: Allocate,
): Chunk {
  const { heap, setup } = canvas.pipeline;
  function texelsOf(cell: number): number {
    if ((cell & TILE_NUMBER_MASK) === 0) return sheet.blank;
    const number = tileNumberOf(layer, cell, setup.time);
    const shown = (cell & ~TILE_NUMBER_MASK) | number;
    const known = sheet.find(shown);
    if (known !== undefined) return known;
    const { texture, region } = layer.tileset.tiles[number - 1]!;
    return sheet.add(
      shown,
      { source: texture, region, filter: texture.filter, wrap: ['clamp', 'clamp'], premultiply: true },
      cell >>> 29,
    );
  }
  const cells = allocate(4 * CHUNK_SIDE * CHUNK_SIDE);
  let [opaque, filled] = [true, 0];
  for (let row = range.firstRow; row <= range.lastRow; row++) {
    for (let column = range.firstColumn; column <= range.lastColumn; column++) {
      const texels = texelsOf(block.cells[placeInBlock(column, row)]);
      heap.words[(cells >>> 2) + (row - range.firstRow) * CHUNK_SIDE + column - range.firstColumn] = texels;
      opaque &&= sheet.isOpaque(texels);
      filled += Number(texels !== sheet.blank);
    }
  }
  return { cells, opaque, fill: filled / cellCount(range) };
}

/** Under this share of cells, and with cells of this many samples a side, going from tile to tile is quicker. */
const SPARSE = { fill: 0.6, cellSide: 16 };

/** Which of the paths that give the same pixels more quickly a layer may take. */
function shortcutsOf(
  canvas: Canvas,
  { placed, cellSize }: TileLayer,
  tile: TileFormat,
): { copies: boolean; skips: boolean } {
  const { object, tint, toWorld } = placed;
  const shader = canvas.styles.shaderOf(object, undefined);
  if (!followsAlpha(object, shader)) return { copies: false, skips: false };
  const [a, b, , c, d, , x, y] = canvas.quads.toSamples(toWorld);
  const isUpright = a * cellSize[0] === tile.width && b === 0 && c === 0 && d * cellSize[1] === -tile.height;
  const isAligned = tile.filter === 'nearest' || (Number.isInteger(x) && Number.isInteger(y));
  const isPlain =
    shader === unlit &&
    tintKindOf(tint) === 'none' &&
    object.blend === 'normal' &&
    canvas.pipeline.state.output === 'color';
  const copies = isUpright && isAligned && isPlain;
  const thinnest =
    (Math.abs(a * d - b * c) * cellSize[0] * cellSize[1]) /
    Math.max(vector.length([a, b]) * cellSize[0], vector.length([c, d]) * cellSize[1]);
  return { copies, skips: !copies && tile.filter !== 'mipmap' && thinnest >= SPARSE.cellSide };
}

export function* drawChunks(canvas: Canvas, layer: TileLayer, tile: TileFormat): Drawing {
  const { pipeline, quads, styles } = canvas;
  const {
    placed: { object, tint, toWorld },
    map,
    tileset,
    cellSize: [cellWidth, cellHeight],
  } = layer;
  const { copies, skips } = shortcutsOf(canvas, layer, tile);
  const call = Object.assign(blankQuadCall(), { tint, toWorld, id: canvas.idOf(object) });
  const frames = tileset.animations.map((animation) => frameAt(animation, pipeline.setup.time)).join();
  const pixelsVersion = tileset.textures.reduce((sum, texture) => sum + texture.version, 0);
  const ownMaterial = {}; // Its record names this tileset's sheet, so no other map may share it.
  const styleByKind = new Map<string, Style>();
  const styleOf = (kind: 'opaque' | 'sparse' | 'mixed'): Style =>
    styleByKind.getOrInsertComputed(kind, () => {
      const shape: ChunkShape = {
        kind: 'chunk',
        tile,
        opaque: kind === 'opaque',
        copied: copies,
        sparse: kind === 'sparse',
      };
      return styles.of(object, ownMaterial, shape, tintKindOf(tint), false, true);
    });

  for (const block of map.blocksOver(layer.range)) {
    const range = commonRange(rangeOfBlock(block), map.range);

    call.left = range.firstColumn * cellWidth;
    call.right = (range.lastColumn + 1) * cellWidth;
    call.top = -range.firstRow * cellHeight;
    call.bottom = -(range.lastRow + 1) * cellHeight;
    call.texels.rightX = (range.lastColumn - range.firstColumn + 1) * tile.width;
    call.texels.downY = (range.lastRow - range.firstRow + 1) * tile.height;
    if (!quads.shows(call)) continue;
    const sheet = pipeline.uploads.tileSheet(tileset.identity, pixelsVersion, tile);
    const chunk = pipeline.uploads.cache.use(
      block.identity,
      `${block.version} ${sheet.generation} ${frames}`,
      (allocate) => bake(canvas, layer, sheet, block, range, allocate),
    );
    if (chunk.fill === 0) continue;
    call.style = styleOf(chunk.opaque ? 'opaque' : skips && chunk.fill < SPARSE.fill ? 'sparse' : 'mixed');
    call.sheet = sheet.record;
    call.cells = chunk.cells;
    quads.draw(call);
    canvas.count(2);
    if (pipeline.full) yield;
  }
}
