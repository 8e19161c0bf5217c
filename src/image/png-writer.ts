import { areOpaque } from './alpha-kernels.ts';
import { compressRows } from './compress-rows.ts';
import type { Image } from './image.ts';
import { toPalette } from './palette.ts';
import { bytesOf, checkImage, type Size } from './pixels.ts';
import { chunk, ColorType, header } from './png-format.ts';
import { rowsIn, type Rows } from './scanlines.ts';
import { Address, workspace } from './workspace.ts';

export interface PngOptions {
  /** A promise that no pixel is translucent, which saves a quarter of the work on a picture in several parts. */
  readonly opaque?: boolean;
}

/** Small enough to stay in the processor's cache. */
const SCAN_BYTES = 1 << 15;

function isOpaque({ pixels }: Image): boolean {
  const bytes = bytesOf(pixels);
  for (let at = 0; at < bytes.length; at += SCAN_BYTES) {
    const part = bytes.subarray(at, at + SCAN_BYTES);
    workspace.set(part, Address.input);
    workspace.fill(255, Address.input + part.length, Address.input + SCAN_BYTES);
    if (!areOpaque(Address.input, SCAN_BYTES)) return false;
  }
  return true;
}

function paletteChunks(colors: Uint32Array): Uint8Array[] {
  const rgba = new Uint8Array(bytesOf(colors));
  const [rgb, alphas] = [rgba.filter((_, at) => at % 4 < 3), rgba.filter((_, at) => at % 4 === 3)];
  return [chunk('PLTE', rgb), ...(alphas.every((alpha) => alpha === 255) ? [] : [chunk('tRNS', alphas)])];
}

async function* dataChunks(bands: AsyncIterable<Rows> | Iterable<Rows>, height: number): AsyncIterable<Uint8Array> {
  for await (const part of compressRows(bands, height)) yield chunk('IDAT', part);
  yield chunk('IEND');
}

/** With the whole picture to look at, it can take the fewest bytes a pixel that lose nothing. */
async function* wholeChunks(image: Image, opaque?: boolean): AsyncIterable<Uint8Array> {
  const { width, height } = image;
  // Most pictures with too many colours show it in their middle rows, which spares going through their background.
  const middle = image.pixels.subarray((height >> 1) * width, ((height >> 1) + 16) * width);
  const palette = toPalette(middle) && toPalette(image.pixels);
  const rows: Rows = palette
    ? { width, height, colorType: ColorType.palette, bytes: palette.indices, stride: width }
    : rowsIn(image, opaque || isOpaque(image));
  yield Buffer.concat([header(image, rows.colorType), ...(palette ? paletteChunks(palette.colors) : [])]);
  yield* dataChunks([rows], height);
}

/** The bytes of a PNG with exactly these pixels. */
export async function encodePng(image: Image): Promise<Uint8Array> {
  return Buffer.concat(await Array.fromAsync(wholeChunks(checkImage('image', image))));
}

/**
 * The bytes of a PNG from its bands of rows, top first, in bounded memory. A band may be overwritten as soon as the
 * next is asked for.
 */
export async function* pngChunks(
  size: Size,
  bands: AsyncIterable<Image>,
  { opaque }: PngOptions = {},
): AsyncIterable<Uint8Array> {
  const mismatch = (): Error => new RangeError(`The bands do not make up a picture of ${size.width}×${size.height}.`);
  await using source = (async function* () {
    let rows = 0;
    for await (const band of bands) {
      rows += checkImage('band', band).height;
      if (band.width !== size.width || rows > size.height) throw mismatch();
      yield band;
    }
    if (rows < size.height) throw mismatch();
  })();
  const first = (await source.next()).value!;
  if (first.height === size.height) return yield* wholeChunks(first, opaque);

  async function* allRows(): AsyncIterable<Rows> {
    yield rowsIn(first, opaque);
    for await (const band of source) yield rowsIn(band, opaque);
  }
  yield header(size, opaque ? ColorType.rgb : ColorType.rgba);
  yield* dataChunks(allRows(), size.height);
}
