// Stage 3, rasterization: which samples of a bin a convex polygon covers. Corners are whole subpixels and every test
// is exact, with the top-left rule for a sample on an edge, so neighbours neither overlap nor leave a crack.
import { forRange, repeat, Variable, when } from '../simd/control.ts';
import { F32x4, F64x2 } from '../simd/float-lanes.ts';
import { I32x4 } from '../simd/integer-lanes.ts';
import { LANES, type Mask } from '../simd/lanes.ts';
import { load, store } from '../simd/memory.ts';
import { F64, I32, I64 } from '../simd/scalar.ts';
import type { Bin, Body, Point, Points } from './bin.ts';
import { SPAN_LIST_BYTES, SUBPIXEL_BITS, SUBPIXELS, Workspace } from './records.ts';

/** Twice the area of each of four triangles, in 64 bits. It is positive where they run clockwise on the screen. */
export function doubleArea([a, b, c]: readonly Points[]): { high: I32x4; low: I32x4 } {
  return I32x4.crossProduct(b.x.sub(a.x), c.y.sub(a.y), b.y.sub(a.y), c.x.sub(a.x));
}

/** Four samples in a row. */
export interface Group {
  /** As `Bin.address` gives it. */
  readonly address: I32;
  /** In the bin. */
  readonly row: I32;
  /** Their centres, in the whole picture. */
  readonly x: F32x4;
  readonly y: F32x4;
  readonly covered: Mask;
  /** Goes on to the next group. */
  readonly skipIf: (condition: I32) => void;
}

function forEachGroup(bin: Bin, row: I32, start: I32, end: I32, body: Body, visit: (group: Group) => void): void {
  const [nextAddress, nextX] = [new Variable(bin.address(start, row)), new Variable(bin.centersFrom(start))];
  const endX = F32x4.from(I32x4.splat(bin.left.add(end)));
  repeat((loop) => {
    const [address, x] = [nextAddress.get(), nextX.get()];
    const more = address.add(16).below(bin.address(end, row));
    nextAddress.set(address.add(16));
    nextX.set(x.add(4));
    const skipIf = (condition: I32): void =>
      when(condition, () => {
        loop.restartIf(more);
        loop.exitIf(I32.of(1));
      });
    body.run(() => visit({ address, row, x, y: bin.rowCenter(row), covered: x.lt(endX), skipIf }));
    return more;
  });
}

/** Where an edge crosses each row of a bin: column ⌊start + row · slope⌋ is the first sample to its right. */
function crossing(bin: Bin, from: Point, to: Point): { start: F64; slope: F64; rise: I32 } {
  const [run, rise] = [to.x.sub(from.x), to.y.sub(from.y)];
  const offset = (origin: I32, corner: I32): I64 =>
    I64.from(
      origin
        .shl(SUBPIXEL_BITS)
        .add(SUBPIXELS / 2)
        .sub(corner),
    );
  const atFirstSample = I64.from(run)
    .mul(offset(bin.top, from.y))
    .sub(I64.from(rise).mul(offset(bin.left, from.x)));
  // The half gives a sample on the edge to a left edge, which runs upwards, and not to a right one. It also keeps the
  // quotient so far from a whole number that float64's rounding cannot move it across one.
  const tieBreak = rise.lt(0).pick(F64.of(0.5), -0.5);
  const perColumn = F64.of(1 / SUBPIXELS).div(F64.from(rise.isZero().pick(I32.of(1), rise)));
  return {
    start: F64.from(atFirstSample).add(tieBreak).mul(perColumn).add(1),
    slope: F64.from(run).mul(SUBPIXELS).mul(perColumn),
    rise,
  };
}

/** For four rows of a bin, the first column that is worth visiting, and the one after the last. */
export type SpanLimit = (rows: I32x4) => [I32x4, I32x4];

/** The first row that has a span, and the one after the last. */
export interface Rows {
  readonly top: I32;
  readonly bottom: I32;
}

const spanAt = (bin: Bin, row: I32): I32 => bin.workspace.add(row.shl(2));

