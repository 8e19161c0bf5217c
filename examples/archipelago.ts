// An endless landscape for patrol.scene.ts. Every tile is a function of its place, so no map is stored.
import { createRandom } from 'ckrender';

export const Ground = { sea: 0, shallows: 1, sand: 2, grass: 3, upland: 4 } as const;

/** The heights at which each ground gives way to the next. */
const CONTOURS = [0.36, 0.44, 0.5, 0.68];
const ATLAS_COLUMNS = 16;
/** For each ground, its first column and its number of variants in the atlas's last row. */
const PLAIN = { row: 6, first: [0, 3, 5, 7, 11], variants: [3, 2, 2, 4, 3] };

export const chance = (x: number, y: number, seed: number): number =>
  createRandom(Math.imul(x, 0x2c1b3c6d) ^ Math.imul(y, 0x297a2d39) ^ seed)();

function noise(x: number, y: number, seed: number): number {
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const ease = (from: number, to: number, t: number) => from + (to - from) * t * t * (3 - 2 * t);
  const along = (at: number) => ease(chance(column, at, seed), chance(column + 1, at, seed), x - column);
  return ease(along(row), along(row + 1), y - row);
}

/** The ground at the top left corner of a cell. */
export function groundAt(column: number, row: number): number {
  const height = 0.75 * noise(column / 36, row / 36, 1) + 0.25 * noise(column / 11, row / 11, 2);
  return CONTOURS.findLastIndex((contour) => height > contour) + 1;
}

/** The tile of terrain.png that joins the grounds at a cell's corners: top left, top right, bottom left, bottom right. */
function terrainTile(corners: readonly number[], luck: number): number {
  const lowest = Math.min(...corners);
  const raised = corners.reduce((bits, ground, i) => bits | (Number(ground > lowest) << i), 0);
  if (raised > 0) return 1 + lowest * ATLAS_COLUMNS + raised;
  return 1 + PLAIN.row * ATLAS_COLUMNS + PLAIN.first[lowest] + Math.floor(luck * PLAIN.variants[lowest]);
}

/** A square of cells, right and then down, each made from the grounds at its corners. */
function cellsOf(left: number, top: number, side: number, tileOf: (corners: number[], luck: number) => number) {
  const stride = side + 1;
  const grounds = new Uint8Array(stride * stride).map((_, i) =>
    groundAt(left + (i % stride), top + Math.floor(i / stride)),
  );
  return new Uint32Array(side * side).map((_, i) => {
    const [x, y] = [i % side, Math.floor(i / side)];
    const at = y * stride + x;
    const corners = [grounds[at], grounds[at + 1], grounds[at + stride], grounds[at + stride + 1]];
    return tileOf(corners, chance(left + x, top + y, 3));
  });
}

export const terrainCells = (left: number, top: number, side: number): Uint32Array =>
  cellsOf(left, top, side, terrainTile);

/** The tiles of the "things" tileset. */
export const Thing = { oak: 1, pine: 2, bush: 3, rock: 4, coin: 5 } as const;

export const thingCells = (left: number, top: number, side: number): Uint32Array =>
  cellsOf(left, top, side, ([ground, ...others], luck) => {
    if (ground < Ground.sand || others.some((other) => other !== ground)) return 0;
    if (luck > 0.96) return Thing.coin;
    if (ground === Ground.sand) return luck < 0.02 ? Thing.rock : 0;
    if (ground === Ground.upland) return luck < 0.12 ? Thing.pine : 0;
    return luck < 0.04 ? Thing.oak : luck < 0.06 ? Thing.bush : 0;
  });
