import { checkInteger, checkRange } from '../check.ts';
import type { Region } from '../math/bounds.ts';
import { compressRows } from './compress-rows.ts';
import type { Image } from './image.ts';
import { bytesOf, checkImage, rowsOf, type Size } from './pixels.ts';
import { chunk, ColorType, header, words } from './png-format.ts';
import type { PngOptions } from './png-writer.ts';
import { crop, rowsIn } from './scanlines.ts';

export interface AnimationFormat extends Size, PngOptions {
  readonly frameCount: number;
  readonly fps: number;
}

const MOST_16_BITS = 0xffff;
const LOOP_FOREVER = 0;
/** A frame stays when its time is up, and the next replaces a part of it, alpha included. */
const KEEP_AND_REPLACE = Uint8Array.of(0, 0);

/** A frame's seconds as the nearest fraction of 16-bit numbers, so 29.97 frames a second do not drift. */
function frameDelay(fps: number): Uint8Array {
  let best = { numerator: 1, denominator: 1, error: Infinity };
  for (let numerator = 1; numerator <= MOST_16_BITS && best.error > 1e-12; numerator++) {
    const denominator = Math.round(numerator * fps);
    if (denominator > MOST_16_BITS) break;
    const error = Math.abs(denominator / numerator / fps - 1);
    if (denominator > 0 && error < best.error) best = { numerator, denominator, error };
  }
  return words(best.numerator * 0x1_0000 + best.denominator);
}

/** The box around the pixels that differ. A frame cannot be empty, so with none it is one pixel. */
function changedRegion(before: Image, after: Image): Region {
  let [left, top, right, bottom] = [after.width, after.height, 0, 0];
  for (let y = 0; y < after.height; y++) {
    const [old, row] = [rowsOf(before, y, 1).pixels, rowsOf(after, y, 1).pixels];
    if (bytesOf(old).equals(bytesOf(row))) continue;
    let [start, end] = [0, after.width];
    while (start < left && old[start] === row[start]) start++;
    while (end > right && old[end - 1] === row[end - 1]) end--;
    [left, top, right, bottom] = [start, Math.min(top, y), end, y + 1];
  }
  return bottom === 0 ? [0, 0, 1, 1] : [left, top, right - left, bottom - top];
}

/**
 * The bytes of an animated PNG that loops. Each frame holds only the part that has changed, and may be overwritten
 * as soon as the next is asked for.
 */
export async function* apngChunks(format: AnimationFormat, frames: AsyncIterable<Image>): AsyncIterable<Uint8Array> {
  const { width, height, opaque } = format;
  const frameCount = checkInteger('frames', format.frameCount, 1, 0x7fff_ffff);
  const delay = frameDelay(checkRange('fps', format.fps, 1 / MOST_16_BITS, MOST_16_BITS));
  const mismatch = (): Error => new RangeError(`The animation needs ${frameCount} frames of ${width}×${height}.`);
  let previous: Image | undefined;
  let [written, sequence] = [0, 0];
  yield header(format, opaque ? ColorType.rgb : ColorType.rgba);
  yield chunk('acTL', words(frameCount, LOOP_FOREVER));
  for await (const frame of frames) {
    checkImage('frame', frame);
    if (frame.width !== width || frame.height !== height || ++written > frameCount) throw mismatch();
    const region: Region = previous ? changedRegion(previous, frame) : [0, 0, width, height];
    const [x, y, columns, rows] = region;
    yield chunk('fcTL', words(sequence++, columns, rows, x, y), delay, KEEP_AND_REPLACE);
    for await (const part of compressRows([crop(rowsIn(frame, opaque), region)], rows)) {
      yield previous ? chunk('fdAT', words(sequence++), part) : chunk('IDAT', part);
    }
    previous ??= { width, height, pixels: new Uint32Array(width * height) };
    previous.pixels.set(frame.pixels);
  }
  if (written < frameCount) throw mismatch();
  yield chunk('IEND');
}
