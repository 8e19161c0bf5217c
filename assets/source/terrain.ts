// The terrain atlas. Each row joins two kinds of ground, and a tile's column says which of its corners have the
// upper kind: 1 is the top left, 2 the top right, 4 the bottom left and 8 the bottom right.
import { blend, Canvas, hash, noise, type Paint } from './canvas.ts';
import { DIRT, GRASS, ROCK, SAND, SEA, SHALLOWS, UPLAND, WHEAT } from './palette.ts';

export const TILE = 16;
export const Row = { reef: 0, shore: 1, verge: 2, cliff: 3, road: 4, field: 5, plain: 6 } as const;

type Ground = (x: number, y: number, seed?: number) => string;
/** Positive where the upper ground is. It falls by about 1 for each pixel outwards. */
type Depth = (x: number, y: number) => number;

const rippled =
  (base: string, crest: string): Ground =>
  (x, y, seed = 0) => {
    const isCrest = (row: number) => seed > 0 && row % 4 === 1 && hash(x >> 2, row, seed) < 0.14;
    return (x % 4 === 0 || x % 4 === 3 ? isCrest(y) : isCrest(y - 1)) ? crest : base;
  };
const speckled =
  ([, dark, base, light]: string[]): Ground =>
  (x, y, seed = 0) =>
    hash(x, y, seed) < 0.025 ? dark : hash(x >> 1, y, seed + 9) < 0.025 ? light : base;
const tufted =
  ([, dark, base, light]: string[]): Ground =>
  (x, y, seed = 0) => {
    const hasRoot = (u: number, v: number) => u > 0 && u < 15 && v > 1 && v < 16 && hash(u, v, seed) < 0.007;
    if (hasRoot(x, y) || hasRoot(x - 1, y + 1) || hasRoot(x + 1, y + 1) || hasRoot(x + 1, y + 2)) return dark;
    return hash(x, y, seed + 5) < 0.008 ? light : base;
  };

const sea = rippled(SEA[1], SEA[2]);
const shallows = rippled(SHALLOWS[1], SHALLOWS[2]);
const [sand, dirt, grass, upland] = [speckled(SAND), speckled(DIRT), tufted(GRASS), tufted(UPLAND)];
const wheat: Ground = (x, y) =>
  WHEAT[[3, 2, 2, 1][(y + Math.floor(2 * hash(x, y >> 2))) % 4] - (x % 2 && y % 4 === 3 ? 1 : 0)];

/** One tile would visibly repeat, so the last row has variants of each ground. */
const PLAIN = [
  sea,
  sea,
  sea,
  shallows,
  shallows,
  sand,
  sand,
  grass,
  grass,
  grass,
  grass,
  upland,
  upland,
  upland,
  dirt,
  dirt,
];

const JOINS: ((x: number, y: number, depth: Depth) => Paint)[] = [
  (x, y, depth) => (depth(x, y) > 1 ? shallows(x, y) : depth(x, y) > -3.5 ? SHALLOWS[0] : sea(x, y)),
  (x, y, depth) => {
    const d = depth(x, y);
    if (d > 0) return d > 2 ? sand(x, y) : SAND[1];
    return d > -1.4 ? SHALLOWS[3] : d > -4 ? SHALLOWS[2] : shallows(x, y);
  },
  (x, y, depth) => {
    if (depth(x, y) > 0) return depth(x, y + 1) <= 0 ? GRASS[0] : depth(x, y) < 1 ? GRASS[1] : grass(x, y);
    return depth(x, y - 1) > 0 ? SAND[0] : sand(x, y);
  },
  (x, y, depth) => {
    const high = (u: number, v: number) => depth(u, v + 2) > 0;
    if (high(x, y))
      return high(x, y + 1) && high(x - 1, y) && high(x + 1, y) && high(x, y - 1) ? upland(x, y) : UPLAND[3];
    const drop = [1, 2, 3, 4, 5, 6, 7, 8, 9].find((up) => high(x, y - up));
    if (drop && drop < 8) return ROCK[drop === 1 || drop === 7 ? 0 : 1 + Math.floor(2.6 * hash(x >> 1, (y + x) >> 2))];
    return high(x - 1, y) || high(x + 1, y) ? ROCK[1] : drop || high(x, y + 1) ? GRASS[0] : grass(x, y);
  },
  (x, y, depth) => {
    if (depth(x, y) > 0) return depth(x, y - 1) <= 0 ? DIRT[0] : depth(x, y) < 1 ? DIRT[1] : dirt(x, y);
    return depth(x, y) > -1 ? GRASS[1] : grass(x, y);
  },
  (x, y, depth) =>
    depth(x, y) > 0 ? wheat(x, y) : depth(x, y - 2) > 0 ? WHEAT[0] : depth(x, y) > -2 ? DIRT[0] : grass(x, y),
];

function depthOf(column: number): Depth {
  const corners = [1, 2, 4, 8].map((bit) => (column & bit ? 1 : 0));
  const within = (pixel: number) => Math.max(0, Math.min(1, (pixel + 0.5) / TILE));
  return (x, y) => 12 * (blend(corners, within(x), within(y)) - 0.5) + 2 * (noise(x / 4, y / 4, 3, 4) - 0.5);
}

export function drawTerrain(): Canvas {
  const tile = (shade: (x: number, y: number) => Paint) => new Canvas(TILE, TILE).paint(shade);
  const joins = JOINS.map((join) => PLAIN.map((_, column) => tile((x, y) => join(x, y, depthOf(column)))));
  return Canvas.sheet([...joins, PLAIN.map((ground, i) => tile((x, y) => ground(x, y, i + 1)))]);
}
