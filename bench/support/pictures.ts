// Pictures for the PNG and golden benchmarks, and a way to time work on them.
import { createRandom, type Image } from 'ckrender';
import { PNG } from 'pngjs';
import { median } from './median.ts';

const opaque = (red: number, green: number, blue: number): number => 0xff000000 | (blue << 16) | (green << 8) | red;

function paint(width: number, height: number, colorAt: (x: number, y: number) => number): Image {
  const pixels = new Uint32Array(width * height);
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) pixels[y * width + x] = colorAt(x, y);
  return { width, height, pixels };
}

/** A random map of 48 speckled tiles of 32 pixels, with too many colours for a palette. */
export function tileMap(width: number, height: number): Image {
  const random = createRandom(1);
  const atlas = paint(32, 32 * 48, (_, y) =>
    opaque((y >> 5) * 5, random() < 0.8 ? 150 : 100 + 8 * Math.floor(random() * 8), 90),
  );
  const columns = Math.ceil(width / 32);
  const cells = Array.from({ length: columns * Math.ceil(height / 32) }, () => Math.floor(random() * 48));
  return paint(
    width,
    height,
    (x, y) => atlas.pixels[cells[(y >> 5) * columns + (x >> 5)] * 1024 + (y & 31) * 32 + (x & 31)],
  );
}

/** Lit waves over the whole picture, with `grain` levels of noise, as textures give. */
export function shading(width: number, height: number, grain: number): Image {
  const random = createRandom(2);
  return paint(width, height, (x, y) => {
    const light = 120 + 100 * Math.sin(x / 90 + Math.cos(y / 70)) * Math.cos(y / 110) + random() * grain;
    return opaque(light, (light * x) / width, (light * y) / height);
  });
}

export const writeWithPngjs = ({ width, height, pixels }: Image, options = {}): Buffer =>
  PNG.sync.write({ width, height, data: Buffer.from(pixels.buffer) } as PNG, options);

export const tenths = (value: number): number => Math.round(10 * value) / 10;

/** The median of some runs, and what the last gave. */
export async function timed<T>(runs: number, work: () => T | Promise<T>): Promise<{ milliseconds: number; result: T }> {
  const times: number[] = [];
  let result!: T;
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    result = await work();
    times.push(performance.now() - start);
  }
  return { milliseconds: median(times), result };
}
