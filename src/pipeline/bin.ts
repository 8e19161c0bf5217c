// A bin, as a kernel sees it: where its samples are, which of them a box covers, and the loop over its rows.
import { repeat, Variable } from '../simd/control.ts';
import { F32x4 } from '../simd/float-lanes.ts';
import { I32x4 } from '../simd/integer-lanes.ts';
import { fixed } from '../simd/memory.ts';
import { I32 } from '../simd/scalar.ts';
import { StagedBody } from '../simd/stages.ts';
import { BIN_ROW_BYTES, QUEUE_BYTES, QUEUE_FULL_BYTES, SUBPIXEL_BITS, SUBPIXELS, Workspace } from './records.ts';

/** In subpixels, with y down. */
export interface Point<T = I32> {
  readonly x: T;
  readonly y: T;
}
export type Points = Point<I32x4>;

/** The arithmetic that one integer and four have in common. */
interface Integer<T> {
  add(other: T | number): T;
  sub(other: T | number): T;
  min(other: T | number): T;
  max(other: T | number): T;
  shl(bits: number): T;
  shr(bits: number): T;
}

/**
 * The samples, counted from `origin` and fewer than `count`, whose centres lie from the least of some coordinates up
 * to the greatest: the first, and the one after the last.
 */
export function sampleRange<T extends Integer<T>>(coordinates: readonly T[], origin: T, count: T, reach?: T): [T, T] {
  const [least, greatest] = [coordinates.reduce((a, b) => a.min(b)), coordinates.reduce((a, b) => a.max(b))];
  const start = origin.shl(SUBPIXEL_BITS).sub(SUBPIXELS / 2 - 1);
  return [
    least
      .sub(reach ? start.add(reach) : start)
      .shr(SUBPIXEL_BITS)
      .max(0),
    greatest
      .sub(reach ? start.sub(reach) : start)
      .shr(SUBPIXEL_BITS)
      .min(count),
  ];
}

/** The first sample at or after a coordinate. */
export const firstSample = (subpixels: I32): I32 => subpixels.add(SUBPIXELS / 2 - 1).shr(SUBPIXEL_BITS);

/** The work on a group of samples, which may be left in a queue halfway. */
export type Body = Pick<StagedBody, 'run' | 'drain' | 'queuedBytes'>;

const unstagedBody = (): Body => ({ run: (body) => body(), drain() {}, queuedBytes: I32.of(0) });

/** The bin that a thread is drawing. */
export class Bin {
  readonly workspace: I32;
  readonly left: I32;
  readonly top: I32;
  readonly width: I32;
  readonly height: I32;
  readonly #unstaged: boolean;

  constructor(workspace: I32, unstaged = false) {
    this.workspace = workspace;
    this.#unstaged = unstaged;
    const fields = [Workspace.binLeft, Workspace.binTop, Workspace.binWidth, Workspace.binHeight];
    [this.left, this.top, this.width, this.height] = fields.map((field) => fixed.i32(workspace, field));
  }

  /** Where a sample is, once the offset of one of the `Workspace`'s buffers is added. */
  address(column: I32, row: I32): I32 {
    return this.workspace.add(row.mul(BIN_ROW_BYTES)).add(column.shl(2));
  }

  /** The centres of four samples in a row, in the whole picture. */
  centersFrom(column: I32): F32x4 {
    return F32x4.from(I32x4.splat(this.left.add(column))).add(F32x4.from([0.5, 1.5, 2.5, 3.5]));
  }

  rowCenter(row: I32): F32x4 {
    return F32x4.from(I32x4.splat(this.top.add(row))).add(0.5);
  }

  /**
   * Goes through rows from `top`, which is above `bottom`. Each of `bodies` is run inside `visit`, and they are
   * drained whenever their queues fill.
   */
  forEachRow(top: I32, bottom: I32, bodyCount: number, visit: (row: I32, bodies: Body[]) => void): void {
    const next = new Variable(top);
    repeat(() => {
      const bodies = Array.from({ length: bodyCount }, (_, i) =>
        this.#unstaged ? unstagedBody() : new StagedBody(this.workspace.add(Workspace.queues + i * QUEUE_BYTES)),
      );
      repeat(() => {
        const row = next.get();
        next.set(row.add(1));
        visit(row, bodies);
        const queued = bodies.map((body) => body.queuedBytes).reduce((a, b) => a.add(b));
        return row.add(1).lt(bottom).and(queued.below(QUEUE_FULL_BYTES));
      });
      for (const body of bodies) body.drain();
      return next.get().lt(bottom);
    });
  }

  /** The columns and rows that a polygon's bounding box covers. Each end is one past the last. */
  boxOf(corners: readonly Point[]): { left: I32; right: I32; top: I32; bottom: I32 } {
    const [left, right] = sampleRange(
      corners.map(({ x }) => x),
      this.left,
      this.width,
    );
    const [top, bottom] = sampleRange(
      corners.map(({ y }) => y),
      this.top,
      this.height,
    );
    return { left, right, top, bottom };
  }
}
