import type { Topology } from '../../math/topology.ts';
import type { Numbers } from './elements.ts';
import type { Primitive } from './schema.ts';

interface Mode {
  readonly topology: Topology;
  /** How many indices a list of separate primitives has, for `length` in this mode. */
  readonly length: (length: number) => number;
  /** Where in this mode's order the list's `i`th index is. */
  readonly source?: (i: number, length: number) => number;
}

const triangleOf = (i: number): number => Math.floor(i / 3);
const strip = (length: number): number => 3 * Math.max(0, length - 2);

/** By glTF's number: points, lines, line loop, line strip, triangles, triangle strip, triangle fan. */
const MODES: readonly Mode[] = [
  { topology: 'points', length: (length) => length },
  { topology: 'lines', length: (length) => length - (length % 2) },
  {
    topology: 'lines',
    length: (length) => (length < 2 ? 0 : 2 * length),
    source: (i, length) => ((i + 1) >> 1) % length,
  },
  { topology: 'lines', length: (length) => 2 * Math.max(0, length - 1), source: (i) => (i + 1) >> 1 },
  { topology: 'triangles', length: (length) => length - (length % 3) },
  // Every other triangle of a strip is wound backwards.
  {
    topology: 'triangles',
    length: strip,
    source: (i) => triangleOf(i) + (triangleOf(i) % 2 ? (3 - (i % 3)) % 3 : i % 3),
  },
  { topology: 'triangles', length: strip, source: (i) => (i % 3 === 0 ? 0 : triangleOf(i) + (i % 3)) },
];

export const topologyOf = (mode: Primitive['mode']): Topology => MODES[mode].topology;

export const listLength = (mode: Primitive['mode'], length: number): number => MODES[mode].length(length);

/** The indices of separate triangles, lines or points. Corners that are left over are dropped, as a GPU drops them. */
export function listIndices(mode: Primitive['mode'], given: Numbers | undefined, length: number): Uint32Array {
  const { source } = MODES[mode];
  if (given && !source) return new Uint32Array(given.subarray(0, listLength(mode, length)));
  const indices = new Uint32Array(listLength(mode, length));
  for (let i = 0; i < indices.length; i++) {
    const at = source ? source(i, length) : i;
    indices[i] = given ? given[at] : at;
  }
  return indices;
}

/** Numbers the vertices that `indices` use from 0, in place, and returns the old number of each. */
export function renumber(indices: Uint32Array): Uint32Array {
  const used = indices.toSorted().filter((vertex, i, sorted) => vertex !== sorted[i - 1]);
  for (let i = 0; i < indices.length; i++) {
    let [low, high] = [0, used.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (used[middle] < indices[i]) low = middle + 1;
      else high = middle;
    }
    indices[i] = low;
  }
  return used;
}
