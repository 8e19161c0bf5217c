// Sorts a batch's staged primitives into bins. Counting first lets a batch take its memory in one piece, so it
// either fits in the arena whole or is left for the next pass.
import { forRange, rarely, Variable } from '../simd/control.ts';
import { I32x4 } from '../simd/integer-lanes.ts';
import { exchange, fixed, load, store } from '../simd/memory.ts';
import { I32 } from '../simd/scalar.ts';
import type { KernelSources } from './kernel-library.ts';
import { pass } from './pass-values.ts';
import { Entry, Pass, Segment, Staged, Workspace } from './records.ts';

/** Calls `visit` with four times the index of each bin that each staged primitive reaches. */
function forEachBinReached(workspace: I32, stagedEnd: I32, visit: (staged: I32, bin: I32) => void): void {
  forRange(workspace.add(Workspace.staged), stagedEnd, Staged.bytes, (staged) => {
    const [first, extent] = [fixed.i32(staged, Staged.firstBin).shl(2), fixed.i32(staged, Staged.extent)];
    const rowBytes = pass.integer(Pass.binsPerRow).shl(2);
    const visitAll = (): void =>
      forRange(first, first.add(extent.shr(16).add(1).mul(rowBytes)), rowBytes, (row) =>
        forRange(row, row.add(extent.and(0xffff).add(1).shl(2)), 4, (bin) => visit(staged, bin)),
      );
    rarely(extent, visitAll, () => visit(staged, first));
  });
}

const forEachTouched = (workspace: I32, visit: (bin: I32) => void): void =>
  forRange(workspace.add(Workspace.touchedBins), load.i32(workspace, Workspace.touchedEnd), 4, (at) =>
    visit(load.i32(at)),
  );

export const binningKernels: KernelSources = {
  /** Returns the bytes that `fillBins` needs. */
  countBins(workspace: I32, stagedEnd: I32): I32 {
    const [touched, total] = [new Variable(workspace.add(Workspace.touchedBins)), new Variable(I32.of(0))];
    forEachBinReached(workspace, stagedEnd, (_, bin) => {
      const bytes = load.i32(workspace.add(bin), Workspace.binCursors);
      store.i32(workspace.add(bin), bytes.add(Entry.bytes), Workspace.binCursors);
      rarely(bytes.isZero(), () => {
        store.i32(touched.get(), bin);
        touched.update((at) => at.add(4));
      });
    });
    store.i32(workspace, touched.get(), Workspace.touchedEnd);
    forEachTouched(workspace, (bin) =>
      total.update((sum) => sum.add(load.i32(workspace.add(bin), Workspace.binCursors)).add(Segment.entries)),
    );
    return total.get();
  },

  /** Gives each bin that the batch touches a segment, in the memory at `space`. */
  fillBins(workspace: I32, stagedEnd: I32, batch: I32, space: I32): void {
    const next = new Variable(space);
    forEachTouched(workspace, (bin) => {
      const segment = next.get();
      const entries = segment.add(Segment.entries);
      const end = entries.add(load.i32(workspace.add(bin), Workspace.binCursors));
      store.i32(segment, batch, Segment.batch);
      store.i32(segment, end, Segment.end);
      store.i32(segment, exchange(bin.add(Pass.binHeads), segment), Segment.older);
      store.i32(workspace.add(bin), entries, Workspace.binCursors);
      next.set(end);
    });
    forEachBinReached(workspace, stagedEnd, (staged, bin) => {
      const entry = load.i32(workspace.add(bin), Workspace.binCursors);
      store.lanes(entry, fixed.lanes(I32x4, staged, Staged.entry));
      store.i32(workspace.add(bin), entry.add(Entry.bytes), Workspace.binCursors);
    });
  },

  resetBins(workspace: I32): void {
    forEachTouched(workspace, (bin) => store.i32(workspace.add(bin), 0, Workspace.binCursors));
  },
};
