// What the PNG reader and writers share of https://www.w3.org/TR/png-3/.
import { crc32 } from 'node:zlib';
import type { Size } from './pixels.ts';

export const SIGNATURE = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');

export const ColorType = { grey: 0, rgb: 2, palette: 3, greyAlpha: 4, rgba: 6 } as const;
export type ColorType = (typeof ColorType)[keyof typeof ColorType];

export const CHANNELS: Record<ColorType, number> = {
  [ColorType.grey]: 1,
  [ColorType.rgb]: 3,
  [ColorType.palette]: 1,
  [ColorType.greyAlpha]: 2,
  [ColorType.rgba]: 4,
};

/** What each byte of a row is stored as the difference from. */
export const Filter = { none: 0, sub: 1, up: 2, average: 3, paeth: 4 } as const;
export type Filter = (typeof Filter)[keyof typeof Filter];

/** Big-endian 32-bit numbers. */
export function words(...values: number[]): Buffer {
  return Buffer.from(Uint32Array.from(values).buffer).swap32();
}

/** A whole chunk: length, type, the parts in a row, and checksum. */
export function chunk(type: string, ...parts: Uint8Array[]): Buffer {
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  const bytes = Buffer.concat([words(length), Buffer.from(type, 'latin1'), ...parts], length + 12);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), length + 8);
  return bytes;
}

/** How a file with 8 bits a sample and no interlacing begins. */
export function header({ width, height }: Size, colorType: ColorType): Buffer {
  return Buffer.concat([SIGNATURE, chunk('IHDR', words(width, height), Uint8Array.of(8, colorType, 0, 0, 0))]);
}
