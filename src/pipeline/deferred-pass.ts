// Shades each sample of a bin once, for the triangle that visibility.ts found there.
import { repeat, Variable, when } from '../simd/control.ts';
import { I32x4 } from '../simd/integer-lanes.ts';
import { LANES } from '../simd/lanes.ts';
import { fixed, load, store } from '../simd/memory.ts';
import { I32 } from '../simd/scalar.ts';
import { Bin, type Body } from './bin.ts';
import type { DrawState, MeshShape } from './draw-state.ts';
import { drawOf, primitiveAt } from './entries.ts';
import { shadeFragments, type Fragments } from './fragment-shading.ts';
import { recordPerLane } from './interpolation.ts';
import type { KernelSources } from './kernel-library.ts';
import { Draw, Entry, MaterialRecord, Workspace } from './records.ts';
import { meshSurface, type MeshPrimitives, type Samples } from './surfaces.ts';
import type { VaryingLayout } from './varyings.ts';

/** `shadeVisible(workspace, ownId)` shades the samples whose material names this kernel. */
export function deferredKernel(
  state: DrawState,
  shape: MeshShape,
  layout: VaryingLayout,
  onShaded: (fragments: Fragments) => void,
): KernelSources {
  function shade(primitives: MeshPrimitives, samples: Samples): I32x4 {
    const fragments = shadeFragments(state, layout, meshSurface(state, shape, layout, primitives, samples), samples);
    onShaded(fragments);
    return fragments.pixels;
  }

  const entriesAt = (address: I32): I32[] => LANES.map((lane) => load.i32(address, Workspace.triangleIds + 4 * lane));
  const differFrom = (entry: I32, entries: I32[]): I32 =>
    entries.map((other) => other.xor(entry)).reduce((a, b) => a.or(b));
  const isOwn = (material: I32, ownId: I32): I32 => fixed.i32(material, MaterialRecord.pixelKernel).eq(ownId);

  /** Shades for as long as all four samples show `entry`, which is set up only once. It moves `column` past them. */
  function shadeRun(bin: Bin, row: I32, column: Variable<I32>, entry: I32, ownId: I32, body: Body): void {
    const primitive = primitiveAt(entry, 3);
    const advance = (at: I32): I32 => {
      column.set(at.add(4));
      // Past the bin's last column the ids are null, or else the samples are never output.
      return differFrom(entry, entriesAt(bin.address(at.add(4), row)))
        .isZero()
        .and(at.add(4).lt(bin.width));
    };
    const shadeAll = (): void => {
      const nextX = new Variable(bin.centersFrom(column.get()));
      repeat(() => {
        const [at, x] = [column.get(), nextX.get()];
        body.run(() =>
          store.lanes(bin.address(at, row), shade(primitive, { x, y: bin.rowCenter(row) }), Workspace.colors),
        );
        nextX.set(x.add(4));
        return advance(at);
      });
    };
    when(isOwn(primitive.material, ownId), shadeAll, () => repeat(() => advance(column.get())));
  }

  /** Shades four samples of several triangles, once for each material among them. The arithmetic is the same. */
  function shadeMixed(bin: Bin, row: I32, column: I32, ownId: I32, body: Body): void {
    const address = bin.address(column, row);
    // This is all in scalars, since waiting for a vector's bits would hold up every read that follows.
    const materialOf = (entry: I32): I32 => fixed.i32(drawOf(entry), Draw.material);
    const bitsOf = (truths: I32[]): I32 => truths.map((truth, lane) => truth.shl(lane)).reduce((a, b) => a.or(b));
    const entries = entriesAt(address);
    const pending = new Variable(I32.of(0b1111));
    const [firstDraw, ...otherDraws] = entries.map((entry) => fixed.i32(entry, Entry.draw));
    repeat(() => {
      const chosen = entries.map((entry) => new Variable(entry));
      const alikeLanes = new Variable(I32.of(0b1111));
      when(differFrom(firstDraw, otherDraws).and(~1), () => {
        const waiting = pending.get().and(bitsOf(entries.map((entry) => entry.ne(0))));
        const leader = load.i32(address.add(waiting.trailingZeros().shl(2)), Workspace.triangleIds);
        const isAlike = entries.map((entry) => materialOf(entry).eq(materialOf(leader)));
        // The other lanes shade the leader's triangle, so that they read only vertices of this kernel's layout.
        chosen.forEach((entry, lane) => entry.set(isAlike[lane].pick(entries[lane], leader)));
        alikeLanes.set(bitsOf(isAlike));
        pending.set(waiting);
      });
      const [shaded, lanes] = [chosen.map((entry) => entry.get()), alikeLanes.get()];
      const material = materialOf(shaded[0]);
      const alike = I32x4.splat(lanes)
        .and(I32x4.from([1, 2, 4, 8]))
        .gt(0);
      when(isOwn(material, ownId), () => {
        const primitives: MeshPrimitives = {
          vertices: [0, 1, 2].map((corner) =>
            recordPerLane(shaded.map((entry) => fixed.i32(entry, Entry.vertices + 4 * corner))),
          ),
          draw: recordPerLane(shaded.map(drawOf)),
          material,
          backFacing: fixed.gather(shaded, Entry.draw).and(1).ne(0),
        };
        body.run(() => {
          const pixels = shade(primitives, { x: bin.centersFrom(column), y: bin.rowCenter(row) });
          store.lanes(address, alike.pick(pixels, load.lanes(I32x4, address, Workspace.colors)), Workspace.colors);
        });
      });
      const rest = pending.get().and(lanes.xor(-1));
      pending.set(rest);
      return rest;
    });
  }

  return {
    shadeVisible(workspace: I32, ownId: I32): void {
      const bin = new Bin(workspace, state.inOnePiece || state.brief);
      bin.forEachRow(I32.of(0), bin.height, 2, (row, [runs, mixtures]) => {
        const column = new Variable(I32.of(0));
        repeat(() => {
          const at = column.get();
          const [entry, ...others] = entriesAt(bin.address(at, row));
          const isMixed = differFrom(entry, others);
          const mixed = (): void => {
            shadeMixed(bin, row, at, ownId, mixtures);
            column.set(at.add(4));
          };
          if (state.brief) when(isMixed.or(entry), mixed, () => column.set(at.add(4)));
          else when(isMixed, mixed, () => shadeRun(bin, row, column, entry, ownId, runs));
          return column.get().lt(bin.width);
        });
      });
    },
  };
}
