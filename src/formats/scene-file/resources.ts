import { allInOrder } from '../../all-in-order.ts';
import type { Mesh } from '../../scene/mesh.ts';
import type { InstanceOptions, Model } from '../../scene/model.ts';
import type { ResourceRepository } from '../../scene/resources.ts';
import type { Assets, SourceFile } from '../assets.ts';
import type { JsonPath } from '../json.ts';
import { buildMesh } from './inline-mesh.ts';
import type { Locator } from './locator.ts';
import type { ObjectData } from './object-schema.ts';
import type { ModelData } from './resource-schemas.ts';
import type { SceneData } from './schema.ts';
import { loadTextures } from './textures.ts';
import { addTilesets } from './tiles.ts';

/** The other formats, which a scene file names but does not know. A file is read once its turn has come. */
export interface ResourceReaders {
  readonly assets: Assets;
  readMesh(read: () => Promise<SourceFile>): Promise<Mesh>;
  readModel(
    read: () => Promise<SourceFile>,
    options: Omit<ModelData, 'file'> & { uses: readonly InstanceOptions[] },
  ): Promise<Model>;
}

/** Shaders that a file may name, beside the built-in ones. Each is loaded only if it is named. */
export const SHIPPED_SHADERS = new Map([
  ['pbr', async () => (await import('../../shaders/pbr/index.ts')).pbr],
  ['toon', async () => (await import('../../shaders/effects/toon.ts')).toon],
  ['water', async () => (await import('../../shaders/effects/water.ts')).water],
  ['dissolve', async () => (await import('../../shaders/effects/dissolve.ts')).dissolve],
]);

/** Loads all that the file declares or names into `resources`, and resolves to its models. */
export async function loadResources(
  data: SceneData,
  resources: ResourceRepository,
  readers: ResourceReaders,
  locator: Locator,
): Promise<Map<string, Model>> {
  const { assets } = readers;
  const { shaders, modelUses } = survey(data.objects ?? []);

  /** Starts on each entry of a table, with the short form spelled out. */
  const each = <Entry extends object, Resource>(
    table: string,
    entries: Record<string, Entry | string> = {},
    load: (entry: Entry | { file: string }, path: JsonPath, key: string) => Promise<Resource>,
  ) =>
    allInOrder(
      Object.entries(entries).map(async ([key, entry]) => {
        return [key, await load(typeof entry === 'string' ? { file: entry } : entry, [table, key], key)] as const;
      }),
    );

  const textures = loadTextures(data.textures ?? {}, assets, locator);
  const meshes = each('meshes', data.meshes, async (entry, path) => {
    if ('file' in entry) return readers.readMesh(() => assets.read(entry.file, locator.referrer(path), 'mesh'));
    return locator.within(path, () => buildMesh(entry));
  });
  const models = each('models', data.models, async ({ file, ...options }, path, key) =>
    readers.readModel(() => assets.read(file, locator.referrer(path), 'model'), {
      ...options,
      uses: modelUses.get(key) ?? [],
    }),
  );
  await allInOrder([textures, meshes, models]);

  for (const [key, texture] of await textures) resources.textures.set(key, texture);
  for (const [key, mesh] of await meshes) resources.meshes.set(key, mesh);
  for (const [key, load] of SHIPPED_SHADERS) if (shaders.has(key)) resources.shaders.set(key, await load());
  addTilesets(data.tilesets ?? {}, resources, locator);
  return new Map(await models);
}

/** What the objects ask for, so that no other shader, clip or picture is loaded. */
function survey(objects: readonly ObjectData[]) {
  const shaders = new Set<string | undefined>();
  const modelUses = new Map<string, InstanceOptions[]>();
  const visit = ({ shader, model, clip, children }: ObjectData): void => {
    shaders.add(shader);
    if (model !== undefined) modelUses.getOrInsert(model, []).push({ clip, shader });
    children?.forEach(visit);
  };
  objects.forEach(visit);
  return { shaders, modelUses };
}
