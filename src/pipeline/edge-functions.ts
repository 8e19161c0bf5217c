// Exact coverage of small triangles, four at a time, in 32 bits.
import type { I32x4 } from '../simd/integer-lanes.ts';
import type { Mask } from '../simd/lanes.ts';
import type { Points } from './bin.ts';
import { SUBPIXEL_BITS, SUBPIXELS } from './records.ts';

/** Up to this many samples across and down, a triangle's edge functions fit in 32 bits. */
const SMALL_EXTENT = 100;

/** At least 0 inside, with the top-left rule folded in, and its change for a step right and down. */
export type EdgeFunction = Record<'value' | 'right' | 'down', I32x4>;

/** At the sample in `column` and `row` of the picture, for corners that run clockwise. */
export function edgeFunctions(corners: readonly Points[], column: I32x4, row: I32x4): EdgeFunction[] {
  const [x, y] = [column, row].map((sample) => sample.shl(SUBPIXEL_BITS).add(SUBPIXELS / 2));
  return corners.map((from, i) => {
    const to = corners[(i + 1) % 3];
    const [run, drop] = [to.x.sub(from.x), from.y.sub(to.y)];
    const isNotTopLeft = run.add(drop.shl(16)).le(0); // A left edge runs up, and a top edge runs level to the right.
    const value = isNotTopLeft
      .as(run.kind)
      .add(run.mul(y.sub(from.y)))
      .add(drop.mul(x.sub(from.x)));
    return { value, right: drop.shl(SUBPIXEL_BITS), down: run.shl(SUBPIXEL_BITS) };
  });
}

export const isInsideAll = (values: readonly I32x4[]): Mask => values.reduce((a, b) => a.or(b)).ge(0);

export function isTooLarge(corners: readonly Points[]): Mask {
  const [across, down] = [corners.map(({ x }) => x), corners.map(({ y }) => y)].map((along) =>
    along.reduce((a, b) => a.max(b)).sub(along.reduce((a, b) => a.min(b))),
  );
  return across.max(down).gt(SMALL_EXTENT * SUBPIXELS);
}
