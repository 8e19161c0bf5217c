import type { GameFactory } from '../engine/game.ts';
import { InputError } from '../errors.ts';
import { Scene } from '../scene/scene.ts';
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
  const build: GameFactory = async (context) => {
    const built = await (factory as GameFactory)(context);
    const scene = built instanceof Scene ? built : built?.scene;
    if (scene instanceof Scene) explainCallbacks(scene, explain);
    return built;
  };
  return playGame(build, { file, options, loadScene, explain });
}

/** Animations and chunk loaders are the module's code too, but it is the renderer that calls them. */
function explainCallbacks(scene: Scene, explain: (error: unknown) => InputError): void {
  const animate = scene.animate.bind(scene);
  scene.animate = (time) => {
    try {
      animate(time);
    } catch (error) {
      throw explain(error);
    }
  };
  for (const stream of scene.streams) {
    const prepare = stream.prepare.bind(stream);
    stream.prepare = (view) => prepare(view).catch((error) => Promise.reject(explain(error)));
  }
}
