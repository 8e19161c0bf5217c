import { expect } from 'vitest';
import { createReference } from './rasterizer.ts';
import { colorOfPixel } from './sampling.ts';
import { weightedSum } from './triangles.ts';

/** How far float32 and snapping may move an edge, in samples. */
export const ROUNDING = 2 / 256;
/** The pipeline's logarithm runs straight between powers of two. */
const LEVEL_ERROR = 0.05;

const NUDGES = [-1, 0, 1].flatMap((x) => [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((level) => [x, y, level])));
const mean = (colors) =>
  weightedSum(
    colors,
    colors.map(() => 255 / colors.length),
  );
const extreme = (pick, colors) => colors[0].map((_, i) => pick(...colors.map((color) => color[i])));

/**
 * Each premultiplied channel must be within `levels` (of 255) of what the reference gives within `slack` samples of
 * the right place. With no slack, coverage must be exact.
 */
export function expectLikeReference(frame, scene, { levels = 1, slack = ROUNDING, mode = 'normal' } = {}) {
  const side = Math.sqrt(scene.samples);
  const colorAt = createReference(scene, { side, mode });
  const offsets = Array.from({ length: scene.samples }, (_, i) => [(i % side) + 0.5, Math.floor(i / side) + 0.5]);
  const faults = [];
  expect([frame.width, frame.height]).toEqual(scene.camera.viewport);
  frame.pixels.forEach((pixel, at) => {
    const [column, row] = [at % frame.width, Math.floor(at / frame.width)];
    const samples = offsets.map(([x, y]) => [column * side + x, row * side + y]);
    const actual = colorOfPixel(pixel).map((channel) => channel * 255);
    const within = (least, most) =>
      actual.every((channel, i) => channel >= least[i] - levels && channel <= most[i] + levels);
    const expected = mean(samples.map(([x, y]) => colorAt(x, y)));
    if (within(expected, expected)) return;
    const nearby = samples.map(([x, y]) =>
      NUDGES.map(([right, down, level]) => colorAt(x + right * slack, y + down * slack, level * LEVEL_ERROR)),
    );
    if (within(...[Math.min, Math.max].map((pick) => mean(nearby.map((colors) => extreme(pick, colors)))))) return;
    const [got, wanted] = [actual, expected].map((color) => color.map((channel) => channel.toFixed(1)).join(' '));
    faults.push(`(${column}, ${row}) is ${got}, not ${wanted}`);
  });
  expect(faults.length, `pixels unlike the reference: ${faults.slice(0, 4).join('; ')}`).toBe(0);
}
