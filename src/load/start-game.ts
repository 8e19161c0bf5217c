import { join } from 'node:path';
import type { GameFactory } from '../engine/game.ts';
import type { Scene } from '../scene/scene.ts';
import type { LoadOptions } from './load-options.ts';
import { loadScene } from './load-scene.ts';

export interface GameOptions extends Omit<LoadOptions, 'name'> {
  /** What the factory's paths are relative to. Default: the working folder. */
  readonly folder?: string;
}

/** Builds a game from its factory. The scene steps itself to the time of each picture that is rendered of it. */
export async function startGame(factory: GameFactory, { folder = '.', ...options }: GameOptions = {}): Promise<Scene> {
  const { playGame } = await import('./play-game.ts');
  return playGame(factory, { file: join(folder, 'startGame'), options, loadScene });
}
