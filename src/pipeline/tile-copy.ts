// The fast path for a chunk whose texels are the samples, one for one: it copies or blends whole rows of each tile.
// It touches no sample outside its bin, so it can draw straight into the picture.
import { sourceOver } from '../shaders/blending.ts';
import { forRange, pin, repeat, Variable, when } from '../simd/control.ts';
import { I32x4 } from '../simd/integer-lanes.ts';
import { fixed, load, store } from '../simd/memory.ts';
import type { I32 } from '../simd/scalar.ts';
import { blankOf } from './chunk-surface.ts';
import type { KernelSources } from './kernel-library.ts';
import { quadOutline } from './outlines.ts';
import { Bin } from './rasterization.ts';
import { Entry, QuadDraw, SUBPIXEL_BITS, SUBPIXELS, Workspace } from './records.ts';
import { TexelLayout } from './texture-upload.ts';
import { CHUNK_SIDE_LOG2, TileHeader, type TileFormat } from './tile-sheet.ts';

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

/** `draw(workspace, entries, end)`. */
export function tileCopyKernel({ width, height, filter }: TileFormat): KernelSources {
  const [{ inside, rowBytes }] = new TexelLayout(width, height, filter).levels;

  function copyTile(bin: Bin, tile: I32, across: Stretch, down: Stretch, combine: Combine): void {
    const targetRowBytes = fixed.i32(bin.workspace, Workspace.copyRowBytes);
    const target = fixed
      .i32(bin.workspace, Workspace.copyTarget)
      .add(down.first.mul(targetRowBytes))
      .add(across.first.shl(2));
    const texels = tile.add(down.skipped.mul(rowBytes)).add(across.skipped.shl(2));
    function forEachRow(copyRow: (from: I32, to: I32) => void): void {
      const [nextFrom, nextTo] = [new Variable(texels), new Variable(target)];
      repeat(() => {
        const [from, to] = [nextFrom.get(), nextTo.get()];
        copyRow(from, to);
        nextFrom.set(from.add(rowBytes));
        nextTo.set(to.add(targetRowBytes));
        return from.add(rowBytes).below(texels.add(down.count.mul(rowBytes)));
      });
    }
    const group = (from: I32, to: I32, offset = 0): I32x4 =>
      combine(fixed.lanes(I32x4, from, inside + offset), () => load.lanes(I32x4, to, offset));

    const whole = (): void =>
      forEachRow((from, to) => {
        for (let offset = 0; offset < 4 * width; offset += 16) store.lanes(to, group(from, to, offset), offset);
      });
    // The last group overlaps the one before, so it is worked out first and stored last.
    const inPart = (): void =>
      forEachRow((from, to) => {
        const lastOffset = across.count.sub(4).shl(2);
        const last = pin(group(from.add(lastOffset), to.add(lastOffset)));
        forRange(0, lastOffset, 16, (offset) => store.lanes(to.add(offset), group(from.add(offset), to.add(offset))));
        store.lanes(to.add(lastOffset), last);
      });
    const bySample = (): void =>
      forEachRow((from, to) =>
        forRange(0, across.count.shl(2), 4, (offset) =>
          store.lane(to.add(offset), group(from.add(offset), to.add(offset)), 0),
        ),
      );
    const notWhole = (): void => when(across.count.ge(4), inPart, bySample);
    if (width % 4 === 0 && width <= UNROLLED_WIDTH) when(across.count.eq(width), whole, notWhole);
    else notWhole();
  }

  return {
    draw(workspace: I32, entries: I32, end: I32): void {
      const bin = new Bin(workspace);
      forRange(entries, end, Entry.bytes, (entry) => {
        const quad = fixed.i32(entry, Entry.draw);

        const [corner] = quadOutline(quad);
        const firstSample = (subpixels: I32): I32 => subpixels.add(SUBPIXELS / 2 - 1).shr(SUBPIXEL_BITS);
        forEachStretch(
          firstSample(corner.y).sub(bin.top),
          fixed.i32(quad, QuadDraw.lastTexel + 4),
          height,
          bin.height,
          (down) =>
            forEachStretch(
              firstSample(corner.x).sub(bin.left),
              fixed.i32(quad, QuadDraw.lastTexel),
              width,
              bin.width,
              (across) => {
                const tile = fixed.i32(
                  fixed.i32(quad, QuadDraw.cells).add(down.cell.shl(CHUNK_SIDE_LOG2).add(across.cell).shl(2)),
                );
                const blended = (): void =>
                  copyTile(bin, tile, across, down, (texels, backdrop) => sourceOver(texels, backdrop()));
                const copied = (): void => copyTile(bin, tile, across, down, (texels) => texels);
                when(tile.ne(blankOf(quad)), () =>
                  when(fixed.i32(tile.sub(TileHeader.bytes), TileHeader.alphas), blended, copied),
                );
              },
            ),
        );
      });
    },
  };
}
