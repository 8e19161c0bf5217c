import { I32x4 } from '../simd/integer-lanes.ts';
import { LANES } from '../simd/lanes.ts';
import { load } from '../simd/memory.ts';
import type { I32 } from '../simd/scalar.ts';
import { sampleRange, type Bin, type Points } from './bin.ts';
import { pointsOf, recordPerLane, type RecordLanes } from './interpolation.ts';
import { Entry } from './records.ts';

/** Four triangles, and the samples of a bin that their boxes cover. Each end is one past the last. */
interface TriangleBoxes extends Readonly<Record<'left' | 'right' | 'top' | 'bottom', I32x4>> {
  readonly vertices: readonly RecordLanes[];
  readonly corners: readonly Points[];
}

/** Of the four entries from `first`. Lanes past `end` repeat the first. */
export function triangleBoxes(bin: Bin, first: I32, end: I32): TriangleBoxes {
  const entries = LANES.map((lane) => first.add(lane * Entry.bytes)).map((entry) =>
    entry === first ? first : entry.below(end).pick(entry, first),
  );
  const vertices = [0, 1, 2].map((corner) =>
    recordPerLane(entries.map((entry) => load.i32(entry, Entry.vertices + 4 * corner))),
  );
  const corners = vertices.map(pointsOf);
  const [left, right] = sampleRange(
    corners.map(({ x }) => x),
    I32x4.splat(bin.left),
    I32x4.splat(bin.width),
  );
  const [top, bottom] = sampleRange(
    corners.map(({ y }) => y),
    I32x4.splat(bin.top),
    I32x4.splat(bin.height),
  );
  return { vertices, corners, left, right, top, bottom };
}
