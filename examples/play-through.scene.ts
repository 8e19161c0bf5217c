// A recorded play-through of follow.scene.ts as a golden test.
import { defineGame } from 'ckrender';
import follow from './follow.scene.ts';

export default defineGame(async (context) => {
  const game = await follow(context);
  game.scene.goldens = [
    { name: 'moving', time: 1.5 },
    { name: 'turned', time: 3 },
    { name: 'at-the-edge', time: 7 },
  ];
  return { ...game, input: await context.load.input('play-through.input.json') };
});
