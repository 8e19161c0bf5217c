import type { Image } from './image.ts';

export type Size = Pick<Image, 'width' | 'height'>;

/** The same memory as a Buffer, for its native comparing and its methods that read numbers and text. */
export const bytesOf = (view: ArrayBufferView): Buffer => Buffer.from(view.buffer, view.byteOffset, view.byteLength);

/** A view of `count` rows from `top`. */
export function rowsOf({ width, pixels }: Image, top: number, count: number): Image {
  return { width, height: count, pixels: pixels.subarray(top * width, (top + count) * width) };
}
