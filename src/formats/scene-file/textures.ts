import { decodeImages } from '../../image/decode.ts';
import { Texture } from '../../scene/texture.ts';
import type { Assets, SourceFile } from '../assets.ts';
import type { Locator } from './locator.ts';
import type { SceneData } from './schema.ts';

/** Decodes each picture once, and none before their headers show that they fit the limits together. */
export async function loadTextures(
  table: NonNullable<SceneData['textures']>,
  assets: Assets,
  locator: Locator,
): Promise<Map<string, Texture>> {
  const entries = Object.entries(table).map(([key, entry]) => ({
    key,
    ...(typeof entry === 'string' ? { file: entry } : entry),
  }));
  const files = new Map<string, SourceFile>();
  for (const { key, file } of entries) {
    if (!files.has(file)) files.set(file, await assets.read(file, locator.referrer(['textures', key]), 'image'));
  }
  const decoded = await decodeImages([...files.values()]);
  const images = new Map(files.keys().map((file, i) => [file, decoded[i]]));
  return new Map(entries.map((entry) => [entry.key, new Texture(images.get(entry.file)!, entry)]));
}
