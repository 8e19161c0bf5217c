import { GameLoop, type GameLoopOptions } from '../engine/game-loop.ts';
import type { GameFactory, ResourceLoader } from '../engine/game.ts';
import type { InputRecording } from '../engine/input.ts';
import type { SourceFile } from '../formats/assets.ts';
import { parseJson } from '../formats/json.ts';
import type { Scene } from '../scene/scene.ts';
import { Texture } from '../scene/texture.ts';
import { createAssets } from './assets.ts';
import type { LoadOptions } from './load-options.ts';
import { openSource } from './open-source.ts';
import { readMesh, readModel } from './read-resource.ts';

export interface GameHost extends Pick<GameLoopOptions, 'explain'> {
  /** What the game's paths are relative to. */
  readonly file: string;
  readonly options: LoadOptions;
  /** It is handed in because it also loads scene modules. */
  loadScene(path: string, options: LoadOptions): Promise<Scene>;
}

/** Starts a game with access to files. */
export async function playGame(factory: GameFactory, host: GameHost): Promise<Scene> {
  const { options, explain } = host;
  const input =
    typeof options.input === 'string' ? await readInput(openSource(options.input, options).file) : options.input;
  const load = createLoader(host);
  return GameLoop.start({ input, explain, build: ({ spawn, destroy }) => factory({ load, spawn, destroy }) });
}

const readInput = async (file: SourceFile): Promise<InputRecording> =>
  (await import('./input-file.ts')).parseInput(file);

function createLoader({ file, options, loadScene }: GameHost): ResourceLoader {
  const assets = createAssets(options);
  const from = (method: string) => ({ file, place: `load.${method}` });
  return {
    async scene(path) {
      const kind = /\.jsonc?$/i.test(path) ? 'scene' : 'model';
      return loadScene((await assets.read(path, from('scene'), kind)).path, options);
    },
    async texture(path, textureOptions) {
      // The decoded picture is shared, and a game that paints on it must not reach its own next replay.
      const { width, height, pixels } = await assets.readImage(path, from('texture'));
      return new Texture({ width, height, pixels: pixels.slice() }, textureOptions);
    },
    mesh: async (path) => readMesh(await assets.read(path, from('mesh'), 'mesh'), assets),
    model: async (path) => readModel(await assets.read(path, from('model'), 'model'), assets, options.tiled),
    input: async (path) => readInput(await assets.read(path, from('input'), 'scene')),
    json: async (path) => parseJson(await assets.read(path, from('json'), 'scene')).value,
  };
}
