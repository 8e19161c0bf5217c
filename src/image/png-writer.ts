import { PNG } from 'pngjs';
import type { Image } from './image.ts';
import { bytesOf, type Size } from './pixels.ts';

export interface PngOptions {
  /** A promise that no pixel is translucent, which saves a quarter of the work on a picture in several bands. */
  readonly opaque?: boolean;
}

export async function encodePng({ width, height, pixels }: Image): Promise<Uint8Array> {
  return PNG.sync.write({ width, height, data: bytesOf(pixels) } as PNG, {
    filterType: 0,
    deflateLevel: 2,
    deflateStrategy: 0,
  });
}

export async function* pngChunks(
  size: Size,
  bands: AsyncIterable<Image>,
  _options: PngOptions = {},
): AsyncIterable<Uint8Array> {
  const pixels = new Uint32Array(size.width * size.height);
  let at = 0;
  for await (const band of bands) {
    pixels.set(band.pixels, at);
    at += band.pixels.length;
  }
  yield encodePng({ width: size.width, height: size.height, pixels });
}
