import { checkInteger } from '../check.ts';
import { InputError } from '../errors.ts';
import { decodeImage } from '../image/decode.ts';
import { FRAME_LIMIT } from '../image/image-checks.ts';
import type { Image } from '../image/image.ts';
import { bytesOf, checkImage, rowsOf } from '../image/pixels.ts';
import type { Region } from '../math/bounds.ts';
import type { Vec2 } from '../math/vector.ts';

/** Pixels, such as a frame's, or the bytes of a PNG. */
export type Picture = Image | Uint8Array;

/** How far apart two pictures may be and still match. Pictures of different sizes never do. */
export interface Tolerance {
  /** Levels, of 255, by which each channel may differ before a pixel counts as changed. Default: 0. */
  readonly tolerance?: number;
  /** Pixels that may be changed. Default: 0. */
  readonly maxPixels?: number;
}

export interface Comparison {
  readonly matches: boolean;
  readonly expectedSize: Vec2;
  readonly actualSize: Vec2;
  /** Counted, like the rest, where the pictures overlap when their top left corners meet. */
  readonly changedPixels: number;
  /** In any one channel, in levels of 255. */
  readonly largestDifference: number;
  /** Around the changed pixels, if there are any. */
  readonly bounds: Region | undefined;
  /** The first pixel that has the largest difference. */
  readonly largestAt: Vec2 | undefined;
}

/** The largest difference in any channel. Colour under alpha 0 does not count. */
function pixelDifference(a: number, b: number): number {
  const channel = (shift: number): number => Math.abs(((a >>> shift) & 255) - ((b >>> shift) & 255));
  if (a >>> 24 === 0 || b >>> 24 === 0) return channel(24);
  return Math.max(channel(0), channel(8), channel(16), channel(24));
}

/** Visits, in reading order, the pixels of the overlap that differ by more than `tolerance`. */
export function forEachChange(
  expected: Image,
  actual: Image,
  tolerance: number,
  visit: (x: number, y: number, difference: number) => void,
): void {
  const width = Math.min(expected.width, actual.width);
  for (let y = 0; y < Math.min(expected.height, actual.height); y++) {
    const before = rowsOf(expected, y, 1).pixels;
    const after = rowsOf(actual, y, 1).pixels;
    if (bytesOf(before).equals(bytesOf(after))) continue;
    for (let x = 0; x < width; x++) {
      const difference = before[x] === after[x] ? 0 : pixelDifference(before[x], after[x]);
      if (difference > tolerance) visit(x, y, difference);
    }
  }
}

export function checkTolerance({ tolerance = 0, maxPixels = 0 }: Tolerance): Required<Tolerance> {
  return {
    tolerance: checkInteger('tolerance', tolerance, 0, 255),
    maxPixels: checkInteger('maxPixels', maxPixels, 0, Number.MAX_SAFE_INTEGER),
  };
}

export function compareImages(expected: Image, actual: Image, options: Tolerance = {}): Comparison {
  const { tolerance, maxPixels } = checkTolerance(options);
  let [changedPixels, largestDifference] = [0, 0];
  let largestAt: Vec2 | undefined;
  let [left, top, right, bottom] = [actual.width, actual.height, 0, 0];
  forEachChange(expected, actual, 0, (x, y, difference) => {
    if (difference > largestDifference) [largestDifference, largestAt] = [difference, [x, y]];
    if (difference <= tolerance) return;
    changedPixels++;
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + 1);
    bottom = y + 1;
  });
  return {
    matches: expected.width === actual.width && expected.height === actual.height && changedPixels <= maxPixels,
    expectedSize: [expected.width, expected.height],
    actualSize: [actual.width, actual.height],
    changedPixels,
    largestDifference,
    bounds: changedPixels > 0 ? [left, top, right - left, bottom - top] : undefined,
    largestAt,
  };
}

/** Decodes a picture if it needs it. `name` is for messages. */
export async function toImage(picture: Picture, name: string): Promise<Image> {
  if (ArrayBuffer.isView(picture)) return decodeImage(picture, name, FRAME_LIMIT);
  if (ArrayBuffer.isView(picture?.pixels)) return checkImage(name, picture);
  const fix = picture instanceof Promise ? 'Await the promise first' : undefined;
  throw new InputError({ place: name, problem: 'it is neither a frame nor the bytes of a PNG', fix });
}

/** Compares two pictures by their decoded pixels: exactly, unless it is given a tolerance. */
export async function comparePictures(expected: Picture, actual: Picture, options?: Tolerance): Promise<Comparison> {
  const [before, after] = await Promise.all([toImage(expected, 'expected'), toImage(actual, 'actual')]);
  return compareImages(before, after, options);
}