/** Works out each row's span in a convex polygon whose corners run clockwise on the screen. */
export function findSpans(bin: Bin, corners: readonly Point[], isUprightRectangle = false): Rows {
  const { left, right, top, bottom } = bin.boxOf(corners);
  const edges = isUprightRectangle
    ? []
    : corners.map((corner, i) => crossing(bin, corner, corners[(i + 1) % corners.length]));
  when(top.lt(bottom), () =>
    forRange(top, bottom, 4, (row) => {
      const upper = F64x2.widen(I32x4.splat(row).add(I32x4.from(LANES)));
      let [start, end] = [I32x4.splat(left), I32x4.splat(right)];
      // A level edge bounds no span: it is the top or bottom of the box.
      for (const edge of edges) {
        const [first, second] = [upper, upper.add(2)].map((pair) =>
          pair.mul(F64x2.from(edge.slope)).add(F64x2.from(edge.start)).toInteger(),
        );
        const columns = first.shuffle(second, [0, 1, 4, 5]);
        const rise = I32x4.splat(edge.rise);
        start = start.max(columns.and(rise.lt(0).as(I32x4)));
        end = end.min(rise.gt(0).pick(columns, end));
      }
      store.lanes(spanAt(bin, row), start, Workspace.spans);
      store.lanes(spanAt(bin, row), end, Workspace.spans + SPAN_LIST_BYTES);
    }),
  );
  return { top, bottom };
}

/** Cuts the spans down into a second pair of lists, and returns the rows that still have any. */
function limitSpans(bin: Bin, { top, bottom }: Rows, limit: SpanLimit): Rows {
  const filled = new Variable(I32x4.of(0));
  when(top.lt(bottom), () =>
    forRange(top, bottom, 4, (row) => {
      const rows = I32x4.splat(row).add(I32x4.from(LANES));
      const [first, after] = limit(rows);
      const start = load.lanes(I32x4, spanAt(bin, row), Workspace.spans).max(first);
      const end = load.lanes(I32x4, spanAt(bin, row), Workspace.spans + SPAN_LIST_BYTES).min(after);
      store.lanes(spanAt(bin, row), start, Workspace.limitedSpans);
      store.lanes(spanAt(bin, row), end, Workspace.limitedSpans + SPAN_LIST_BYTES);
      const hasSpan = start.lt(end).and(rows.lt(I32x4.splat(bottom)));
      filled.update((bits) => bits.or(I32x4.from([1, 2, 4, 8]).shl(row).and(hasSpan.as(I32x4))));
    }),
  );
  const bits = filled
    .get()
    .lanes()
    .reduce((a, b) => a.or(b));
  return { top: bits.trailingZeros(), bottom: I32.of(32).sub(bits.leadingZeros()) };
}

export function visitSpans(bin: Bin, rows: Rows, visit: (group: Group) => void, limit?: SpanLimit): void {
  const { top, bottom } = limit ? limitSpans(bin, rows, limit) : rows;
  const lists = limit ? Workspace.limitedSpans : Workspace.spans;
  when(top.lt(bottom), () =>
    bin.forEachRow(top, bottom, 1, (row, [body]) => {
      const [start, end] = [lists, lists + SPAN_LIST_BYTES].map((list) => load.i32(spanAt(bin, row), list));
      when(start.lt(end), () => forEachGroup(bin, row, start, end, body, visit));
    }),
  );
}

/** Visits the samples inside such a polygon. */
export function rasterizePolygon(bin: Bin, corners: readonly Point[], visit: (group: Group) => void): void {
  visitSpans(bin, findSpans(bin, corners), visit);
}

/** The same for an upright rectangle, given by two opposite corners. */
export function rasterizeRectangle(bin: Bin, corners: readonly Point[], visit: (group: Group) => void): void {
  const { left, right, top, bottom } = bin.boxOf(corners);
  when(top.lt(bottom).and(left.lt(right)), () =>
    bin.forEachRow(top, bottom, 1, (row, [body]) => forEachGroup(bin, row, left, right, body, visit)),
  );
}
