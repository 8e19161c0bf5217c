// Things that stand on the map: plants, rocks and buildings.
import { Canvas, hash, pick } from './canvas.ts';
import { AUTUMN, BLOSSOM, BLUE, GRASS, INK, LEAF, NEEDLE, PLASTER, RED, STONE, WHEAT, WOOD } from './palette.ts';

function tree(ramp: string[]): Canvas {
  const canvas = new Canvas(26, 32).box(11, 20, 4, 9, (x) => WOOD[[2, 1, 1, 0][x]]);
  const boughs = [
    [13, 17, 8, 6],
    [19, 14, 6, 6],
    [7, 14, 6, 6],
    [13, 9, 8, 8],
  ];
  for (const [x, y, across, down] of boughs) canvas.ball(x, y, across, down, ramp, 0.3);
  return canvas.outlined(ramp === LEAF ? NEEDLE[0] : WOOD[0]).shadowed(9);
}

function pine(): Canvas {
  const canvas = new Canvas(20, 32).box(9, 24, 2, 5, WOOD[1]);
  for (const [top, height, reach] of [
    [13, 13, 9],
    [7, 12, 7.4],
    [1, 11, 5.4],
  ]) {
    canvas.box(0, top, 20, height, (x, y) => {
      const across = (x - 9.5) / ((reach * (y + 1)) / height);
      const isHem = y === height - 1;
      return (
        Math.abs(across) <= 1 &&
        !(isHem && x % 3 === 0) &&
        pick(NEEDLE, isHem ? 0.1 : 0.58 - 0.36 * across + 0.2 * hash(x, y) - 0.1)
      );
    });
  }
  return canvas.outlined('#16363c').shadowed(7);
}

function flowers(petal: string, seed: number): Canvas {
  const flower = Canvas.typed('.p. pyp .p. .g.', { p: petal, y: WHEAT[2], g: GRASS[0] });
  const canvas = new Canvas(16, 16);
  for (const [x, y] of [
    [1, 2],
    [9, 4],
    [4, 9],
  ])
    canvas.draw(flower, x + Math.floor(3 * hash(x, y, seed)), y);
  return canvas;
}

const DOOR = Canvas.typed('.ddd. dwwwd dwwwd dwwyd dwwwd dwwwd dwwwd', { d: WOOD[0], w: WOOD[1], y: WHEAT[2] });
const WINDOW = Canvas.typed('ddddd dgdbd dbdbd ddddd', { d: WOOD[0], b: BLUE[2], g: '#cfeaf4' });

function house(roof: string[], width: number): Canvas {
  const canvas = new Canvas(width, 36);
  canvas.box(3, 19, width - 6, 14, (x, y) => {
    if (y > 11) return STONE[1 + ((x + 2 * y) % 4 ? 1 : 0)];
    return x === 0 || x === width - 7 ? WOOD[1] : PLASTER[y < 3 ? 0 : 2];
  });
  canvas.box(1, 5, width - 2, 15, (x, y) => {
    if (Math.min(x, width - 3 - x) < (14 - y) / 4 - 0.5) return false;
    if (y === 0 || y === 14) return roof[y ? 0 : 3];
    return roof[y % 3 === 2 ? 1 : (x + 2 * Math.floor(y / 3)) % 4 === 0 ? 1 : y < 5 && y % 3 === 0 ? 3 : 2];
  });
  canvas.box(width - 12, 1, 4, 7, (x, y) => STONE[y === 0 ? 3 : x === 3 ? 0 : 1]).draw(DOOR, 7, 26);
  for (let x = 18; x < width - 9; x += 10) canvas.draw(WINDOW, x, 24);
  return canvas.outlined(INK).shadowed(width / 2 - 1);
}

/** A round tower that narrows towards its top. `ramp` gives the colours at a height. */
function tower(height: number, from: number, to: number, ramp: (y: number) => string[]): Canvas {
  return new Canvas(32, height).paint((x, y) => {
    const across = (x - 15.5) / (from + ((to - from) * y) / height);
    return Math.abs(across) <= 1 && y < height - 2 * across * across && pick(ramp(y), 0.55 - 0.42 * across);
  });
}

const mill = (): Canvas =>
  new Canvas(32, 48)
    .draw(
      tower(32, 7, 12, (y) => (y > 24 ? STONE : PLASTER)),
      0,
      13,
    )
    .draw(
      tower(13, 1, 10.5, () => RED),
      0,
      3,
    )
    .draw(DOOR, 13, 38)
    .outlined(INK)
    .shadowed(15);

const lighthouse = (): Canvas =>
  new Canvas(32, 64)
    .draw(
      tower(43, 5.5, 9.5, (y) => (Math.floor(y / 9) % 2 ? RED : PLASTER)),
      0,
      18,
    )
    .box(12, 9, 8, 7, (x) => (x % 7 === 0 ? BLUE[0] : WHEAT[x < 5 ? 3 : 2]))
    .draw(
      tower(3, 8, 8, () => BLUE),
      0,
      16,
    )
    .draw(
      tower(8, 0.6, 7.5, () => RED),
      0,
      2,
    )
    .draw(DOOR, 13, 54)
    .outlined(INK)
    .shadowed(13);

const planks = (): Canvas =>
  new Canvas(16, 24).paint((x, y) => {
    if (x >= 6 && x < 9 && (y < 5 || y > 15)) return WOOD[y === 0 || y === 16 ? 3 : x === 8 || y > 20 ? 0 : 1];
    if (y < 3 || y > 19) return y > 19 && y < 23 && '#14283c48';
    return WOOD[y > 17 ? 0 : x % 4 === 3 || y === 3 ? 1 : hash(x >> 2, 0) < 0.5 ? 3 : 2];
  });

const fence = (): Canvas =>
  new Canvas(16, 16)
    .box(0, 6, 16, 6, (_, y) => [WOOD[3], WOOD[1], false, WOOD[3], WOOD[1], false][y] as string)
    .box(6, 3, 3, 11, (x, y) => WOOD[y === 0 ? 3 : 2 - x]);

export const PROPS = {
  oak: tree(LEAF),
  maple: tree(AUTUMN),
  cherry: tree(BLOSSOM),
  pine: pine(),
  bush: new Canvas(16, 16)
    .ball(10, 10, 4.5, 4, LEAF, 0.4)
    .ball(6, 9, 5, 4.6, LEAF, 0.4)
    .outlined(NEEDLE[0])
    .shadowed(6),
  rock: new Canvas(16, 16).ball(7, 10, 5, 4, STONE, 0.2).ball(12, 12, 2.6, 2, STONE).outlined('#454a62').shadowed(6),
  daisies: flowers(PLASTER[3], 1),
  poppies: flowers(RED[2], 2),
  fence: fence(),
  planks: planks(),
  cottage: house(RED, 32),
  cabin: house(BLUE, 32),
  inn: house(AUTUMN, 48),
  mill: mill(),
  lighthouse: lighthouse(),
};
