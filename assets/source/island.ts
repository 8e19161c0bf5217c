// The map of scenes/world.scene.json. Ground is given at the corners of cells, and each cell takes the tile that fits.
import { hash, noise, pick } from './canvas.ts';
import { PROPS } from './props.ts';
import { Row } from './terrain.ts';

export const [COLUMNS, ROWS] = [128, 96];
/** The cell at the middle of the village. The places below are counted from it. */
export const [HOME_COLUMN, HOME_ROW] = [78, 62];

const Level = { sea: 0, shallows: 1, sand: 2, grass: 3, upland: 4 } as const;
type Prop = keyof typeof PROPS;
type Block = [left: number, top: number, right: number, bottom: number];

const ROADS: Block[] = [
  [-13, 1, 8, 1],
  [-3, -4, -3, 1],
  [-3, -4, 2, -4],
  [3, 1, 3, 5],
  [1, 5, 3, 5],
  [-4, 0, -1, 2],
  [-34, 1, -19, 1],
  [-9, 1, -9, 5],
];
const FIELDS: Block[] = [
  [-11, -4, -6, -2],
  [-7, 4, -3, 5],
];
const BUILT: [Prop, x: number, y: number, count?: number][] = [
  ['inn', -2, -2],
  ['cabin', 2, -1],
  ['cottage', 5, -1],
  ['cottage', -7, -1],
  ['cabin', -12, -1],
  ['cottage', 0, 4],
  ['cottage', 0, -6],
  ['mill', -6, -5],
  ['lighthouse', 16, -5],
  ['planks', -20, 1, 8],
  ['planks', 7, 1, 8],
  ['fence', 4, -4, 4],
  ['fence', 4, -7, 4],
  ['cherry', -5, -2],
  ['cherry', 5, 3],
  ['cherry', -11, 4],
];

const isIn = (blocks: Block[], x: number, y: number, margin = 0): boolean =>
  blocks.some(
    ([left, top, right, bottom]) =>
      x >= left - margin && x <= right + margin && y >= top - margin && y <= bottom + margin,
  );

/** Positive inside an ellipse: about the distance to its edge. */
function inside(x: number, y: number, [centreX, centreY, across, down]: number[]): number {
  const [u, v] = [(x - centreX) / across, (y - centreY) / down];
  return (1 - Math.sqrt(u * u + v * v)) * Math.min(across, down);
}

function levelAt(x: number, y: number): number {
  const rough = (scale: number, seed: number) => noise(x / scale, y / scale, seed) - 0.5;
  const wild = Math.min(1, Math.max(0, -inside(x, y, [0, 0, 24, 14]) / 10));
  const lands = [
    [-24, -17, 40, 30],
    [-2, -3, 14, 13],
    [13, -6, 8, 5],
    [30, 18, 7, 5],
    [-58, 20, 8, 6],
    [32, -40, 9, 8],
  ];
  const inland = Math.max(...lands.map((land) => inside(x, y, land))) + 2.2 * rough(4, 1) + 12 * wild * rough(11, 2);
  const river = Math.abs(x + 16 + 5 * (noise(0, y / 6, 5) - noise(0, 1 / 6, 5)) + (y < -6 ? -0.8 * (y + 6) : 0));
  if (inland < 0.5) return inland < -2 ? Level.sea : Level.shallows;
  if (river < 1.3 && y > -30) return Level.shallows;
  if (inland < 2.2) return Level.sand;
  const hills = Math.max(inside(x, y, [-7, -16, 13, 8.5]) + 2 * rough(3, 6), 30 * wild * rough(9, 7) - 4);
  return hills > 0 && inland > 4 ? Level.upland : Level.grass;
}

const grid = <T>(extra: number, make: (x: number, y: number) => T): T[][] =>
  Array.from({ length: ROWS + extra }, (_, row) =>
    Array.from({ length: COLUMNS + extra }, (_, column) => make(column - HOME_COLUMN, row - HOME_ROW)),
  );

/** A tile joins only neighbouring levels, so ground may rise by one level a cell. */
function lowestSlope(x: number, y: number): number {
  let level = levelAt(x, y);
  for (let v = -3; v <= 3; v++)
    for (let u = -3; u <= 3; u++) level = Math.min(level, levelAt(x + u, y + v) + Math.max(Math.abs(u), Math.abs(v)));
  return level;
}

const LEVELS = grid(1, lowestSlope);
const cornersOf = <T>(x: number, y: number, read: (x: number, y: number) => T): T[] => [
  read(x, y),
  read(x + 1, y),
  read(x, y + 1),
  read(x + 1, y + 1),
];
const level = (x: number, y: number): number => LEVELS[y + HOME_ROW]?.[x + HOME_COLUMN] ?? Level.sea;
const tile = (row: number, column: number): number => 1 + 16 * row + column;
const columnFor = (corners: boolean[]): number => corners.reduce((sum, has, i) => sum + (has ? 1 << i : 0), 0);
/** Each level's variants in the atlas's last row. */
const VARIANTS = [
  [0, 1, 2],
  [3, 4],
  [5, 6],
  [7, 8, 9, 10],
  [11, 12, 13],
];

function groundAt(x: number, y: number): number {
  const levels = cornersOf(x, y, level);
  const lowest = Math.min(...levels);
  if (Math.max(...levels) > lowest) return tile(lowest, columnFor(levels.map((corner) => corner > lowest)));
  const isLawn = (u: number, v: number) =>
    cornersOf(u - 1, v - 1, (a, b) => cornersOf(a, b, level))
      .flat()
      .every((corner) => corner === Level.grass);
  for (const [row, blocks] of [
    [Row.road, ROADS],
    [Row.field, FIELDS],
  ] as const) {
    const column = columnFor(cornersOf(x, y, (u, v) => isIn(blocks, u, v) && isLawn(u, v)));
    if (column) return tile(row, column);
  }
  return hash(x, y, 1) < 0.5 && lowest < Level.upland
    ? tile(lowest, 0)
    : tile(Row.plain, pick(VARIANTS[lowest], hash(x, y, 2)));
}

function propAt(x: number, y: number): Prop | undefined {
  const built = BUILT.find(([, left, row, count = 1]) => y === row && x >= left && x < left + count);
  if (built) return built[0];
  const [here, ...others] = cornersOf(x, y, level);
  const isTaken = BUILT.some(([, left, row, count = 2]) => isIn([[left, row - 1, left + count, row]], x, y, 1));
  if (others.some((corner) => corner !== here) || isIn([...ROADS, ...FIELDS], x + 0.5, y + 0.5, 0.5)) return undefined;
  const chance = hash(x, y, 3);
  if (here < Level.grass) return here > Level.sea && !isTaken && chance < 0.04 ? 'rock' : undefined;
  if (isTaken) return chance < 0.12 ? 'daisies' : undefined;
  const woods = 2.4 * noise(x / 7, y / 7, 8) - 0.7 - Math.max(0, inside(x, y, [-1, 0, 12, 7]));
  if (chance < woods && (x + y) % 2 === 0)
    return here === Level.upland ? 'pine' : noise(x / 3, y / 3, 9) > 0.66 ? 'maple' : 'oak';
  return chance > 0.8
    ? pick(['daisies', 'daisies', 'poppies', 'bush', 'bush', 'rock'] as const, hash(x, y, 4))
    : undefined;
}

export const ground = (): number[][] => grid(0, groundAt);
export const props = (): number[][] => grid(0, (x, y) => Object.keys(PROPS).indexOf(propAt(x, y) ?? '') + 1);
