import { damaged } from './image-checks.ts';
import { CHANNELS, ColorType } from './png-format.ts';
import type { PngParts } from './png-parser.ts';

/** Turns one unfiltered row into `pixels.length` RGBA pixels. */
export type RowReader = (row: Uint8Array, pixels: Uint32Array) => void;

const pack = (red: number, green: number, blue: number, alpha: number): number =>
  red | (green << 8) | (blue << 16) | (alpha << 24);

function sampleAt(row: Uint8Array, index: number, depth: number): number {
  if (depth === 8) return row[index];
  if (depth === 16) return (row[2 * index] << 8) | row[2 * index + 1];
  const bit = index * depth;
  return (row[bit >> 3] >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
}

function paletteOf({ palette, transparency }: PngParts): Uint32Array {
  const rgb = palette!;
  return Uint32Array.from({ length: Math.min(256, Math.floor(rgb.length / 3)) }, (_, i) =>
    pack(rgb[3 * i], rgb[3 * i + 1], rgb[3 * i + 2], transparency?.[i] ?? 255),
  );
}

/** Looking up 8-bit grey, which roughness and occlusion maps use, is several times as fast as converting it. */
function greysOf(png: PngParts): Uint32Array {
  const greys = new Uint32Array(256);
  const levels = Uint8Array.from(greys.keys());
  directReader(png)(levels, greys);
  return greys;
}

function tableReader(colors: Uint32Array, depth: number, file: string): RowReader {
  return (row, pixels) => {
    for (let x = 0; x < pixels.length; x++) {
      const index = sampleAt(row, x, depth);
      if (index >= colors.length)
        throw damaged(file, 'PNG', `it uses colour ${index} of a palette of ${colors.length}`);
      pixels[x] = colors[index];
    }
  };
}

function directReader({ colorType, transparency, depth }: PngParts): RowReader {
  const channels = CHANNELS[colorType];
  const hasAlpha = channels % 2 === 0;
  const step = channels < 3 ? 0 : 1; // From red to green to blue, which in grey are one sample.
  const most = (1 << depth) - 1;
  const scale = 255 / most;
  const toByte = (sample: number): number => (sample * scale + 0.5) | 0;
  const keyed = !hasAlpha && transparency?.length === 2 * channels;
  const [keyRed, keyGreen, keyBlue] = [0, 1, 2].map((i) => (keyed ? sampleAt(transparency, i * step, 16) & most : -1));
  return (row, pixels) => {
    for (let x = 0, at = 0; x < pixels.length; x++, at += channels) {
      const red = sampleAt(row, at, depth);
      const green = sampleAt(row, at + step, depth);
      const blue = sampleAt(row, at + 2 * step, depth);
      const alpha = hasAlpha ? sampleAt(row, at + channels - 1, depth) : most;
      const isKey = red === keyRed && green === keyGreen && blue === keyBlue;
      pixels[x] = isKey ? 0 : pack(toByte(red), toByte(green), toByte(blue), toByte(alpha));
    }
  };
}

/** A reader for any depth and colour type. */
export function rowReader(png: PngParts, file: string): RowReader {
  const { colorType, depth } = png;
  if (colorType === ColorType.palette) return tableReader(paletteOf(png), depth, file);
  return colorType === ColorType.grey && depth === 8 ? tableReader(greysOf(png), depth, file) : directReader(png);
}
