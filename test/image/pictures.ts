import { PNG } from 'pngjs';
import { createRandom } from '../../src/math/random.ts';

export const rgba = (red, green, blue, alpha = 255) =>
  ((red & 255) | ((green & 255) << 8) | ((blue & 255) << 16) | (alpha << 24)) >>> 0;

export function paint(width, height, colorAt) {
  const pixels = Uint32Array.from({ length: width * height }, (_, at) => colorAt(at % width, Math.floor(at / width)));
  return { width, height, pixels };
}

export function noise(width, height, seed = 1) {
  const random = createRandom(seed);
  return paint(width, height, () => random() * 2 ** 32);
}

export const shading = (width, height, alpha = 255) =>
  paint(width, height, (x, y) => rgba((x * x + y * y) >> 9, (x * y) >> 8, x + y * 3, alpha));

/** Decodes with pngjs, which also checks every checksum. */
export function oracle(png) {
  const { width, height, data } = PNG.sync.read(Buffer.from(png));
  return { width, height, pixels: new Uint32Array(new Uint8Array(data).buffer) };
}

/** Far quicker than a deep comparison, and says where the first difference is. */
export function firstDifference(a, b) {
  if (a.width !== b.width || a.height !== b.height) return `${a.width}×${a.height} and ${b.width}×${b.height}`;
  const at = a.pixels.findIndex((pixel, i) => pixel !== b.pixels[i]);
  return at < 0 ? undefined : `pixel ${at}: ${a.pixels[at].toString(16)} and ${b.pixels[at].toString(16)}`;
}

export function chunksOf(png) {
  const bytes = Buffer.from(png);
  const chunks = [];
  for (let at = 8; at < bytes.length; at += 12 + bytes.readUInt32BE(at)) {
    chunks.push({
      type: bytes.toString('latin1', at + 4, at + 8),
      data: bytes.subarray(at + 8, at + 8 + bytes.readUInt32BE(at)),
    });
  }
  return chunks;
}
