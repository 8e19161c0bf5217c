// Each sample of a chunk finds its own cell and filters within that tile, so there is no seam at any zoom or angle.
import { CHUNK_SIDE } from '../math/chunk-side.ts';
import { bytesOfPacked, colorOfTexels } from '../shaders/rgba.ts';
import { coordinateOf, TextureRecord, TextureSampler, type Coordinate } from '../shaders/sampling.ts';
import { forRange, when } from '../simd/control.ts';
import { F32x4 } from '../simd/float-lanes.ts';
import { I16x8, I32x4 } from '../simd/integer-lanes.ts';
import { LANES } from '../simd/lanes.ts';
import { fixed } from '../simd/memory.ts';
import type { I32 } from '../simd/scalar.ts';
import { addressesIn } from '../simd/stages.ts';
import { vec2 } from '../simd/vectors.ts';
import type { Bin } from './bin.ts';
import type { ChunkShape, DrawState } from './draw-state.ts';
import type { SpanLimit } from './rasterization.ts';
import { BIN_HEIGHT, BIN_WIDTH, Draw, MaterialRecord, QuadDraw } from './records.ts';
import { quadSurface, texelCoordinate, uvOf, type Samples, type Surface } from './surfaces.ts';
import { hullLimit } from './texture-hull.ts';
import { TileHeader, type TileFormat } from './tile-sheet.ts';

/** An x and a y for each of four samples, which lets one instruction work on both. */
type Pairs = I16x8;

const pairOf = (x: number, y: number): Pairs => I16x8.from(LANES.flatMap(() => [x, y]));
const halfOf = (pairs: Pairs, axis: number): I32x4 =>
  axis ? pairs.as(I32x4).shrUnsigned(16) : pairs.as(I32x4).and(0xffff);

/** The whole parts of two coordinates. */
function floorPairs(coordinates: readonly Coordinate[]): Pairs {
  // Adding 2¹⁵ leaves the whole part in a float's middle bytes, where a negative one shows as negative.
  const [x, y] = coordinates.map((along) =>
    along(1, -1 / 512)
      .add(1 << 15)
      .as(I32x4),
  );
  const place = (value: I32x4, bytes: number[]): I32x4 =>
    value.swizzle(LANES.flatMap((lane) => bytes.map((byte) => (byte ? 4 * lane + byte : 128))));
  return place(x, [1, 2, 0, 0])
    .or(place(y, [0, 0, 1, 2]))
    .as(I16x8);
}

function cellsOf(whole: Pairs, { width, height }: TileFormat): Pairs {
  if (width === height && (width & (width - 1)) === 0) return whole.shrUnsigned(31 - Math.clz32(width));
  const [x, y] = [width, height].map((side, axis) =>
    F32x4.from(halfOf(whole, axis))
      .add(0.5)
      .mul(1 / side)
      .toInteger(),
  );
  return x.or(y.shl(16)).as(I16x8);
}

/** x · across + y · down. */
const offsetOf = (pairs: Pairs, across: number, down: number, rows: number): I32x4 =>
  down * rows <= 0x1_0000 ? pairs.mul(pairOf(across, down)).addPairs() : pairs.dot(pairOf(across, down));

/** Each sample's texel in a chunk, and its cell. */
function locate(
  quad: I32,
  tile: TileFormat,
  samples: Samples,
): { coordinates: Coordinate[]; whole: Pairs; cells: Pairs } {
  const coordinates = [0, 1].map((axis) => texelCoordinate(quad, axis, samples));
  const [lastX, lastY] = [0, 4].map((offset) => fixed.splat(I32x4, quad, QuadDraw.lastTexel + offset));
  const whole = floorPairs(coordinates)
    .max(0)
    .min(lastX.or(lastY.shl(16)).as(I16x8));
  return { coordinates, whole, cells: cellsOf(whole, tile) };
}

/** The texels that empty cells point at. */
export const blankOf = (quad: I32): I32 =>
  fixed.i32(fixed.i32(fixed.i32(quad, Draw.material), MaterialRecord.texture), TextureRecord.texels);

export interface Cell {
  readonly column: I32;
  readonly row: I32;
  readonly texels: I32;
}

/** Goes through the cells that are not empty and may be in a bin, each with the spans that its tile can show in. */
export function forEachCell(
  bin: Bin,
  quad: I32,
  tile: TileFormat,
  visit: (cell: Cell, limit: SpanLimit) => void,
): void {
  const [x, y] = [
    [bin.left, [0, BIN_WIDTH, 0, BIN_WIDTH]] as const,
    [bin.top, [0, 0, BIN_HEIGHT, BIN_HEIGHT]] as const,
  ].map(([start, corners]) => F32x4.from(I32x4.splat(start).add(I32x4.from(corners))));
  const { cells } = locate(quad, tile, { x, y });
  const [columns, rows] = [0, 1].map((axis) => halfOf(cells, axis).lanes());
  const forEachBetween = (ends: I32[], body: (index: I32) => void): void =>
    forRange(
      ends.reduce((a, b) => a.min(b)),
      ends.reduce((a, b) => a.max(b)).add(1),
      1,
      body,
    );
  forEachBetween(rows, (row) =>
    forEachBetween(columns, (column) => {
      const texels = fixed.i32(fixed.i32(quad, QuadDraw.cells).add(row.mul(CHUNK_SIDE).add(column).shl(2)));
      const corner = vec2(
        ...([column.mul(tile.width), row.mul(tile.height)].map((texel) => F32x4.from(I32x4.splat(texel))) as [
          F32x4,
          F32x4,
        ]),
      );
      when(texels.ne(blankOf(quad)), () =>
        visit({ column, row, texels }, hullLimit(bin, quad, texels.sub(TileHeader.bytes - TileHeader.hull), corner)),
      );
    }),
  );
}

/** With `only`, it leaves out the samples of every other cell. */
export function chunkSurface(
  state: DrawState,
  { tile, opaque }: ChunkShape,
  quad: I32,
  samples: Samples,
  only?: Cell,
): Surface {
  const surface = quadSurface(state, quad, samples);
  const sheet = fixed.i32(surface.material, MaterialRecord.texture);
  const { coordinates, whole, cells } = locate(quad, tile, samples);
  const corners = cells.mul(pairOf(tile.width, tile.height));
  const [x, y] = coordinates.map((along, axis) => coordinateOf(along(1, 0).sub(F32x4.from(halfOf(corners, axis)))));
  const entries = offsetOf(cells, 4, 4 * CHUNK_SIDE, CHUNK_SIDE).add(fixed.splat(I32x4, quad, QuadDraw.cells));
  const texels = only ? I32x4.splat(only.texels) : fixed.gather(entries.lanes());
  const present = only
    ? cells.as(I32x4).eq(I32x4.splat(only.column.or(only.row.shl(16))))
    : texels.ne(I32x4.splat(blankOf(quad)));
  const alpha = opaque ? 'opaque' : 'premultiplied';
  return {
    ...surface,
    present: opaque ? undefined : present,
    uv: () => uvOf(x, y, vec2(tile.width, tile.height)),
    texel(_, slopes) {
      if (tile.filter !== 'nearest') {
        return new TextureSampler(
          { filter: tile.filter, wrap: ['clamp', 'clamp'], alpha },
          sheet,
          slopes,
          texels,
        ).sampleTexels(x, y);
      }
      const addresses = offsetOf(whole.sub(corners), 4, 4 * tile.width, tile.height).add(texels);
      return colorOfTexels(bytesOfPacked(fixed.gather(addressesIn(addresses))), alpha);
    },
  };
}
