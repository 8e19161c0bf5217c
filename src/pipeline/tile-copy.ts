// The fast path for a chunk whose texels are the samples, one for one: it copies or blends whole rows of each tile.
// It touches no sample outside its bin, so it can draw straight into the picture.
import { CHUNK_SIDE_LOG2 } from '../math/chunk-side.ts';
import { sourceOver } from '../shaders/blending.ts';
import { forRange, pin, when } from '../simd/control.ts';
import { I32x4 } from '../simd/integer-lanes.ts';
import { fixed, load, store } from '../simd/memory.ts';
import type { I32 } from '../simd/scalar.ts';
import { Bin, firstSample } from './bin.ts';
import { blankOf } from './chunk-surface.ts';
import type { ChunkShape } from './draw-state.ts';
import type { KernelSources } from './kernel-library.ts';
import { quadOutline } from './outlines.ts';
import { Entry, QuadDraw, Workspace } from './records.ts';
import { rowsOfHull } from './texture-hull.ts';
import { Alphas } from './texture-kernels.ts';
import { TexelLayout } from './texture-upload.ts';
import { TileHeader } from './tile-sheet.ts';

/** A whole row of a tile up to this wide is written out with no loop. */
const UNROLLED_WIDTH = 64;

type Combine = (texels: I32x4, backdrop: () => I32x4) => I32x4;

/** Along one axis, the part of a tile that is in the bin. */
interface Stretch {
  readonly cell: I32;
  /** Its first sample in the bin, and the texels before that. */
  readonly first: I32;
  readonly skipped: I32;
  readonly count: I32;
}

function forEachStretch(
  chunkStart: I32,
  lastTexel: I32,
  side: number,
  binSize: I32,
  visit: (stretch: Stretch) => void,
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
    visit({ cell, first, skipped: first.sub(start), count: start.add(side).min(binSize).sub(first) });
  });
}

/** Combines `count` texels with the samples at `to`. */
function copyRun(from: I32, to: I32, count: I32, tileWidth: number, combine: Combine): void {
  const group = (start: I32, target: I32, offset = 0): I32x4 =>
    combine(fixed.lanes(I32x4, start, offset), () => load.lanes(I32x4, target, offset));
  function whole(): void {
    for (let offset = 0; offset < 4 * tileWidth; offset += 16) store.lanes(to, group(from, to, offset), offset);
  }
  // The last group overlaps the one before, so it is worked out first and stored last.
  function inPart(): void {
    const lastOffset = count.sub(4).shl(2);
    const last = pin(group(from.add(lastOffset), to.add(lastOffset)));
    forRange(0, lastOffset, 16, (offset) => store.lanes(to.add(offset), group(from.add(offset), to.add(offset))));
    store.lanes(to.add(lastOffset), last);
  }
  const bySample = (): void =>
    forRange(0, count.shl(2), 4, (offset) => store.lane(to.add(offset), group(from.add(offset), to.add(offset)), 0));
  const notWhole = (): void => when(count.ge(4), inPart, bySample);
  if (tileWidth % 4 === 0 && tileWidth <= UNROLLED_WIDTH) when(count.eq(tileWidth), whole, notWhole);
  else notWhole();
}

const replace: Combine = (texels) => texels;
const fillGaps: Combine = (texels, backdrop) => texels.eq(0).pick(backdrop(), texels);
const layOver: Combine = (texels, backdrop) => sourceOver(texels, backdrop());

/** `draw(workspace, entries, end)`. */
export function tileCopyKernel({ tile: { width, height, filter }, opaque }: ChunkShape): KernelSources {
  const [{ inside, rowBytes }] = new TexelLayout(width, height, filter).levels;

  function drawChunk(bin: Bin, quad: I32): void {
    const [corner] = quadOutline(quad);
    const [lastX, lastY] = [0, 4].map((offset) => fixed.i32(quad, QuadDraw.lastTexel + offset));
    forEachStretch(firstSample(corner.y).sub(bin.top), lastY, height, bin.height, (down) => {
      const cells = fixed.i32(quad, QuadDraw.cells).add(down.cell.shl(CHUNK_SIDE_LOG2 + 2));
      const forEachTile = (visit: (tile: I32, across: Stretch) => void): void =>
        forEachStretch(firstSample(corner.x).sub(bin.left), lastX, width, bin.width, (across) =>
          visit(fixed.i32(cells.add(across.cell.shl(2))), across),
        );
      function copyRow(tile: I32, across: Stretch, row: I32, combine: Combine): void {
        const targetRow = fixed
          .i32(bin.workspace, Workspace.copyTarget)
          .add(down.first.add(row).mul(fixed.i32(bin.workspace, Workspace.copyRowBytes)));
        const from = tile.add(across.skipped.shl(2)).add(down.skipped.add(row).mul(rowBytes).add(inside));
        copyRun(from, targetRow.add(across.first.shl(2)), across.count, width, combine);
      }
      // Memory takes long rows of stores fastest. Where there are gaps, skipping whole tiles saves more.
      if (opaque)
        return forRange(0, down.count, 1, (row) => forEachTile((tile, across) => copyRow(tile, across, row, replace)));
      forEachTile((tile, across) => {
        const header = tile.sub(TileHeader.bytes);
        const alphas = fixed.i32(header, TileHeader.alphas);
        const [top, bottom] = rowsOfHull(header.add(TileHeader.hull)).map((row) =>
          row.sub(down.skipped).max(0).min(down.count),
        );
        const copyTile = (combine: Combine) => (): void =>
          forRange(top, bottom, 1, (row) => copyRow(tile, across, row, combine));
        when(tile.ne(blankOf(quad)), () =>
          when(alphas.and(Alphas.partial), copyTile(layOver), () =>
            when(alphas, copyTile(fillGaps), copyTile(replace)),
          ),
        );
      });
    });
  }

  return {
    draw(workspace: I32, entries: I32, end: I32): void {
      const bin = new Bin(workspace);
      forRange(entries, end, Entry.bytes, (entry) => drawChunk(bin, fixed.i32(entry, Entry.draw)));
    },
  };
}
