// PNG's row filters store each byte as its difference from a prediction by its neighbours.
import { forRange, Variable } from '../simd/control.ts';
import { I16x8, U8x16 } from '../simd/integer-lanes.ts';
import { load, store } from '../simd/memory.ts';
import type { Kernel } from '../simd/module.ts';
import type { I32 } from '../simd/scalar.ts';
import { Filter } from './png-format.ts';
import { lazyKernel } from './workspace.ts';

type Predictor = (left: I16x8, above: I16x8, corner: I16x8) => I16x8;

/**
 * Whichever neighbour is nearest to left + above − corner. That is the corner only while it lies in the middle third
 * between the other two, and testing for this takes fewer steps, one after another, than the three distances do.
 */
const paeth: Predictor = (left, above, corner) => {
  const [low, high] = [left.min(above), left.max(above)];
  const threshold = corner.mul(3).sub(above).sub(left);
  return threshold.le(low).pick(high, high.le(threshold).pick(low, corner));
};

/** Both rows have zeros before them. */
export const applyPaeth = lazyKernel((source, above, target, rowBytes, pixelBytes) => {
  const neighbours = [source.sub(pixelBytes), above, above.sub(pixelBytes)];
  forRange(0, rowBytes, 16, (x) => {
    const [left, up, corner] = neighbours.map((row) => load.lanes(U8x16, row.add(x)));
    const prediction = U8x16.narrow(
      paeth(left.widenLow(), up.widenLow(), corner.widenLow()),
      paeth(left.widenHigh(), up.widenHigh(), corner.widenHigh()),
    );
    store.lanes(target.add(x), load.lanes(U8x16, source.add(x)).sub(prediction));
  });
});

/** A pixel at a time, since each needs the one before. Lanes past the pixel's bytes are overwritten by the next. */
function undoByPixel(predict: Predictor): Kernel {
  return lazyKernel((source, above, target, rowBytes, pixelBytes) => {
    const pixelAt = (address: I32): I16x8 => load.half(U8x16, address).widenLow();
    const [left, corner] = [new Variable(I16x8.of(0)), new Variable(I16x8.of(0))];
    forRange(0, rowBytes, pixelBytes, (x) => {
      const up = pixelAt(above.add(x));
      const prediction = predict(left.get(), up, corner.get());
      // Added as bytes, the sum wraps at 256.
      const pixel = pixelAt(source.add(x)).as(U8x16).add(prediction.as(U8x16)).as(I16x8);
      store.half(target.add(x), U8x16.narrow(pixel, pixel));
      left.set(pixel);
      corner.set(up);
    });
  });
}

const undoUp = lazyKernel((source, above, target, rowBytes) => {
  forRange(0, rowBytes, 16, (x) => {
    store.lanes(target.add(x), load.lanes(U8x16, source.add(x)).add(load.lanes(U8x16, above.add(x))));
  });
});

/** By filter type. Each takes (source, above, target, rowBytes, pixelBytes). */
export const UNDO_FILTER: Partial<Record<number, Kernel>> = {
  [Filter.sub]: undoByPixel((left) => left),
  [Filter.up]: undoUp,
  [Filter.average]: undoByPixel((left, above) => left.add(above).shrUnsigned(1)),
  [Filter.paeth]: undoByPixel(paeth),
};
