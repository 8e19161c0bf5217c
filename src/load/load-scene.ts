import { followCamera } from '../engine/follow.ts';
import { InputError } from '../errors.ts';
import type { Assets, SourceFile } from '../formats/assets.ts';
import { uniformData } from '../renderer/uniform-data.ts';
import type { Scene } from '../scene/scene.ts';
import { formatOf, type Format } from './format.ts';
import type { LoadOptions, Source } from './load-options.ts';
import { budgetedReading } from './memory-budgets.ts';
import { openSource, outerListeners } from './open-source.ts';
import { readMesh, readModel } from './read-resource.ts';

type Loader = (file: SourceFile, assets: Assets, options: LoadOptions) => Promise<Scene>;

/** Each format's code is loaded only when it is used. */
const LOADERS: Readonly<Record<Format, Loader>> = {
  gltf: async (file, assets, { model = {} }) =>
    (await import('../formats/gltf/index.ts')).loadGltfScene(file, assets, model),
  obj: async (file, assets, { model }) => (await import('../formats/obj/index.ts')).loadObjScene(file, assets, model),
  tiled: async (file, assets, { tiled = {} }) => (await import('./tiled.ts')).readTiledScene(file, assets, tiled),
  async module(file, _, options) {
    const { loadSceneModule } = await import('./scene-module.ts');
    const { onFile, onWarning } = options;
    return outerListeners.run({ onFile, onWarning }, () => loadSceneModule(file.path, options, loadScene));
  },
  async scene(file, assets) {
    const { loadSceneFile } = await import('../formats/scene-file/index.ts');
    const withinBudget = budgetedReading(file.path);
    return loadSceneFile(file, {
      assets,
      readMesh: (find) => withinBudget(async () => readMesh(await find(), assets)),
      readModel: (find, options) => withinBudget(async () => readModel(await find(), assets, options)),
      followCamera,
      checkUniforms: (shader, uniforms, resources) => uniformData(shader, uniforms, undefined, resources),
    });
  },
};

/** Reads a scene file, a scene module, a glTF or OBJ model, or a Tiled map or world. */
export async function loadScene(source: Source, options: LoadOptions = {}): Promise<Scene> {
  return (await loadInput(source, options)).scene;
}

/** `loadScene`, which also tells what the source was. */
export async function loadInput(source: Source, options: LoadOptions): Promise<{ scene: Scene; format: Format }> {
  const { file, assets } = openSource(source, options);
  const format = formatOf(file);
  if (format === 'module' && (source instanceof Uint8Array || options.files || options.root !== undefined)) {
    const fix = 'If you trust it, load it by its path and with no root';
    throw new InputError({ file: file.path, problem: 'a scene module is code, which cannot be confined', fix });
  }
  return { scene: await LOADERS[format](file, assets, options), format };
}
