// What happens to a bin before and after its primitives are drawn.
import {
  channelOf,
  narrow,
  OPAQUE_ALPHA,
  pack,
  unpack,
  unpremultiply,
  widen,
  type WidePixels,
} from '../shaders/rgba.ts';
import { forRange, rarely, Variable, when } from '../simd/control.ts';
import { F32x4 } from '../simd/float-lanes.ts';
import { I32x4 } from '../simd/integer-lanes.ts';
import { load, store } from '../simd/memory.ts';
import type { I32 } from '../simd/scalar.ts';
import { vec3, vec4 } from '../simd/vectors.ts';
import { Bin } from './bin.ts';
import { binningKernels } from './binning.ts';
import { compileOnce, type KernelModule } from './kernel-library.ts';
import type { PassSetup } from './pass-setup.ts';
import { pass } from './pass-values.ts';
import { BIN_BYTES, BIN_ROW_BYTES, Pass, Workspace } from './records.ts';

export interface OutputFormat {
  readonly output: PassSetup['output'];
  readonly hasDepth: boolean;
  /** A pixel is the mean of a square of samples, with 2 to this power a side. */
  readonly samplesLog2: number;
  /** Whether any pixel can end with alpha under 1. */
  readonly translucent: boolean;
}

/** The bytes that a bin takes while it waits between passes. */
export const savedBinBytes = (hasDepth: boolean): number => (hasDepth ? 2 : 1) * BIN_BYTES;

function fill(workspace: I32, buffer: number, value: I32x4): void {
  forRange(workspace, workspace.add(BIN_BYTES), 128, (at) => {
    for (let offset = 0; offset < 128; offset += 16) store.lanes(at, value, buffer + offset);
  });
}

/** Combines each square of samples into a pixel, for four pixels, by halving neighbours in a row. */
function reduceSquares<T>(
  address: I32,
  side: number,
  read: (samples: I32x4) => T,
  merge: (a: T, b: T) => T,
  pick: (a: T, b: T, lanes: number[]) => T,
): T {
  const range = Array.from({ length: side }, (_, i) => i);
  let groups = range.map((group) =>
    range.map((row) => read(load.lanes(I32x4, address, row * BIN_ROW_BYTES + 16 * group))).reduce(merge),
  );
  while (groups.length > 1) {
    groups = groups.flatMap((left, i, all) =>
      i % 2 ? [] : [merge(pick(left, all[i + 1], [0, 2, 4, 6]), pick(left, all[i + 1], [1, 3, 5, 7]))],
    );
  }
  return groups[0];
}

function resolvePixels(address: I32, { output, samplesLog2, translucent }: OutputFormat): I32x4 {
  const side = 1 << samplesLog2;
  if (output === 'id' || output === 'depth')
    return reduceSquares(
      address,
      side,
      (ids) => ids,
      (a, b) => a.max(b),
      (a, b, lanes) => a.shuffle(b, lanes),
    );
  let pixels = load.lanes(I32x4, address);
  if (side > 1) {
    const sums = reduceSquares<WidePixels>(
      address,
      side,
      widen,
      (a, b) => [a[0].add(b[0]), a[1].add(b[1])],
      (a, b, lanes) => [a[0].shuffle(b[0], lanes), a[1].shuffle(b[1], lanes)],
    );
    const [redBlue, greenAlpha] = sums.map((sum) => sum.add((side * side) / 2).shrUnsigned(2 * samplesLog2));
    pixels = narrow([redBlue, greenAlpha]);
  }
  if (!translucent) return pixels;
  const result = new Variable(pixels);
  const needsDividing = pixels.and(OPAQUE_ALPHA).ne(OPAQUE_ALPHA).and(pixels.ne(0));
  when(needsDividing.any(), () =>
    result.set(
      channelOf(pixels, 3)
        .ne(0)
        .pick(pack(unpremultiply(unpack(pixels))), 0),
    ),
  );
  return result.get();
}

/** Black at the near plane and white at the far one, evenly by distance. */
function showDepths(workspace: I32): void {
  forRange(workspace, workspace.add(BIN_BYTES), 16, (at) => {
    const depth = load.lanes(F32x4, at, Workspace.depths);
    const distance = depth.oneMinus().div(depth.mul(pass.float(Pass.depthCurve)).add(1));
    store.lanes(at, pack(vec4(vec3(distance), 1)), Workspace.colors);
  });
}

/** `resolve` gives four pixels from the address of their samples. */
function fillTarget(workspace: I32, samplesLog2: number, buffer: number, resolve: (samples: I32) => I32x4): void {
  const bin = new Bin(workspace);
  const rowBytes = pass.integer(Pass.targetRowBytes);
  const [left, top] = [bin.left.sub(pass.integer(Pass.left)), bin.top.sub(pass.integer(Pass.top))].map((samples) =>
    samples.shr(samplesLog2),
  );
  const widthBytes = bin.width.shr(samplesLog2).shl(2);
  forRange(0, bin.height.shr(samplesLog2), 1, (row) => {
    const target = pass.integer(Pass.target).add(top.add(row).mul(rowBytes)).add(left.shl(2));
    const samples = workspace.add(buffer).add(row.mul(BIN_ROW_BYTES << samplesLog2));
    const pixelsAt = (offset: I32): I32x4 => resolve(samples.add(offset.shl(samplesLog2)));
    const wholeBytes = widthBytes.and(~15);
    forRange(0, wholeBytes, 16, (offset) => store.lanes(target.add(offset), pixelsAt(offset)));
    rarely(widthBytes.and(15), () => {
      const last = pixelsAt(wholeBytes);
      for (const lane of [0, 1, 2])
        when(widthBytes.and(15).gt(4 * lane), () => store.lane(target.add(wholeBytes), last, lane, 4 * lane));
    });
  });
}

/** These, and the kernels of binning.ts. */
export const binKernels = (format: OutputFormat): KernelModule =>
  compileOnce(`bins ${JSON.stringify(format)}`, () => {
    const copy = (from: I32, to: I32): void =>
      forRange(0, savedBinBytes(format.hasDepth), 16, (offset) =>
        store.lanes(to.add(offset), load.lanes(I32x4, from.add(offset))),
      );
    const savedAt = (index: I32): I32 => pass.integer(Pass.savedBins).add(index.mul(savedBinBytes(format.hasDepth)));
    return {
      ...binningKernels,
      clear(workspace: I32): void {
        fill(workspace, Workspace.colors, pass.integers(Pass.background));
        if (format.hasDepth) fill(workspace, Workspace.depths, I32x4.of(0));
      },
      beginVisibility(workspace: I32): void {
        fill(workspace, Workspace.triangleIds, I32x4.of(0));
        store.i32(workspace, 0, Workspace.occluderSamples);
        store.i32(workspace, 0, Workspace.hasOcclusion);
      },
      save: (workspace: I32, index: I32) => copy(workspace.add(Workspace.colors), savedAt(index)),
      restore: (workspace: I32, index: I32) => copy(savedAt(index), workspace.add(Workspace.colors)),
      clearTarget: (workspace: I32) => fillTarget(workspace, 0, 0, () => pass.integers(Pass.background)),
      writePixels(workspace: I32): void {
        if (format.output === 'distance') showDepths(workspace);
        const buffer = format.output === 'depth' ? Workspace.depths : Workspace.colors;
        fillTarget(workspace, format.samplesLog2, buffer, (samples) => resolvePixels(samples, format));
      },
    };
  });
