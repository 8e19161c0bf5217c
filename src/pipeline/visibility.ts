// Rasterizes opaque triangles into depths and triangle ids alone. Each sample is shaded once, afterwards.
import { forRange, rarely, repeat, Variable } from '../simd/control.ts';
import { F32x4 } from '../simd/float-lanes.ts';
import { I32x4 } from '../simd/integer-lanes.ts';
import { LANES, type Lanes, type Mask } from '../simd/lanes.ts';
import { fixed, load, store } from '../simd/memory.ts';
import type { I32 } from '../simd/scalar.ts';
import { vec2 } from '../simd/vectors.ts';
import { depthPlane, pointsOf, recordPerLane, valueOf, type Plane } from './interpolation.ts';
import { compileOnce, type KernelModule } from './kernel-library.ts';
import { pointAt } from './outlines.ts';
import { Bin, rasterizePolygon, sampleRange, type Group, type Points } from './rasterization.ts';
import { BIN_ROW_BYTES, Entry, SUBPIXEL_BITS, SUBPIXELS, Workspace } from './records.ts';

/** Up to this many samples across and down, a triangle's edge functions fit in 32 bits. */
const SMALL_EXTENT = 100;
/** Up to this width, testing each sample of the box is quicker than finding spans. */
const SMALL_WIDTH = 16;

/** Depth runs from 1 at the near plane to 0 at the far one, where floats are densest. The first of equals wins. */
function keepNearest({ address, covered }: Pick<Group, 'address' | 'covered'>, depth: F32x4, entry: I32): void {
  const [known, ids] = [
    load.lanes(F32x4, address, Workspace.depths),
    load.lanes(I32x4, address, Workspace.triangleIds),
  ];
  const nearer: Mask = covered.and(depth.gt(known));
  store.lanes(address, nearer.pick(depth, known), Workspace.depths);
  store.lanes(address, nearer.pick(I32x4.splat(entry), ids), Workspace.triangleIds);
}

/** Holds values that were computed for four triangles at once, to be read back a triangle at a time. */
class SetupTable {
  readonly #workspace: I32;
  readonly #offsets = new Map<Lanes, number>();

  constructor(workspace: I32, values: readonly Lanes[]) {
    this.#workspace = workspace;
    values.forEach((value, i) => {
      this.#offsets.set(value, Workspace.triangleSetup + 16 * i);
      store.lanes(workspace, value, Workspace.triangleSetup + 16 * i);
    });
  }

