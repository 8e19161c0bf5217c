import { setTimeout } from 'node:timers/promises';
import { afterAll, expect } from 'vitest';
import { createRenderer, Scene } from '../../src/index.ts';
import { firstDifference, paint } from '../image/pictures.ts';
import { expectLikeReference } from '../reference/compare.ts';

const renderer = await createRenderer({ threads: 1 });
afterAll(() => renderer.dispose());

/** Draws on one thread, with a renderer that a whole test file shares. */
export const draw = (scene, options?) => renderer.render(scene, options);

export async function checkAgainstReference(scene, tolerance = {}) {
  expectLikeReference(await draw(scene, { mode: tolerance.mode }), scene, tolerance);
}

/** Workers join only once they have booted, so this draws until a frame shows one at work. */
export async function createBusyRenderer(threads, options = {}) {
  const busy = await createRenderer({ threads, ...options });
  const scene = new Scene({ viewport: [1024, 1024] });
  for (let i = 0; i < 20; i++) scene.add({ mesh: 'quad', scale: 2000, opacity: 0.5, rotation: i });
  while ((await busy.render(scene)).stats.threads < 2) await setTimeout(20);
  return busy;
}

export const pixelAt = ({ width, pixels }, x, y) => pixels[y * width + x];
export const channelsAt = (frame, x, y) => [0, 8, 16, 24].map((shift) => (pixelAt(frame, x, y) >>> shift) & 255);
export const crop = (frame, [left, top, width, height]) =>
  paint(width, height, (x, y) => pixelAt(frame, left + x, top + y));

/** Each colour in a picture, as `#rrggbbaa`. */
export const colorsOf = ({ pixels }) =>
  Array.from(new Set(pixels), (pixel) => `#${Buffer.from(Uint32Array.of(pixel).buffer).toString('hex')}`).sort();

/** The x, y of each pixel that is not wholly transparent. */
export const inkOf = ({ width, pixels }) =>
  Array.from(pixels).flatMap((pixel, at) => (pixel >>> 24 ? [[at % width, Math.floor(at / width)]] : []));

export function expectSamePixels(actual, expected, what = 'pictures') {
  expect(firstDifference(actual, expected), `${what}, ${actual.width} pixels wide`).toBeUndefined();
}
