import { checkInteger } from '../check.ts';
import { InputError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { Image } from './image.ts';

export type Size = Pick<Image, 'width' | 'height'>;

/** The same memory as a Buffer, for its native comparing and its methods that read numbers and text. */
export const bytesOf = (view: ArrayBufferView): Buffer => Buffer.from(view.buffer, view.byteOffset, view.byteLength);

/** A view of `count` rows from `top`. */
export function rowsOf({ width, pixels }: Image, top: number, count: number): Image {
  return { width, height: count, pixels: pixels.subarray(top * width, (top + count) * width) };
}

/** For a picture that comes from users' code. */
export function checkImage(place: string, image: Image): Image {
  const width = checkInteger(`${place}.width`, image.width, 1, LIMITS.pictureSide);
  const height = checkInteger(`${place}.height`, image.height, 1, LIMITS.pictureSide);
  if (image.pixels?.BYTES_PER_ELEMENT === 4 && image.pixels.length === width * height) return image;
  throw new InputError({ place: `${place}.pixels`, problem: `it is not a Uint32Array of ${width}×${height} pixels` });
}