  integer(value: I32x4, lane: I32): I32 {
    return load.i32(this.#workspace.add(lane.shl(2)), this.#offsets.get(value));
  }

  splat<T extends Lanes>(value: T, lane: I32): T {
    return load.splat(value.kind, this.#workspace.add(lane.shl(2)), this.#offsets.get(value));
  }
}

/** An edge function: at least 0 inside, with the top-left rule folded in, and its change for a step right and down. */
function edgeFunction(from: Points, to: Points, first: Points): Record<'value' | 'right' | 'down', I32x4> {
  const [run, rise] = [to.x.sub(from.x), to.y.sub(from.y)];
  const isTopLeft = rise.lt(0).or(rise.eq(0).and(run.gt(0)));
  const value = run
    .mul(first.y.sub(from.y))
    .sub(rise.mul(first.x.sub(from.x)))
    .add(isTopLeft.not().as(I32x4));
  return { value, right: rise.neg().shl(SUBPIXEL_BITS), down: run.shl(SUBPIXEL_BITS) };
}

function extentOf(coordinates: readonly I32x4[]): I32x4 {
  return coordinates.reduce((a, b) => a.max(b)).sub(coordinates.reduce((a, b) => a.min(b)));
}

function rasterizeFour(bin: Bin, firstEntry: I32, end: I32): void {
  const lastEntry = end.sub(Entry.bytes);
  const entries = LANES.map((lane) => firstEntry.add(lane * Entry.bytes)).map((entry) =>
    entry.below(end).pick(entry, lastEntry),
  );
  const vertices = [0, 1, 2].map((corner) => recordPerLane(entries.map((entry) => fixed.i32(entry, 4 * corner))));
  const corners = vertices.map(pointsOf);
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  const [binLeft, binTop] = [I32x4.splat(bin.left), I32x4.splat(bin.top)];
  const [left, right] = sampleRange(xs, binLeft, I32x4.splat(bin.width));
  const [top, bottom] = sampleRange(ys, binTop, I32x4.splat(bin.height));
  const isLarge = extentOf(xs)
    .max(extentOf(ys))
    .gt(SMALL_EXTENT * SUBPIXELS)
    .or(right.sub(left).gt(SMALL_WIDTH));
  const center = (sample: I32x4): I32x4 => sample.shl(SUBPIXEL_BITS).add(SUBPIXELS / 2);
  const first = { x: center(binLeft.add(left)), y: center(binTop.add(top)) };
  const edges = corners.map((corner, i) => edgeFunction(corner, corners[(i + 1) % 3], first));
  const plane = depthPlane(vertices);
  const [firstX, firstY] = [first.x, first.y].map((subpixels) => F32x4.from(subpixels.shr(SUBPIXEL_BITS)).add(0.5));
  const firstAddress = top.mul(BIN_ROW_BYTES).add(left.shl(2)).add(I32x4.splat(bin.workspace));
  const [widthBytes, heightBytes] = [right.sub(left).shl(2), bottom.sub(top).mul(BIN_ROW_BYTES)];
  const table = new SetupTable(bin.workspace, [
    ...edges.flatMap((edge) => Object.values(edge)),
    ...plane.origin.components,
    ...plane.slope.components,
    plane.atOrigin,
    firstX,
    firstY,
    firstAddress,
    widthBytes,
    heightBytes,
  ]);

  const large = isLarge.bits();
  forRange(0, end.sub(firstEntry).shrUnsigned(4).min(4), 1, (lane) => {
    const entry = firstEntry.add(lane.shl(4));
    const read = <T extends Lanes>(value: T): T => table.splat(value, lane);
    const depths: Plane = {
      origin: plane.origin.map(read),
      atOrigin: read(plane.atOrigin),
      slope: plane.slope.map(read),
    };
    const bySpans = (): void => {
      const outline = [0, 1, 2].map((corner) => pointAt(fixed.i32(entry, 4 * corner)));
      rasterizePolygon(bin, outline, (group) => keepNearest(group, valueOf(depths, group), entry));
    };
    const bySamples = (): void => {
      const steps = edges.map((edge) => ({ right: read(edge.right), down: read(edge.down) }));
      const columnValues = edges.map(
        (edge, i) => new Variable(read(edge.value).add(steps[i].right.mul(I32x4.from(LANES)))),
      );
      const [start, columnX] = [table.integer(firstAddress, lane), new Variable(read(firstX).add(F32x4.from(LANES)))];
      const [startY, height] = [read(firstY), table.integer(heightBytes, lane)];
      forRange(start, start.add(table.integer(widthBytes, lane)), 16, (columnTop) => {
        const x = columnX.get();
        const values = columnValues.map((value) => new Variable(value.get()));
        const [nextAddress, nextY] = [new Variable(columnTop), new Variable(startY)];
        repeat(() => {
          const [address, y] = [nextAddress.get(), nextY.get()];
          const covered = values
            .map((value) => value.get())
            .reduce((a, b) => a.or(b))
            .ge(0);
          keepNearest({ address, covered }, valueOf(depths, vec2(x, y)), entry);
          values.forEach((value, i) => value.update((now) => now.add(steps[i].down)));
          nextAddress.set(address.add(BIN_ROW_BYTES));
          nextY.set(y.add(1));
          return address.add(BIN_ROW_BYTES).below(columnTop.add(height));
        });
        columnValues.forEach((value, i) => value.update((now) => now.add(steps[i].right.shl(2))));
        columnX.set(x.add(4));
      });
    };
    rarely(large.shr(lane).and(1), bySpans, bySamples);
  });
}

/** `findVisible(workspace, entries, end)`. It is the same for every shader. */
export const visibilityKernel = (): KernelModule =>
  compileOnce('visibility', () => ({
    findVisible(workspace: I32, entries: I32, end: I32): void {
      const bin = new Bin(workspace);
      forRange(entries, end, 4 * Entry.bytes, (entry) => rasterizeFour(bin, entry, end));
    },
  }));
