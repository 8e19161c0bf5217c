// Draws tiles one by one, in the layout's order: for tiles that overlap, differ in size or turn, and in 3D.
import { commonRange } from '../../culling/tile-range.ts';
import { mat4, type Mat4 } from '../../math/matrix4.ts';
import { cosDegrees, sinDegrees } from '../../math/portable.ts';
import type { Vec2 } from '../../math/vector.ts';
import { drawMesh } from '../../pipeline/draw-calls.ts';
import { quadShapeOf } from '../../pipeline/draw-state.ts';
import { blankQuadCall, type TexelFrame } from '../../pipeline/quad-setup.ts';
import type { Style } from '../../pipeline/style.ts';
import { QUAD } from '../../scene/built-in-meshes.ts';
import type { CellRange, CellRun } from '../../scene/tile-layout.ts';
import { rangeOfBlock, TILE_NUMBER_MASK, TileFlip } from '../../scene/tile-map.ts';
import { drawnSize } from '../../scene/tileset.ts';
import type { Canvas, Drawing } from '../canvas.ts';
import { followsAlpha, meshShapeOf } from '../shapes.ts';
import { tintKindOf } from '../styles.ts';
import { tileNumberOf, type TileLayer } from './tile-layer.ts';

const [{ geometry: QUAD_GEOMETRY }] = QUAD.parts;
/** The cells between two looks at whether the pipeline is full. */
const STRIDE = 4096;

/** All that follows from a cell's value. */
interface Stamp {
  readonly style: Style;
  readonly size: Vec2;
  readonly offset: Vec2;
  readonly texels: TexelFrame;
  /** Counter-clockwise degrees. */
  readonly turn: number;
}

function flippedTexels(cell: number, width: number, height: number): TexelFrame {
  const [mirrorX, mirrorY] = [TileFlip.horizontal, TileFlip.vertical].map((flip) => (cell & flip ? 1 : 0));
  const [right, down] = [1 - 2 * mirrorX, 1 - 2 * mirrorY];
  return cell & TileFlip.diagonal
    ? { x: mirrorY * width, y: mirrorX * height, rightX: 0, rightY: right * height, downX: down * width, downY: 0 }
    : { x: mirrorX * width, y: mirrorY * height, rightX: right * width, rightY: 0, downX: 0, downY: down * height };
}

function turnAbout(x: number, y: number, degrees: number): Mat4 {
  const [c, s] = [cosDegrees(degrees), sinDegrees(degrees)];
  return mat4.fromColumns([c, s, 0], [-s, c, 0], [0, 0, 1], [x - c * x + s * y, y - s * x - c * y, 0]);
}

class CellPainter {
  readonly #canvas: Canvas;
  readonly #layer: TileLayer;
  readonly #stamps = new Map<number, Stamp>();
  readonly #call = blankQuadCall();

  constructor(canvas: Canvas, layer: TileLayer) {
    this.#canvas = canvas;
    this.#layer = layer;
    this.#call.tint = canvas.tintOf(layer.placed.tint, undefined);
    this.#call.id = canvas.idOf(layer.placed.object);
  }

  draw({ column, row, columnStep, rowStep }: CellRun, first: number, end: number): void {
    const { map, cellSize, placed, asMeshes } = this.#layer;
    const call = this.#call;
    for (let i = first; i < end; i++) {
      const cell = map.get(column + i * columnStep, row + i * rowStep) | 0;
      if ((cell & TILE_NUMBER_MASK) === 0) continue;
      const { style, size, offset, texels, turn } = this.#stamps.get(cell) ?? this.#stampOf(cell);
      const corner = map.layout.corner(column + i * columnStep, row + i * rowStep, cellSize);
      call.style = style;
      call.texels = texels;
      call.left = corner[0] + offset[0];
      call.bottom = corner[1] + offset[1];
      call.right = call.left + size[0];
      call.top = call.bottom + size[1];
      call.toWorld = turn
        ? mat4.multiply(placed.toWorld, turnAbout(call.left + size[0] / 2, call.bottom + size[1] / 2, turn))
        : placed.toWorld;
      if (asMeshes) this.#drawAsMesh(size);
      else this.#canvas.quads.draw(call);
      this.#canvas.count(2);
    }
  }

  #stampOf(cell: number): Stamp {
    const { pipeline, styles, job } = this.#canvas;
    const { tileset, placed, asMeshes } = this.#layer;
    const tile = tileset.tiles[tileNumberOf(this.#layer, cell, pipeline.setup.time) - 1]!;
    const [width, height] = drawnSize(tile);
    const shape = asMeshes
      ? meshShapeOf(pipeline, QUAD_GEOMETRY, job.wireframe)
      : quadShapeOf(followsAlpha(placed.object, styles.shaderOf(placed.object, undefined)));
    return this.#stamps.getOrInsert(cell, {
      style: styles.of(placed.object, tile, shape, tintKindOf(this.#call.tint), false, true, tile.region),
      size: cell & TileFlip.diagonal ? [height, width] : [width, height],
      offset: tile.offset ?? [0, 0],
      texels: asMeshes ? flippedTexels(cell, 1, 1) : flippedTexels(cell, tile.region[2], tile.region[3]),
      turn: (cell & TileFlip.turn60 ? -60 : 0) + (cell & TileFlip.turn120 ? -120 : 0),
    });
  }

  /** The unit quad is flipped with the tile, so that its UVs stay as they are. */
  #drawAsMesh([width, height]: Vec2): void {
    const { pipeline } = this.#canvas;
    const { style, tint, id, toWorld, left, bottom, texels } = this.#call;
    const { rightX, rightY, downX, downY } = texels;
    const toMap = mat4.fromColumns(
      [rightX * width, -downX * height, 0],
      [-rightY * width, downY * height, 0],
      [0, 0, 1],
      [left + width / 2, bottom + height / 2, 0],
    );
    const thickness = this.#canvas.samplesAcross(this.#layer.placed.object.thickness);
    const call = { style, tint, id, toWorld: mat4.multiply(toWorld, toMap), sides: 'both', thickness } as const;
    drawMesh(pipeline, call, QUAD_GEOMETRY);
  }
}

/** Leaves out the empty rim of a sparse map. */
function filledRange({ map, range }: TileLayer): CellRange {
  const filled = { firstColumn: Infinity, lastColumn: -Infinity, firstRow: Infinity, lastRow: -Infinity };
  for (const { firstColumn, lastColumn, firstRow, lastRow } of map.blocksOver(range).map(rangeOfBlock)) {
    filled.firstColumn = Math.min(filled.firstColumn, firstColumn);
    filled.lastColumn = Math.max(filled.lastColumn, lastColumn);
    filled.firstRow = Math.min(filled.firstRow, firstRow);
    filled.lastRow = Math.max(filled.lastRow, lastRow);
  }
  return commonRange(filled, range);
}

export function* drawCells(canvas: Canvas, layer: TileLayer): Drawing {
  const range = filledRange(layer);
  if (range.firstRow > range.lastRow) return;
  const painter = new CellPainter(canvas, layer);
  for (const run of layer.map.layout.runs(range, layer.view)) {
    for (let first = 0; first < run.count; first += STRIDE) {
      painter.draw(run, first, Math.min(run.count, first + STRIDE));
      if (canvas.pipeline.full) yield;
    }
  }
}
