import { areaOfMap, cellCount, commonRange, overhangOf, reachOf } from '../../culling/tile-range.ts';
import type { Placed } from '../../culling/visible-objects.ts';
import { areaAround, cornersOf, type Area } from '../../math/bounds.ts';
import { mat4 } from '../../math/matrix4.ts';
import { clipPolygon } from '../../pipeline/clipping.ts';
import { centerOf } from '../../pipeline/pass-setup.ts';
import type { Canvas, Drawing } from '../canvas.ts';
import { areaShown } from '../view.ts';
import { drawCells } from './cells.ts';
import { chunkFormatOf, drawChunks } from './chunks.ts';
import type { TileLayer } from './tile-layer.ts';

/** In 3D, the part of a map's plane in view is what is left of its outline after clipping. */
function areaInDepth({ projection, margin }: Canvas, { toWorld }: Placed, outline: Area): Area | undefined {
  const m = mat4.multiply(projection.toClip, toWorld);
  const corners = cornersOf(outline).map(([x, y]) => [
    ...[0, 1, 2, 3].map((row) => m[row] * x + m[4 + row] * y + m[12 + row]),
    x,
    y,
  ]);
  const shown = clipPolygon(corners, Math.max(...centerOf(projection)) + margin);
  return shown.length > 0 ? areaAround(shown.map((vertex) => [vertex[4], vertex[5]])) : undefined;
}

/** Works out the cells in view from the camera, and draws only those. */
export function* drawTileMap(canvas: Canvas, placed: Placed): Drawing {
  const { job, projection, pipeline } = canvas;
  const map = placed.object.tilemap!;
  const tileset = job.scene.resources.tilesets.get(map.tileset);
  const cellSize = map.cellSize ?? tileset.tileSize;
  const shader = canvas.styles.shaderOf(placed.object, undefined);
  const asMeshes = projection.kind !== 'flat' || job.wireframe || shader.vertex !== undefined;
  const layer: TileLayer = { placed, map, tileset, cellSize, range: map.range, view: undefined, asMeshes };

  if (job.culling && !shader.vertex) {
    const overhang = overhangOf(map, tileset, cellSize);
    const shown =
      projection.kind === 'flat'
        ? areaShown(projection, pipeline.setup.region, job.wireframe ? canvas.margin : 0, placed.toWorld)
        : areaInDepth(canvas, placed, areaOfMap(map, cellSize, overhang));
    layer.view = shown && { area: reachOf(shown, overhang), cellSize };
    layer.range = layer.view
      ? commonRange(map.range, map.layout.rangeOver(layer.view.area, cellSize))
      : { ...map.range, lastRow: -Infinity };
  }
  const cells = cellCount(layer.range) || 0;
  job.stats.tilesDrawn += cells;
  job.stats.tilesCulled += cellCount(map.range) - cells;
  if (cells === 0) return;
  const format = asMeshes ? undefined : chunkFormatOf(layer);
  yield* format ? drawChunks(canvas, layer, format) : drawCells(canvas, layer);
}
