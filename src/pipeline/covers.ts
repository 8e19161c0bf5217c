// Finds where a bin's list of opaque quads has hidden everything before it, so that drawing can start there.
import { Draw, Entry, QuadDraw, Segment, SUBPIXELS, Workspace } from './records.ts';

/** Whether a quad, given by the index of its first corner, covers a box of sample centres in subpixels. */
function contains(
  integers: Int32Array,
  corners: number,
  left: number,
  top: number,
  right: number,
  bottom: number,
): boolean {
  for (let edge = 0; edge < 8; edge += 2) {
    const x = integers[corners + edge];
    const y = integers[corners + edge + 1];
    const run = integers[corners + ((edge + 2) & 7)] - x;
    const rise = integers[corners + ((edge + 3) & 7)] - y;
    // The edge function, at the box's corner where it is least. The margin is past any rounding.
    if (run * ((run < 0 ? bottom : top) - y) - rise * ((rise > 0 ? right : left) - x) <= SUBPIXELS) return false;
  }
  return true;
}

/** How many of `count` samples, from the one centred at `first`, lie from `start` up to `end`. */
const samplesBetween = (start: number, end: number, first: number, count: number): number =>
  Math.min(count, Math.ceil((end - first) / SUBPIXELS)) - Math.max(0, Math.ceil((start - first) / SUBPIXELS));

/**
 * The last entry of a segment from which on every sample of the workspace's bin is covered, or 0. Copied chunks are
 * upright, and those of one material never overlap, so they may cover it together.
 */
export function lastCover(integers: Int32Array, segment: number, workspace: number, areCopied: boolean): number {
  const at = workspace >>> 2;
  const width = integers[at + Workspace.binWidth / 4];
  const height = integers[at + Workspace.binHeight / 4];
  const left = (integers[at + Workspace.binLeft / 4] + 0.5) * SUBPIXELS;
  const top = (integers[at + Workspace.binTop / 4] + 0.5) * SUBPIXELS;
  let [material, samples] = [0, 0];
  for (
    let entry = (integers[(segment + Segment.end) >>> 2] >>> 0) - Entry.bytes;
    entry >= segment + Segment.entries;
    entry -= Entry.bytes
  ) {
    const quad = integers[(entry + Entry.draw) >>> 2] >>> 2;
    const corners = quad + QuadDraw.corners / 4;
    if (!areCopied) {
      if (contains(integers, corners, left, top, left + (width - 1) * SUBPIXELS, top + (height - 1) * SUBPIXELS))
        return entry;
      continue;
    }
    if (material !== integers[quad + Draw.material / 4]) samples = 0;
    material = integers[quad + Draw.material / 4];
    samples +=
      samplesBetween(integers[corners], integers[corners + 4], left, width) *
      samplesBetween(integers[corners + 1], integers[corners + 5], top, height);
    if (samples === width * height) return entry;
  }
  return 0;
}
