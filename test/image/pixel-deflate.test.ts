import { constants, deflateRawSync, inflateRawSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { deflatePixels } from '../../src/image/pixel-deflate/index.ts';
import { encodePng } from '../../src/image/png-writer.ts';
import { rowsIn, toScanlines } from '../../src/image/scanlines.ts';
import { createRandom } from '../../src/math/random.ts';
import { firstDifference, noise, oracle, paint, rgba, shading } from './pictures.ts';

/** Columns of `kinds` tiles, speckled with a few colours. The same `period` columns come again and again. */
function tiles(width, height, { side = 32, kinds = 20, period = Infinity, seed = 1 } = {}) {
  const random = createRandom(seed);
  const atlas = paint(side * kinds, side, (x) => rgba(x >> 1, random() < 0.7 ? 9 : random() * 5, x >> 9, 250));
  const cells = Array.from({ length: width }, () => Math.floor(random() * kinds));
  return paint(width, height, (x, y) => {
    const left = cells[Math.floor(x / side) % period] * side;
    return atlas.pixels[(y % side) * atlas.width + left + (x % side)];
  });
}

function roundTrip(image, opaque) {
  const rows = rowsIn(image, opaque);
  const scanlines = Buffer.from(toScanlines(rows, false));
  const deflated = deflatePixels(rows);
  const inflated = inflateRawSync(deflated, { finishFlush: constants.Z_SYNC_FLUSH });
  expect(inflated.equals(scanlines), `${image.width}×${image.height}`).toBe(true);
  return { ours: deflated.length, zlib: deflateRawSync(scanlines, { level: 3 }).length };
}

test.for([false, true])('zlib inflates what it writes (opaque: %s)', (opaque) => {
  // Flat rows of these widths leave every remainder after a longest match.
  for (let width = 1; width <= 270; width++) {
    const flat = paint(width, 3, () => rgba(1, 2, 3));
    const mixed = tiles(width, 9, { side: 1 + (width % 13), seed: width });
    for (const image of [flat, mixed, noise(width, 2), shading(width, 4)]) roundTrip(image, opaque);
  }
  roundTrip(noise(512, 511), opaque);
  // Rows that repeat at the farthest distance, and just past it.
  for (const period of [8191, 8192, 8193, 10_922, 10_923]) {
    const { pixels } = noise(period, 1);
    roundTrip(
      paint(65_535, 3, (x) => pixels[x % period]),
      opaque,
    );
  }
});

test('a row of repeating tiles comes out smaller than from zlib', () => {
  const { ours, zlib } = roundTrip(tiles(8192, 31, { period: 40 }), false);
  expect(ours).toBeLessThan(zlib);
});

test.for([5, 60])('a huge picture of %i tiles keeps its pixels', async (kinds) => {
  const image = tiles(8192, 1025, { kinds });
  expect(firstDifference(oracle(await encodePng(image)), image)).toBeUndefined();
});
