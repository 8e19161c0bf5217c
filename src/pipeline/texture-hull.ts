// An octagon around the texels that are not clear. A sprite's rows are cut down to it, which changes no sample.
import { F32x4 } from '../simd/float-lanes.ts';
import { I32x4 } from '../simd/integer-lanes.ts';
import { LANES } from '../simd/lanes.ts';
import { fixed } from '../simd/memory.ts';
import type { I32 } from '../simd/scalar.ts';
import type { Vec2x4 } from '../simd/vectors.ts';
import type { Bin } from './bin.ts';
import type { SpanLimit } from './rasterization.ts';
import { QuadDraw } from './records.ts';

/** In texels and in samples, for rounding. */
const SLACK = 1 / 16;
const FAR = 1e9;

/** Texels in memory. `reach` is how far from its centre a texel shows. */
interface TexelBlock {
  readonly first: number;
  readonly rowWords: number;
  readonly width: number;
  readonly height: number;
  readonly reach: number;
}

/** Sixteen floats: four directions' x, then their y, then the least and the most along each. */
export function hullOf(words: Uint32Array, { first, rowWords, width, height, reach }: TexelBlock): number[] {
  const [across, down] = [
    [1, 0, 1, 1],
    [0, 1, width / height, -width / height],
  ];
  const [least, most] = [across.map(() => FAR), across.map(() => -FAR)];
  for (let y = 0, row = first; y < height; y++, row += rowWords) {
    let [left, right] = [0, width - 1];
    while (left <= right && words[row + left] === 0) left++;
    while (left < right && words[row + right] === 0) right--;
    for (let i = 0; i < 4 && left <= right; i++) {
      const spread = (reach + SLACK) * (across[i] + Math.abs(down[i]));
      least[i] = Math.min(least[i], across[i] * (left + 0.5) + down[i] * (y + 0.5) - spread);
      most[i] = Math.max(most[i], across[i] * (right + 0.5) + down[i] * (y + 0.5) + spread);
    }
  }
  return [...across, ...down, ...least, ...most];
}

/** The first row of texels that is not clear, and the one after the last. */
export const rowsOfHull = (hull: I32): I32[] =>
  [2, 3].map((part) =>
    fixed
      .lanes(F32x4, hull, 16 * part)
      .add(0.5)
      .toInteger()
      .lane(1),
  );

/** Where rows of a bin enter and leave a hull that lies at `corner` of a quad's texels. Each lane has one direction. */
export function hullLimit(bin: Bin, quad: I32, hull: I32, corner: Vec2x4): SpanLimit {
  const [across, down, least, most] = LANES.map((i) => fixed.lanes(F32x4, hull, 16 * i));
  const [atAnchor, perColumn, perRow] = [0, 4, 8].map((field) =>
    across
      .mul(fixed.float(quad, QuadDraw.texelMap + field))
      .add(down.mul(fixed.float(quad, QuadDraw.texelMap + 12 + field))),
  );
  const [anchorColumn, anchorRow] = [bin.left, bin.top].map((start, axis) =>
    fixed
      .float(quad, QuadDraw.anchor + 4 * axis)
      .sub(F32x4.from(I32x4.splat(start)))
      .sub(0.5),
  );
  // A direction that does not change along a row keeps all of the row or none.
  const columnsPerUnit = perColumn.abs().lt(1e-12).pick(F32x4.of(1e-12), perColumn).reciprocal();
  const rises = columnsPerUnit.gt(0);
  const shift = across.mul(corner.x).add(down.mul(corner.y)).sub(atAnchor);
  const slack = perColumn.abs().add(perRow.abs()).mul(SLACK);
  const [low, high] = [least.add(shift).sub(slack), most.add(shift).add(slack)];
  const [enter, leave] = [rises.pick(low, high), rises.pick(high, low)];
  return (rows) => {
    const fromAnchor = F32x4.from(rows).sub(anchorRow);
    const columnsAt = (bound: F32x4): F32x4[] =>
      LANES.map((lane) =>
        bound
          .broadcast(lane)
          .sub(fromAnchor.mul(perRow.broadcast(lane)))
          .mul(columnsPerUnit.broadcast(lane)),
      );
    const first = columnsAt(enter)
      .reduce((a, b) => a.max(b))
      .add(anchorColumn);
    const last = columnsAt(leave)
      .reduce((a, b) => a.min(b))
      .add(anchorColumn);
    return [first.add(1).toInteger(), last.add(1).toInteger()];
  };
}
