// Shades each sample of a bin once, for the triangle that visibility.ts found there.
import { forRange, rarely, repeat, Variable, when } from '../simd/control.ts';
import { I32x4 } from '../simd/integer-lanes.ts';
import { fixed, load, store } from '../simd/memory.ts';
import { I32 } from '../simd/scalar.ts';
import type { DrawState, MeshShape } from './draw-state.ts';
import { shadeFragments, type Fragments } from './fragment-shading.ts';
import { recordPerLane } from './interpolation.ts';
import type { KernelSources } from './kernel-library.ts';
import { primitiveAt } from './ordered-pass.ts';
import { Bin } from './rasterization.ts';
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

  const idsAt = (address: I32): I32x4 => load.lanes(I32x4, address, Workspace.triangleIds);
  const isOwn = (material: I32, ownId: I32): I32 => fixed.i32(material, MaterialRecord.pixelKernel).eq(ownId);

  /** Shades for as long as all four samples show `entry`, which is set up only once. It moves `column` past them. */
  function shadeRun(bin: Bin, row: I32, column: Variable<I32>, entry: I32, ownId: I32): void {
    const primitive = primitiveAt(entry, 3);
    const advance = (at: I32): I32 => {
      column.set(at.add(4));
      // Past the bin's last column the ids are null, or else the samples are never output.
      return idsAt(bin.address(at.add(4), row))
        .eq(I32x4.splat(entry))
        .all()
        .and(at.add(4).lt(bin.width));
    };
    const shadeAll = (): void => {
      const nextX = new Variable(bin.centersFrom(column.get()));
      repeat(() => {
        const [at, x] = [column.get(), nextX.get()];
        store.lanes(bin.address(at, row), shade(primitive, { x, y: bin.rowCenter(row) }), Workspace.colors);
        nextX.set(x.add(4));
        return advance(at);
      });
    };
    when(isOwn(primitive.material, ownId), shadeAll, () => repeat(() => advance(column.get())));
  }

  /** Shades four samples of several triangles, once for each material among them. The arithmetic is the same. */
  function shadeMixed(bin: Bin, row: I32, column: I32, ownId: I32): void {
    const address = bin.address(column, row);
    const ids = idsAt(address);
    const drawAt = (entry: I32): I32 => fixed.i32(entry, Entry.draw).and(~1);
    const entryIn = (lane: I32): I32 => load.i32(address.add(lane.shl(2)), Workspace.triangleIds);
    const entries = [0, 1, 2, 3].map((lane) => entryIn(I32.of(lane)));
    const materials = fixed.gather(entries.map(drawAt), Draw.material);
    const pending = new Variable(ids.ne(0).bits());
    repeat(() => {
      const leader = entryIn(pending.get().trailingZeros());
      const material = fixed.i32(drawAt(leader), Draw.material);
      const alike = materials.eq(I32x4.splat(material));
      const lanes = alike.bits();
      when(isOwn(material, ownId), () => {
        // The other lanes shade the leader's triangle, so that they read only vertices of this kernel's layout.
        const shaded = entries.map((entry, lane) => lanes.and(1 << lane).pick(entry, leader));
        const primitives: MeshPrimitives = {
          vertices: [0, 1, 2].map((corner) =>
            recordPerLane(shaded.map((entry) => fixed.i32(entry, Entry.vertices + 4 * corner))),
          ),
          draw: recordPerLane(shaded.map(drawAt)),
          material,
          backFacing: fixed.gather(shaded, Entry.draw).and(1).ne(0),
        };
        const pixels = shade(primitives, { x: bin.centersFrom(column), y: bin.rowCenter(row) });
        store.lanes(address, alike.pick(pixels, load.lanes(I32x4, address, Workspace.colors)), Workspace.colors);
      });
      const rest = pending.get().and(lanes.xor(-1));
      pending.set(rest);
      return rest;
    });
  }

  return {
    shadeVisible(workspace: I32, ownId: I32): void {
      const bin = new Bin(workspace);
      forRange(0, bin.height, 1, (row) => {
        const column = new Variable(I32.of(0));
        repeat(() => {
          const at = column.get();
          const entry = load.i32(bin.address(at, row), Workspace.triangleIds);
          const isMixed = idsAt(bin.address(at, row)).ne(I32x4.splat(entry)).any();
          const mixed = (): void => {
            shadeMixed(bin, row, at, ownId);
            column.set(at.add(4));
          };
          rarely(isMixed, mixed, () => shadeRun(bin, row, column, entry, ownId));
          return column.get().lt(bin.width);
        });
      });
    },
  };
}
