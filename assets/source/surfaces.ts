// Textures for 3D objects, and for showing how textures are sampled.
import { Canvas, hash, pick } from './canvas.ts';
import { BLUE, INK, PLASTER, RED, SKIN, STONE, WHEAT, WOOD } from './palette.ts';

export const CRATE = new Canvas(32, 32).paint((x, y) => {
  const edge = Math.min(x, y, 31 - x, 31 - y);
  const brace = Math.abs(x + y - 31);
  if (x % 27 === 2 && y % 27 === 2) return STONE[3];
  if (edge === 0 || edge === 4 || (edge > 4 && brace === 4)) return WOOD[0];
  if (edge < 4 || brace < 4) return WOOD[hash(x >> 2, y) < 0.15 ? 2 : 3];
  return WOOD[x % 6 === 0 || hash(x, y >> 2) < 0.12 ? 1 : 2];
});

export const CHECKER = new Canvas(64, 64).paint((x, y) => {
  if (x % 32 === 0 || y % 32 === 0) return INK;
  return (x ^ y) & 32 ? PLASTER[2] : y < 32 ? RED[2] : BLUE[2];
});

export const SHINGLES = new Canvas(16, 16).paint((x, y) => {
  const across = x + 2 * (y >> 2);
  return RED[y % 4 === 3 ? 0 : across % 4 === 0 ? 1 : hash((across >> 2) & 3, y >> 2) < 0.3 ? 3 : 2];
});

/** White that fades out from the centre. */
export const GLOW = new Canvas(32, 32).paint((x, y) => {
  const fade = Math.max(0, 1 - ((x - 15.5) * (x - 15.5) + (y - 15.5) * (y - 15.5)) / 240);
  return `#ffffff${Math.round(255 * fade * fade)
    .toString(16)
    .padStart(2, '0')}`;
});

const FACE = Canvas.typed('hhhhhhhh hhhhHhhh hhsshssh ssssssss swksskws sbssssbs sssmmsss SssssssS', {
  h: WOOD[1],
  H: WOOD[2],
  s: SKIN[2],
  S: SKIN[1],
  w: PLASTER[3],
  k: BLUE[0],
  b: '#f4a690',
  m: RED[1],
});

/** A box unfolded as block-game skins are: top and bottom, then under them right, front, left and back. */
function unfolded(width: number, height: number, depth: number, side: (x: number, y: number) => string): Canvas {
  return new Canvas(2 * (width + depth), depth + height)
    .box(depth, 0, 2 * width, depth, (x, y) => side(x + 16 * y, x < width ? 0 : height - 1))
    .box(0, depth, 2 * (width + depth), height, side);
}

const cloth = (ramp: string[], x: number, y: number): string => pick(ramp, 0.47 + 0.2 * hash(x, y));
const head = unfolded(8, 8, 8, (x, y) =>
  y < (x < 5 || x > 18 ? 6 : 3) ? cloth([WOOD[0], ...WOOD.slice(0, 3)], x, y) : SKIN[y === 7 ? 1 : 2],
);
const body = unfolded(8, 12, 4, (x, y) => (y < 2 ? cloth(WHEAT, x, y) : y === 10 ? WOOD[0] : cloth(RED, x, y)));
const arm = unfolded(4, 12, 4, (x, y) => (y < 8 ? cloth(RED, x, y) : y === 8 ? PLASTER[2] : SKIN[2]));
const leg = unfolded(4, 12, 4, (x, y) => (y < 9 ? cloth(BLUE, x, y) : WOOD[y === 11 ? 0 : 1]));

/** The face is where CK's exercises look for it: UV (0.125, 0.75) to (0.25, 0.875). */
export const FIGURE = new Canvas(64, 64)
  .paint(() => INK)
  .draw(head.draw(FACE, 8, 8))
  .draw(body.box(9, 6, 2, 4, WHEAT[1]).box(7, 14, 2, 1, WHEAT[3]), 16, 16)
  .draw(leg, 0, 16)
  .draw(arm, 40, 16);
