import { Entry, QuadDraw, Segment, SUBPIXELS, Workspace } from './records.ts';

/** The last entry of a segment of quads that covers every sample of the workspace's bin, or 0. */
export function lastCover(integers: Int32Array, segment: number, workspace: number): number {
  const at = workspace >>> 2;
  const left = (integers[at + Workspace.binLeft / 4] + 0.5) * SUBPIXELS;
  const top = (integers[at + Workspace.binTop / 4] + 0.5) * SUBPIXELS;
  const width = (integers[at + Workspace.binWidth / 4] - 1) * SUBPIXELS;
  const height = (integers[at + Workspace.binHeight / 4] - 1) * SUBPIXELS;
  for (
    let entry = (integers[(segment + Segment.end) >>> 2] >>> 0) - Entry.bytes;
    entry >= segment + Segment.entries;
    entry -= Entry.bytes
  ) {
    const corners = (integers[(entry + Entry.draw) >>> 2] + QuadDraw.corners) >>> 2;
    let edge = 0;
    for (; edge < 4; edge++) {
      const x = integers[corners + 2 * edge];
      const y = integers[corners + 2 * edge + 1];
      const run = integers[corners + ((2 * edge + 2) & 7)] - x;
      const rise = integers[corners + ((2 * edge + 3) & 7)] - y;
      // The edge function, at the bin's corner where it is least. The margin is past any rounding.
      if (run * (top + (run < 0 ? height : 0) - y) - rise * (left + (rise > 0 ? width : 0) - x) <= SUBPIXELS) break;
    }
    if (edge === 4) return entry;
  }
  return 0;
}
