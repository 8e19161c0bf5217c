import type { Region } from '../math/bounds.ts';
import { dropAlpha } from './alpha-kernels.ts';
import { applyPaeth } from './filter-kernels.ts';
import type { Image } from './image.ts';
import { bytesOf, type Size } from './pixels.ts';
import { CHANNELS, ColorType, Filter } from './png-format.ts';
import { Address, clearRowAbove, rowAddress, workspace } from './workspace.ts';

/** Rows to write: palette indices for that colour type, and otherwise RGBA pixels. */
export interface Rows extends Size {
  readonly colorType: ColorType;
  readonly bytes: Uint8Array;
  /** Bytes from one row to the next. */
  readonly stride: number;
}

const sourceBytes = (colorType: ColorType): number => (colorType === ColorType.palette ? 1 : 4);

/** With the filter type that comes first. */
export const scanlineBytes = ({ width, colorType }: Rows): number => 1 + width * CHANNELS[colorType];

export function rowsIn({ width, height, pixels }: Image, opaque = false): Rows {
  return {
    width,
    height,
    colorType: opaque ? ColorType.rgb : ColorType.rgba,
    bytes: bytesOf(pixels),
    stride: width * 4,
  };
}

export function crop(rows: Rows, [x, y, width, height]: Region): Rows {
  return { ...rows, width, height, bytes: rows.bytes.subarray(y * rows.stride + x * sourceBytes(rows.colorType)) };
}

/**
 * The rows as a PNG holds them, at `Address.output`. They depend on no row before them: the first has zeros above it,
 * which makes Paeth's filter the same as Sub.
 */
export function toScanlines(rows: Rows, usePaeth: boolean): Uint8Array {
  const { width, height, colorType, bytes, stride } = rows;
  const rowBytes = scanlineBytes(rows) - 1;
  const [source, sourceRowBytes] = [bytesOf(bytes), width * sourceBytes(colorType)];
  if (usePaeth) clearRowAbove(rowBytes);
  let at = Address.output;
  for (let y = 0; y < height; y++, at += rowBytes) {
    workspace[at++] = usePaeth ? (y === 0 ? Filter.sub : Filter.paeth) : Filter.none;
    const plain = usePaeth ? rowAddress(y) : at;
    // From a renderer's shared memory, `set` would copy a byte or a word at a time.
    source.copy(
      workspace,
      colorType === ColorType.rgb ? Address.input : plain,
      y * stride,
      y * stride + sourceRowBytes,
    );
    if (colorType === ColorType.rgb) dropAlpha(Address.input, plain, width);
    if (usePaeth) applyPaeth(plain, rowAddress(y - 1), at, rowBytes, CHANNELS[colorType]);
  }
  return workspace.subarray(Address.output, at);
}
