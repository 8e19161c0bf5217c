// Texture filtering on premultiplied float64 colours, with channels from 0 to 1.
import { weightedSum } from './triangles.ts';

export const premultiply = ([r, g, b, a]) => [r * a, g * a, b * a, a];
export const colorOfPixel = (pixel) => premultiply([0, 8, 16, 24].map((shift) => ((pixel >>> shift) & 255) / 255));

/** The pipeline's logarithm runs straight between powers of two. */
const LEVEL_ERROR = 0.05;
/** It breaks a tie between two texels by this much of one. */
const TEXEL_ERROR = 1 / 1024;

const modulo = (value, divisor) => ((value % divisor) + divisor) % divisor;
const WRAPS = {
  clamp: (index, size) => Math.min(Math.max(index, 0), size - 1),
  repeat: modulo,
  mirror: (index, size) => Math.min(modulo(index, 2 * size), modulo(-1 - index, 2 * size)),
};

/** Each level is the last one's mean over the area of each of its texels. */
function levelsOf({ width: stride, pixels }, [left, top, width, height]) {
  const grid = (columns, rows, colorAt) =>
    Array.from({ length: rows }, (_, y) => Array.from({ length: columns }, (_, x) => colorAt(x, y)));
  const halve = (line) => {
    const span = line.length / Math.max(1, line.length >> 1);
    const overlap = (i, k) => Math.max(0, Math.min(k + 1, (i + 1) * span) - Math.max(k, i * span));
    return (i) =>
      weightedSum(
        line,
        line.map((_, k) => overlap(i, k) / span),
      );
  };
  const levels = [grid(width, height, (x, y) => colorOfPixel(pixels[(top + y) * stride + left + x]))];
  while (width > 1 || height > 1) {
    [width, height] = [Math.max(1, width >> 1), Math.max(1, height >> 1)];
    const rows = levels.at(-1).map(halve);
    levels.push(grid(width, height, (x, y) => halve(rows.map((row) => row(x)))(y)));
  }
  return levels;
}

/** `levelOf` is given the texture's size, and is asked only by the `mipmap` filter. */
export function createSampler(
  { image, filter, wrap = ['clamp', 'clamp'] },
  region = [0, 0, image.width, image.height],
) {
  const levels = levelsOf(image, region);
  const texel = (level, x, y) => level[WRAPS[wrap[1]](y, level.length)][WRAPS[wrap[0]](x, level[0].length)];
  const place = (level, [u, v]) => [u * level[0].length, (1 - v) * level.length];

  function bilinear(level, uv) {
    const [x, y] = place(level, uv).map((value) => value - 0.5);
    const [column, row] = [Math.floor(x), Math.floor(y)];
    const [s, t] = [x - column, y - row];
    const corners = [
      texel(level, column, row),
      texel(level, column + 1, row),
      texel(level, column, row + 1),
      texel(level, column + 1, row + 1),
    ];
    return weightedSum(corners, [(1 - s) * (1 - t), s * (1 - t), (1 - s) * t, s * t]);
  }

  return (uv, levelOf, lean) => {
    if (filter === 'nearest')
      return texel(levels[0], ...place(levels[0], uv).map((value) => Math.floor(value + lean * TEXEL_ERROR)));
    if (filter === 'linear') return bilinear(levels[0], uv);
    const level = Math.min(Math.max(levelOf(region.slice(2)) + lean * LEVEL_ERROR, 0), levels.length - 1);
    return weightedSum(
      [Math.floor(level), Math.ceil(level)].map((i) => bilinear(levels[i], uv)),
      [1 - (level % 1), level % 1],
    );
  };
}
