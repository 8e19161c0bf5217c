// Rasterizes opaque triangles into depths and triangle ids alone. Each sample is shaded once, afterwards.
import { forRange, pin, rarely, repeat, Variable, when } from '../simd/control.ts';
import { F32x4 } from '../simd/float-lanes.ts';
import { I32x4 } from '../simd/integer-lanes.ts';
import { LANES, type Lanes, type Mask } from '../simd/lanes.ts';
import { load, store } from '../simd/memory.ts';
import type { I32 } from '../simd/scalar.ts';
import { vec2 } from '../simd/vectors.ts';
import { Bin } from './bin.ts';
import { edgeFunctions, isInsideAll, isTooLarge } from './edge-functions.ts';
import { fetchAhead, verticesOf } from './entries.ts';
import { depthAt, depthPlane, positionOf, type DepthPlane } from './interpolation.ts';
import { compileOnce, type KernelModule } from './kernel-library.ts';
import { dropHidden, updateOcclusion } from './occlusion.ts';
import { pointAt } from './outlines.ts';
import { rasterizePolygon, type Group } from './rasterization.ts';
import { BIN_HEIGHT, BIN_ROW_BYTES, BIN_WIDTH, Entry, Workspace } from './records.ts';
import { triangleBoxes } from './triangle-boxes.ts';

/** The triangles that are tested for occlusion together. */
const LOT = 32;
/** Occlusion is brought up to date once boxes of this many samples have been drawn. A dense mesh's are too small to count. */
const OCCLUDER_SAMPLES = { total: 2 * BIN_WIDTH * BIN_HEIGHT, each: 32 };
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

/** Returns the samples in each triangle's box. */
function rasterizeFour(bin: Bin, firstEntry: I32, end: I32): I32x4 {
  const { vertices, corners, left, right, top, bottom } = triangleBoxes(bin, firstEntry, end);

  const [binLeft, binTop] = [I32x4.splat(bin.left), I32x4.splat(bin.top)];
  const samples = pin(right.sub(left).mul(bottom.sub(top)));
  const isLarge = isTooLarge(corners).or(right.sub(left).gt(SMALL_WIDTH));
  const edges = edgeFunctions(corners, binLeft.add(left), binTop.add(top));
  const plane = depthPlane(vertices);
  // These differences are exact, so stepping them gives just what `depthAt` does.
  const fromOrigin = vec2(F32x4.from(binLeft.add(left)), F32x4.from(binTop.add(top)))
    .add(0.5)
    .sub(plane.origin);
  // Each side fits a byte, and a box that is too large for the small path has its top bit set.
  const boxes = left.or(right.shl(8)).or(top.shl(16)).or(bottom.shl(24)).or(isLarge.as(I32x4).shl(31));
  store.lanes(bin.workspace, boxes, Workspace.scratch);
  const values = [
    ...edges.flatMap((edge) => Object.values(edge)),
    ...fromOrigin.components,
    ...plane.slope.components,
    plane.atOrigin,
    plane.nearest,
  ];
  const pinned = new Map<Lanes, Lanes>(values.map((value) => [value, pin(value)]));

  const nextLane = new Variable(I32x4.of(0x0302_0100));
  forRange(0, end.sub(firstEntry).shrUnsigned(4).min(4), 1, (lane) => {
    const entry = firstEntry.add(lane.shl(4));
    const laneBytes = nextLane.get();
    nextLane.set(laneBytes.add(0x0404_0404));
    const read = <T extends Lanes>(value: T): T => (pinned.get(value) as T).swizzleBy(laneBytes);
    const [boxLeft, boxRight, boxTop, last] = LANES.map((side) =>
      load.u8(bin.workspace.add(lane.shl(2)), Workspace.scratch + side),
    );
    const depths: DepthPlane = {
      nearest: read(plane.nearest),
      origin: vec2(0),
      atOrigin: read(plane.atOrigin),
      slope: plane.slope.map(read),
    };
    const bySpans = (): void => {
      const outline = verticesOf(entry, 3).map(pointAt);
      const origin = positionOf({ x: I32x4.splat(outline[0].x), y: I32x4.splat(outline[0].y) });
      rasterizePolygon(bin, outline, (group) => keepNearest(group, depthAt({ ...depths, origin }, group), entry));
    };
    const bySamples = (): void => {
      const steps = edges.map((edge) => ({ right: read(edge.right), down: read(edge.down) }));
      const columnValues = edges.map(
        (edge, i) => new Variable(read(edge.value).add(steps[i].right.mul(I32x4.from(LANES)))),
      );
      const [start, columnX] = [bin.address(boxLeft, boxTop), new Variable(read(fromOrigin.x).add(F32x4.from(LANES)))];
      const [startY, height] = [read(fromOrigin.y), last.sub(boxTop).mul(BIN_ROW_BYTES)];
      const nextColumn = new Variable(start);
      repeat(() => {
        const [columnTop, x] = [nextColumn.get(), columnX.get()];
        const values = columnValues.map((value) => new Variable(value.get()));
        const [nextAddress, nextY] = [new Variable(columnTop), new Variable(startY)];
        repeat(() => {
          const [address, y] = [nextAddress.get(), nextY.get()];
          const covered = isInsideAll(values.map((value) => value.get()));
          keepNearest({ address, covered }, depthAt(depths, vec2(x, y)), entry);
          values.forEach((value, i) => value.update((now) => now.add(steps[i].down)));
          nextAddress.set(address.add(BIN_ROW_BYTES));
          nextY.set(y.add(1));
          return address.add(BIN_ROW_BYTES).below(columnTop.add(height));
        });
        columnValues.forEach((value, i) => value.update((now) => now.add(steps[i].right.shl(2))));
        columnX.set(x.add(4));
        nextColumn.set(columnTop.add(16));
        return columnTop.add(16).below(bin.address(boxRight, boxTop));
      });
    };
    rarely(last.shr(7), bySpans, bySamples);
  });
  return samples;
}

