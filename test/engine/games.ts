import type { GameFactory } from '../../src/engine/game.ts';
import { startGame, type GameOptions } from '../../src/load/start-game.ts';

/** Starts a game, and gives a function that resolves to its scene at a time. */
export async function play(factory: GameFactory, options?: GameOptions) {
  const { driver } = await startGame(factory, options);
  return driver!.advanceTo.bind(driver);
}
