// Draws a block of equal tiles as one quad, which looks up each sample's tile in a table that is baked once.
import { commonRange } from '../../culling/tile-range.ts';
import type { ChunkShape } from '../../pipeline/draw-state.ts';
import type { QuadCall } from '../../pipeline/quad-setup.ts';
import type { Style } from '../../pipeline/style.ts';
import { CHUNK_SIDE, MAX_CHUNK_TILE_SIDE, type TileFormat, type TileSheet } from '../../pipeline/tile-sheet.ts';
import type { Allocate } from '../../pipeline/upload-cache.ts';
import type { CellRange } from '../../scene/tile-layout.ts';
import { placeInBlock, rangeOfBlock, TILE_NUMBER_MASK, TileFlip, type CellBlock } from '../../scene/tile-map.ts';
import { frameAt } from '../../scene/tileset.ts';
import { unlit } from '../../shaders/built-in.ts';
import type { Canvas, Drawing } from '../canvas.ts';
import { tintKindOf } from '../styles.ts';
import { tileNumberOf, type TileLayer } from './tile-layer.ts';

interface Chunk {
  /** The address of each cell's texels, in rows of `CHUNK_SIDE`. */
  readonly cells: number;
  readonly opaque: boolean;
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
  let opaque = true;
  for (let row = range.firstRow; row <= range.lastRow; row++) {
    for (let column = range.firstColumn; column <= range.lastColumn; column++) {
      const texels = texelsOf(block.cells[placeInBlock(column, row)]);
      heap.words[(cells >>> 2) + (row - range.firstRow) * CHUNK_SIDE + column - range.firstColumn] = texels;
      opaque &&= sheet.isOpaque(texels);
    }
  }
  return { cells, opaque };
}

/** Whether each sample is just a texel, laid over what is there. */
function isCopied(canvas: Canvas, { placed, cellSize }: TileLayer, tile: TileFormat): boolean {
  const { object, tint, toWorld } = placed;
  const isPlain =
    canvas.styles.shaderOf(object, undefined) === unlit && tintKindOf(tint) === 'none' && object.blend === 'normal';
  const keepsAlpha = object.alphaMode !== 'opaque' && object.alphaMode !== 'cutout';
  const isUnscaled =
    cellSize[0] === tile.width &&
    cellSize[1] === tile.height &&
    canvas.quads.isOneToOne(toWorld, tile.filter !== 'nearest');
  return isPlain && keepsAlpha && isUnscaled && canvas.pipeline.state.output === 'color';
}

export function* drawChunks(canvas: Canvas, layer: TileLayer, tile: TileFormat): Drawing {
  const { pipeline, quads, styles } = canvas;
  const {
    placed: { object, tint, toWorld },
    map,
    tileset,
    cellSize: [cellWidth, cellHeight],
  } = layer;
  const copied = isCopied(canvas, layer, tile);
  const id = canvas.idOf(object);
  const frames = tileset.animations.map((animation) => frameAt(animation, pipeline.setup.time)).join();
  const pixelsVersion = tileset.textures.reduce((sum, texture) => sum + texture.version, 0);
  const ownMaterial = {}; // Its record names this tileset's sheet, so no other map may share it.
  const styleByOpacity = new Map<boolean, Style>();
  const styleOf = (opaque: boolean): Style =>
    styleByOpacity.getOrInsertComputed(opaque, () => {
      const shape: ChunkShape = { kind: 'chunk', tile, opaque, copied };
      return styles.of(object, ownMaterial, shape, tintKindOf(tint), false);
    });

  for (const block of map.blocksOver(layer.range)) {
    const range = commonRange(rangeOfBlock(block), map.range);
    const [columns, rows] = [range.lastColumn - range.firstColumn + 1, range.lastRow - range.firstRow + 1];
    const call: QuadCall = {
      style: undefined!,
      tint,
      id,
      toWorld,
      left: range.firstColumn * cellWidth,
      right: (range.lastColumn + 1) * cellWidth,
      top: -range.firstRow * cellHeight,
      bottom: -(range.lastRow + 1) * cellHeight,
      texels: { x: 0, y: 0, rightX: columns * tile.width, rightY: 0, downX: 0, downY: rows * tile.height },
      sheet: 0,
      cells: 0,
    };
    if (!quads.shows(call)) continue;
    const sheet = pipeline.uploads.tileSheet(tileset.identity, pixelsVersion, tile);
    const chunk = pipeline.uploads.cache.use(
      block.identity,
      `${block.version} ${sheet.generation} ${frames}`,
      (allocate) => bake(canvas, layer, sheet, block, range, allocate),
    );
    call.style = styleOf(chunk.opaque && !copied);
    call.sheet = sheet.record;
    call.cells = chunk.cells;
    quads.draw(call);
    canvas.count(2);
    if (pipeline.full) yield;
  }
}
