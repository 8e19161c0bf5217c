// Meshes and models from files that have been read. A format's code is loaded when it is first needed.
import { InputError } from '../errors.ts';
import type { Assets, SourceFile } from '../formats/assets.ts';
import type { TiledOptions } from '../formats/tiled/options.ts';
import { GameObject } from '../scene/game-object.ts';
import { nextIdentity } from '../scene/identity.ts';
import type { Mesh } from '../scene/mesh.ts';
import type { InstanceOptions, Model } from '../scene/model.ts';
import { formatOf } from './format.ts';

export interface ModelOptions extends TiledOptions {
  /** Every way in which a glTF file will be instantiated. Then no other clip or picture is decoded. */
  readonly uses?: readonly InstanceOptions[];
}

export async function readMesh(file: SourceFile, assets: Assets): Promise<Mesh> {
  const { loadObj } = await import('../formats/obj/index.ts');
  return loadObj(file, assets);
}

export async function readModel(file: SourceFile, assets: Assets, options: ModelOptions = {}): Promise<Model> {
  const format = formatOf(file);
  if (format === 'gltf') return (await import('../formats/gltf/index.ts')).loadGltf(file, assets, options.uses);
  if (format === 'tiled') return (await import('./tiled.ts')).readTiledMap(file, assets, options);
  if (format === 'obj') return modelOfMesh(await readMesh(file, assets));
  throw new InputError({ file: file.path, problem: 'this is not a glTF, OBJ or Tiled file' });
}

function modelOfMesh(mesh: Mesh): Model {
  const key = `obj#${nextIdentity()}`;
  return {
    instantiate(scene, { shader } = {}) {
      if (!scene.resources.meshes.has(key)) scene.resources.meshes.set(key, mesh);
      return new GameObject({ mesh: key, shader });
    },
  };
}
