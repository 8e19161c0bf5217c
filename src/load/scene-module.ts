import type { GameFactory } from '../engine/game.ts';
import { InputError } from '../errors.ts';
import type { Scene } from '../scene/scene.ts';
import type { LoadOptions } from './load-options.ts';
import { explainModuleError } from './module-errors.ts';
import { importAfresh } from './module-hooks.ts';
import { playGame, type GameHost } from './play-game.ts';

/** Runs a `.ts` or `.js` file whose default export is a game's factory. */
export async function loadSceneModule(
  file: string,
  options: LoadOptions,
  loadScene: GameHost['loadScene'],
): Promise<Scene> {
  const explain = (error: unknown): InputError => explainModuleError(error, file);
  const { default: factory } = await importAfresh(file, options.onFile).catch((error) => {
    throw explain(error);
  });
  if (typeof factory !== 'function') {
    const problem = factory === undefined ? 'there is no default export' : 'the default export is not a function';
    throw new InputError({ file, problem, fix: 'Write "export default defineGame(() => …)", and return the scene' });
  }
  return playGame(factory as GameFactory, { file, options, loadScene, explain });
}
