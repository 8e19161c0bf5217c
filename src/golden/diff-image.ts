import type { Image } from '../image/image.ts';
import { forEachChange, type Tolerance } from './compare.ts';

const CHANGED = 0xff_3c_00_ff;

/** A pale grey, in few enough levels that the picture has a palette. */
function fade(pixel: number): number {
  const luma = ((pixel & 255) * 54 + ((pixel >>> 8) & 255) * 183 + ((pixel >>> 16) & 255) * 19) >> 8;
  const level = 255 - (((255 - luma) * (pixel >>> 24)) >> 10);
  return 0xff_00_00_00 | (level * 0x01_01_01);
}

/** The actual picture faded, and in red each pixel that has changed or has no counterpart in the expected one. */
export function diffImage(expected: Image, actual: Image, { tolerance = 0 }: Tolerance = {}): Image {
  const { width, height } = actual;
  const pixels = new Uint32Array(width * height).fill(CHANGED);
  for (let y = 0; y < Math.min(height, expected.height); y++) {
    const end = y * width + Math.min(width, expected.width);
    for (let at = y * width; at < end; at++) pixels[at] = fade(actual.pixels[at]);
  }
  forEachChange(expected, actual, tolerance, (x, y) => (pixels[y * width + x] = CHANGED));
  return { width, height, pixels };
}
