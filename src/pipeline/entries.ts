// Reading a bin's entries inside a kernel.
import { forRange, Variable } from '../simd/control.ts';
import { I32x4 } from '../simd/integer-lanes.ts';
import { fixed, store } from '../simd/memory.ts';
import type { I32 } from '../simd/scalar.ts';
import { sameRecord } from './interpolation.ts';
import { Draw, Entry, Workspace } from './records.ts';
import type { MeshPrimitives } from './surfaces.ts';

export const drawOf = (entry: I32): I32 => fixed.i32(entry, Entry.draw).and(~1);
export const verticesOf = (entry: I32, count: number): I32[] =>
  Array.from({ length: count }, (_, i) => fixed.i32(entry, Entry.vertices + 4 * i));

/** Reads a word of each entry's record. These cache misses overlap, where those of the drawing loop would not. */
export function fetchAhead(workspace: I32, entries: I32, end: I32, field: number): void {
  const sum = new Variable(entries);
  forRange(entries, end, Entry.bytes, (entry) => sum.update((words) => words.add(fixed.i32(fixed.i32(entry, field)))));
  store.i32(workspace, sum.get(), Workspace.scratch);
}

/** One primitive, for all four samples. */
export function primitiveAt(entry: I32, corners: number): MeshPrimitives {
  return {
    vertices: verticesOf(entry, corners).map(sameRecord),
    draw: sameRecord(drawOf(entry)),
    material: fixed.i32(drawOf(entry), Draw.material),
    backFacing: fixed.splat(I32x4, entry, Entry.draw).and(1).ne(0),
  };
}
