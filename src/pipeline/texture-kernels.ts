// Kernels that prepare texels.
import { channelOf, narrow, OPAQUE_ALPHA, widen } from '../shaders/rgba.ts';
import { forRange, Variable } from '../simd/control.ts';
import { F32x4 } from '../simd/float-lanes.ts';
import { I16x8, I32x4, U8x16 } from '../simd/integer-lanes.ts';
import { LANES, Mask } from '../simd/lanes.ts';
import { load, store } from '../simd/memory.ts';
import type { I32 } from '../simd/scalar.ts';
import { compileOnce, type KernelModule } from './kernel-library.ts';

/** Bits that say which alphas a texture has. With none, it is opaque. */
export const Alphas = { clear: 1, partial: 2 } as const;

function premultiplied(texels: I32x4): I32x4 {
  const alpha = texels.swizzle(LANES.flatMap((lane) => [4 * lane + 3, 128, 4 * lane + 3, 128])).as(I16x8);
  const scale = (channels: I16x8): I16x8 => {
    const product = channels.mul(alpha).add(128);
    return product.add(product.shrUnsigned(8)).shrUnsigned(8); // ÷ 255, rounded exactly.
  };
  const [redBlue, greenAlpha] = widen(texels.or(OPAQUE_ALPHA));
  return narrow([scale(redBlue), scale(greenAlpha)]);
}

/** `prepare(start, end)` premultiplies whole groups of texels if asked to, and returns their `Alphas`. */
export const alphaKernel = (premultiply: boolean): KernelModule =>
  compileOnce(`alpha ${premultiply}`, () => ({
    prepare(start: I32, end: I32): I32 {
      const [clear, partial] = [new Variable(Mask.of(0)), new Variable(Mask.of(0))];
      forRange(start, end, 16, (at, skipIf) => {
        const texels = load.lanes(I32x4, at);
        const alpha = channelOf(texels, 3);
        skipIf(alpha.eq(255).all());
        clear.update((seen) => seen.or(alpha.eq(0)));
        partial.update((seen) => seen.or(alpha.ne(0).and(alpha.ne(255))));
        if (premultiply) store.lanes(at, premultiplied(texels));
      });
      return clear.get().any().mul(Alphas.clear).or(partial.get().any().mul(Alphas.partial));
    },
  }));

/** The share of each source texel in texel `index` of `count`. An odd size spreads three texels over each. */
function boxWeights(taps: number, index: I32, count: I32): F32x4[] {
  if (taps < 3) return Array(taps).fill(F32x4.of(1 / taps));
  const [i, n] = [index, count].map((value) => F32x4.from(I32x4.splat(value)));
  return [n.sub(i), n, i.add(1)].map((weight) => weight.mul(n.mul(2).add(1).reciprocal()));
}

/** How many texels along a side of this size go into one of the next level's. */
export const tapsFor = (size: number): number => (size === 1 ? 1 : 2 + (size & 1));

/** The means of four blocks of 2×2 texels, whose rows start at `upper` and `lower`. */
function meansOfBlocks(upper: I32, lower: I32, linearLight: boolean): I32x4 {
  const corners = [upper, lower].flatMap((row) => {
    const [left, right] = [load.lanes(I32x4, row), load.lanes(I32x4, row, 16)];
    return [left.shuffle(right, [0, 2, 4, 6]), left.shuffle(right, [1, 3, 5, 7])];
  });
  const means = LANES.map((channel) => {
    const isLight = linearLight && channel < 3;
    const levels = corners
      .map((texels) => channelOf(texels, channel))
      .map((level) => (isLight ? level.mul(level) : level));
    const mean = F32x4.from(levels.reduce((sum, level) => sum.add(level))).mul(1 / 4);
    return (isLight ? mean.sqrt() : mean)
      .round()
      .toInteger()
      .shl(8 * channel);
  });
  return means.reduce((texels, channel) => texels.or(channel));
}

/** The texel that starts at `first`, from `across` × `down` weighted ones. It is in lane 0. */
function weightedMean(first: I32, rowBytes: I32, across: F32x4[], down: F32x4[], linearLight: boolean): I32x4 {
  const onColors = (channels: F32x4, change: (channels: F32x4) => F32x4): F32x4 =>
    linearLight ? I32x4.from(LANES).lt(3).pick(change(channels), channels) : channels;
  let sum = F32x4.of(0);
  down.forEach((rowWeight, row) =>
    across.forEach((columnWeight, column) => {
      const texel = load.quarter(U8x16, first.add(rowBytes.mul(row)), 4 * column);
      const channels = onColors(F32x4.from(texel.widenLow().widenLow()), (level) => level.mul(level));
      sum = sum.add(channels.mul(columnWeight.mul(rowWeight)));
    }),
  );
  return onColors(sum, (square) => square.sqrt())
    .round()
    .toInteger()
    .swizzle([0, 4, 8, 12, ...Array(12).fill(128)]);
}

/**
 * `halve` makes some rows of a mipmap level of `width` × `height` from the one before, by the area that each texel covers.
 * It may write up to three texels past a row's end, so the border is written afterwards.
 */
export const halvingKernel = (tapsAcross: number, tapsDown: number, linearLight: boolean): KernelModule =>
  compileOnce(`halve ${tapsAcross} ${tapsDown} ${linearLight}`, () => ({
    halve(
      source: I32,
      sourceRowBytes: I32,
      target: I32,
      targetRowBytes: I32,
      width: I32,
      height: I32,
      firstRow: I32,
      endRow: I32,
    ): void {
      const isEven = tapsAcross === 2 && tapsDown === 2;
      forRange(firstRow, endRow, 1, (y) =>
        forRange(0, width, isEven ? 4 : 1, (x) => {
          const from = source.add(y.shl(1).mul(sourceRowBytes)).add(x.shl(3));
          const to = target.add(y.mul(targetRowBytes)).add(x.shl(2));
          if (isEven) return store.lanes(to, meansOfBlocks(from, from.add(sourceRowBytes), linearLight));
          const [across, down] = [boxWeights(tapsAcross, x, width), boxWeights(tapsDown, y, height)];
          store.lane(to, weightedMean(from, sourceRowBytes, across, down, linearLight), 0);
        }),
      );
    },
  }));
