// Things that move.
import { Canvas, hash } from './canvas.ts';
import { BLUE, INK, PLASTER, RED, SKIN, STONE, WHEAT, WOOD } from './palette.ts';

const sprite = (picture: Canvas): Canvas =>
  new Canvas(16, 16)
    .draw(picture, (16 - picture.width) >> 1, 14 - picture.height)
    .outlined(INK)
    .shadowed(5);

const WALKER = `
  ...hhhh...
  ..hHHhhh..
  .hhhhhhhh.
  bbbbbbbbbb
  .wssssssw.
  .sksssskS.
  ..ssssSS..
  .cccCCccc.
  scccCCcccs
  .wwwyywww.
  ..cccccc..`;

function walker(hat: string[], coat: string[], legs = '..ww..ww.. ..ww..ww..'): Canvas {
  const head = { H: hat[3], h: hat[2], b: hat[1], s: SKIN[2], S: SKIN[1], k: INK };
  return sprite(Canvas.typed(`${WALKER} ${legs}`, { ...head, c: coat[2], C: coat[3], w: WOOD[1], y: WHEAT[2] }));
}

function slime(squash: number): Canvas {
  const body = new Canvas(14, 10).ball(7, 6.5 + squash, 6 + squash, 5.5 - squash, [
    '#6a3f9c',
    '#9459c4',
    '#b87fe0',
    '#e2bdf5',
  ]);
  return sprite(body.box(4, 5 + squash, 1, 2, INK).box(9, 5 + squash, 1, 2, INK));
}

function sheep(): Canvas {
  const legs = new Canvas(14, 10).box(4, 7, 1, 3, STONE[0]).box(10, 7, 1, 3, STONE[0]);
  return sprite(
    legs.ball(8, 4.2, 5.6, 4.2, PLASTER, 0.4).ball(2.2, 4, 2.2, 2.4, [STONE[0]]).box(1, 3, 1, 1, PLASTER[3]),
  );
}

export const PLAYER = walker(RED, BLUE);
export const SLIME = slime(0);

/** Each is 16×16. */
export const SPRITES = {
  player: PLAYER,
  playerLeftStep: walker(RED, BLUE, '..ww..ww.. ..ww......'),
  playerRightStep: walker(RED, BLUE, '..ww..ww.. ......ww..'),
  farmer: walker(WHEAT, RED),
  slime: SLIME,
  slimeSquashed: slime(1),
  sheep: sheep(),
  coin: sprite(new Canvas(10, 10).ball(5, 5, 4.4, 5, WHEAT).box(4, 3, 2, 4, WHEAT[0])),
};

export const BOAT = new Canvas(32, 32)
  .box(15, 1, 1, 22, WOOD[1])
  .box(16, 1, 5, 2, (x, y) => x < 5 - 2 * y && RED[2])
  .box(16, 4, 13, 16, (x, y) => x <= y * 0.8 && (y >> 1 === 5 ? RED[2] : PLASTER[x < 2 ? 1 : 3]))
  .box(5, 7, 10, 13, (x, y) => 9 - x <= y * 0.75 && PLASTER[2])
  .box(2, 22, 28, 6, (x, y) => x >= y && x < 28 - y / 2 && WOOD[[3, 2, 1, 2, 1, 0][y]])
  .outlined(INK)
  .box(3, 28, 28, 2, (x, y) => hash(x >> 1, y) < 0.7 - 0.3 * y && '#e4f8f4');

/** A mill's four sails, about the centre. */
export const SAILS = new Canvas(48, 48)
  .paint((x, y) => {
    let [along, across] = [x - 23.5, y - 23.5];
    for (let turn = 0; turn < 4; turn++, [along, across] = [across, -along]) {
      if (along < 0 || along > 22) continue;
      if (Math.abs(across) < 1) return WOOD[1];
      if (along > 6 && across > 0 && across < 7) return along % 4 === 2.5 ? WOOD[3] : PLASTER[3];
    }
    return false;
  })
  .outlined(WOOD[0]);

export const CLOUD = new Canvas(72, 32);
for (const [x, y, across, down] of [
  [44, 13, 13, 10],
  [28, 12, 12, 11],
  [58, 21, 13, 7],
  [14, 22, 13, 7],
  [36, 22, 18, 9],
]) {
  CLOUD.ball(x, y, across, down, ['#c9def2', '#e6f1fb', '#ffffff', '#ffffff']);
}
