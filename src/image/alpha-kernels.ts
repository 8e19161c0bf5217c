// Between RGBA and RGB, four pixels at a time.
import { forRange, Variable } from '../simd/control.ts';
import { I32x4 } from '../simd/integer-lanes.ts';
import { load, store } from '../simd/memory.ts';
import { lazyKernel } from './workspace.ts';

const OPAQUE = 0xff_00_00_00;
const ZERO = 128;

export const dropAlpha = lazyKernel((source, target, pixels) => {
  forRange(0, pixels, 4, (x) => {
    const rgba = load.lanes(I32x4, source.add(x.shl(2)));
    store.lanes(target.add(x.mul(3)), rgba.swizzle([0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, ZERO, ZERO, ZERO, ZERO]));
  });
});

export const addAlpha = lazyKernel((source, target, pixels) => {
  forRange(0, pixels, 4, (x) => {
    const rgb = load.lanes(I32x4, source.add(x.mul(3)));
    store.lanes(
      target.add(x.shl(2)),
      rgb.swizzle([0, 1, 2, ZERO, 3, 4, 5, ZERO, 6, 7, 8, ZERO, 9, 10, 11, ZERO]).or(OPAQUE),
    );
  });
});

/** Returns 1 or 0. `bytes` is a multiple of 16. */
export const areOpaque = lazyKernel((source, bytes) => {
  const common = new Variable(I32x4.of(OPAQUE));
  forRange(0, bytes, 16, (at) => common.update((bits) => bits.and(load.lanes(I32x4, source.add(at)))));
  return common.get().eq(OPAQUE).all();
});
