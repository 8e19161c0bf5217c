// The fast path for a chunk whose texels are the samples, one for one: it copies or blends whole rows of each tile.
import { sourceOver } from '../shaders/blending.ts';
import { TextureRecord } from '../shaders/sampling.ts';
import { forRange, when } from '../simd/control.ts';
import { I32x4 } from '../simd/integer-lanes.ts';
import { LANES } from '../simd/lanes.ts';
import { fixed, load, store } from '../simd/memory.ts';
import type { I32 } from '../simd/scalar.ts';
import type { KernelSources } from './kernel-library.ts';
import { quadOutline } from './outlines.ts';
import { Bin } from './rasterization.ts';
import {
  BIN_ROW_BYTES,
  Draw,
  Entry,
  MaterialRecord,
  QuadDraw,
  SUBPIXEL_BITS,
  SUBPIXELS,
  Workspace,
} from './records.ts';
import { TexelLayout } from './texture-upload.ts';
import { CHUNK_SIDE_LOG2, TILE_HEADER_BYTES, type TileFormat } from './tile-sheet.ts';

/** A whole row of a tile up to this wide is written out with no loop. */
const UNROLLED_WIDTH = 64;

type Combine = (texels: I32x4, backdrop: () => I32x4) => I32x4;

/** Goes through the tiles along one axis that overlap the bin, with the part of each that is in it. */
function forEachTile(
  chunkStart: I32,
  lastTexel: I32,
  side: number,
  binSize: I32,
  visit: (cell: I32, first: I32, skipped: I32, count: I32) => void,
): void {
  const hidden = chunkStart.mul(-1).max(0);
  const end = binSize
    .sub(chunkStart)
    .min(lastTexel.add(1))
    .add(side - 1)
    .max(0)
    .divUnsigned(side);
  forRange(hidden.divUnsigned(side), end, 1, (cell) => {
    const start = chunkStart.add(cell.mul(side));
    const first = start.max(0);
    visit(cell, first, first.sub(start), start.add(side).min(binSize).sub(first));
  });
}

/** `draw(workspace, entries, end)`. */
export function tileCopyKernel({ width, height, filter }: TileFormat): KernelSources {
  const [{ inside, rowBytes }] = new TexelLayout(width, height, filter).levels;

  function copyTile(texels: I32, target: I32, columns: I32, rows: I32, combine: Combine): void {
    const forEachRow = (copyRow: (from: I32, to: I32) => void): void =>
      forRange(0, rows, 1, (row) => copyRow(texels.add(row.mul(rowBytes)), target.add(row.mul(BIN_ROW_BYTES))));
    const backdropAt = (to: I32, offset: number) => (): I32x4 => load.lanes(I32x4, to, Workspace.colors + offset);
    const copyGroup = (from: I32, to: I32, offset = 0): void =>
      store.lanes(
        to,
        combine(fixed.lanes(I32x4, from, inside + offset), backdropAt(to, offset)),
        Workspace.colors + offset,
      );

    const inPart = (): void => {
      const wholeBytes = columns.and(~3).shl(2);
      const inLastGroup = I32x4.from(LANES).lt(I32x4.splat(columns.and(3)));
      forEachRow((from, to) => {
        forRange(0, wholeBytes, 16, (offset) => copyGroup(from.add(offset), to.add(offset)));
        const backdrop = backdropAt(to.add(wholeBytes), 0)();
        const last = combine(fixed.lanes(I32x4, from.add(wholeBytes), inside), () => backdrop);
        store.lanes(to.add(wholeBytes), inLastGroup.pick(last, backdrop), Workspace.colors);
      });
    };
    if (width % 4 !== 0 || width > UNROLLED_WIDTH) return inPart();
    const whole = (): void =>
      forEachRow((from, to) => {
        for (let offset = 0; offset < 4 * width; offset += 16) copyGroup(from, to, offset);
      });
    when(columns.eq(width), whole, inPart);
  }

  return {
    draw(workspace: I32, entries: I32, end: I32): void {
      const bin = new Bin(workspace);
      forRange(entries, end, Entry.bytes, (entry) => {
        const quad = fixed.i32(entry, Entry.draw);
        const blank = fixed.i32(
          fixed.i32(fixed.i32(quad, Draw.material), MaterialRecord.texture),
          TextureRecord.texels,
        );
        const [corner] = quadOutline(quad);
        const firstSample = (subpixels: I32): I32 => subpixels.add(SUBPIXELS / 2 - 1).shr(SUBPIXEL_BITS);
        forEachTile(
          firstSample(corner.y).sub(bin.top),
          fixed.i32(quad, QuadDraw.lastTexel + 4),
          height,
          bin.height,
          (cellRow, row, skippedRows, rows) =>
            forEachTile(
              firstSample(corner.x).sub(bin.left),
              fixed.i32(quad, QuadDraw.lastTexel),
              width,
              bin.width,
              (cellColumn, column, skippedColumns, columns) => {
                const tile = fixed.i32(
                  fixed.i32(quad, QuadDraw.cells).add(cellRow.shl(CHUNK_SIDE_LOG2).add(cellColumn).shl(2)),
                );
                const copy = (combine: Combine) => (): void =>
                  copyTile(
                    tile.add(skippedRows.mul(rowBytes)).add(skippedColumns.shl(2)),
                    bin.address(column, row),
                    columns,
                    rows,
                    combine,
                  );
                const hasAlpha = fixed.i32(tile.sub(TILE_HEADER_BYTES));
                when(tile.ne(blank), () =>
                  when(
                    hasAlpha,
                    copy((texels, backdrop) => sourceOver(texels, backdrop())),
                    copy((texels) => texels),
                  ),
                );
              },
            ),
        );
      });
    },
  };
}