function rasterizeUnhidden(bin: Bin, entries: I32, end: I32): void {
  const { workspace } = bin;
  fetchAhead(workspace, entries, end, Entry.vertices + 4);
  forRange(entries, end, LOT * Entry.bytes, (lot) => {
    rarely(load.i32(workspace, Workspace.occluderSamples).ge(OCCLUDER_SAMPLES.total), () => {
      updateOcclusion(bin);
      store.i32(workspace, 0, Workspace.occluderSamples);
      store.i32(workspace, 1, Workspace.hasOcclusion);
    });
    const whole = lot.add(LOT * Entry.bytes);
    const lotEnd = new Variable(whole.below(end).pick(whole, end));
    when(load.i32(workspace, Workspace.hasOcclusion), () => lotEnd.update((full) => dropHidden(bin, lot, full)));
    const [keptEnd, drawn] = [lotEnd.get(), new Variable(I32x4.of(0))];
    forRange(lot, keptEnd, 4 * Entry.bytes, (first) => {
      const samples = rasterizeFour(bin, first, keptEnd);
      drawn.update((sum) => sum.add(samples.sub(OCCLUDER_SAMPLES.each).max(0)));
    });
    const total = drawn
      .get()
      .lanes()
      .reduce((a, b) => a.add(b), load.i32(workspace, Workspace.occluderSamples));
    store.i32(workspace, total, Workspace.occluderSamples);
  });
}

/** `findVisible(workspace, entries, end)`. It is the same for every shader. */
export const visibilityKernel = (brief: boolean): KernelModule =>
  compileOnce(
    `visibility ${brief}`,
    () => ({
      findVisible(workspace: I32, entries: I32, end: I32): void {
        const bin = new Bin(workspace);
        if (brief) forRange(entries, end, 4 * Entry.bytes, (first) => rasterizeFour(bin, first, end));
        else rasterizeUnhidden(bin, entries, end);
      },
    }),
    !brief,
  );
