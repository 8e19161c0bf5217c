import { expect } from 'vitest';
import { createReference } from './rasterizer.ts';
import { colorOfPixel } from './sampling.ts';

/** How far float32 and snapping may move an edge, in samples. */
const ROUNDING = 2 / 256;

/** Shares of the slack across and down, and which way sampling leans. The short ones find slivers thinner than the slack. */
const NUDGES = [0, 1, -1, 0.3, -0.3, 0.1, -0.1].flatMap((x, _, shares) =>
  shares.flatMap((y) => [0, -1, 1].map((lean) => [x, y, lean])),
);

const meanLevel = (colors, channel) => (255 * colors.reduce((sum, color) => sum + color[channel], 0)) / colors.length;
const combine = (pick, colors, others) => colors.map((color, i) => color.map((value, k) => pick(value, others[i][k])));

/**
 * Each premultiplied channel must be within `levels` (of 255) of what the reference gives within `slack` samples of
 * the right place. With no slack, coverage must be exact.
 */
export function expectLikeReference(frame, scene, { levels = 1, slack = ROUNDING, mode = 'normal' } = {}) {
  const side = Math.sqrt(scene.samples);
  const colorAt = createReference(scene, { side, mode });
  const offsets = Array.from({ length: scene.samples }, (_, i) => [(i % side) + 0.5, Math.floor(i / side) + 0.5]);

  function faultAt(column, row) {
    const actual = colorOfPixel(frame.pixels[row * frame.width + column]).map((channel) => channel * 255);
    let least, most;
    for (const [right, down, lean] of NUDGES) {
      const colors = offsets.map(([x, y]) =>
        colorAt(column * side + x + right * slack, row * side + y + down * slack, lean),
      );
      [least, most] = least ? [combine(Math.min, least, colors), combine(Math.max, most, colors)] : [colors, colors];
      if (actual.every((value, i) => value >= meanLevel(least, i) - levels && value <= meanLevel(most, i) + levels))
        return undefined;
    }
    const wanted = actual.map((_, i) => [least, most].map((colors) => meanLevel(colors, i).toFixed(1)).join('–'));
    return `pixel (${column}, ${row}) is ${actual.map(Math.round).join(', ')}, and the reference has ${wanted.join(', ')}`;
  }

  expect([frame.width, frame.height]).toEqual(scene.camera.viewport);
  for (let row = 0; row < frame.height; row++) {
    for (let column = 0; column < frame.width; column++) {
      const fault = faultAt(column, row);
      if (fault) expect.fail(fault);
    }
  }
}
