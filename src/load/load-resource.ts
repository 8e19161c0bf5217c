// Resources for scenes that are built in code.
import { decodeImage } from '../image/decode.ts';
import type { Mesh } from '../scene/mesh.ts';
import type { Model } from '../scene/model.ts';
import { Texture, type TextureOptions } from '../scene/texture.ts';
import type { Source, SourceOptions } from './load-options.ts';
import { openSource } from './open-source.ts';
import { readMesh, readModel, type ModelOptions } from './read-resource.ts';

/** Reads a PNG, JPEG or WebP picture. */
export async function loadTexture(source: Source, options: TextureOptions & SourceOptions = {}): Promise<Texture> {
  const { file } = openSource(source, options);
  return new Texture(await decodeImage(file.bytes, file.path), options);
}

/** Reads an OBJ file, with its materials. */
export async function loadMesh(source: Source, options: SourceOptions = {}): Promise<Mesh> {
  const { file, assets } = openSource(source, options);
  return readMesh(file, assets);
}

/** Reads a glTF file, an OBJ file, or a Tiled map or world. */
export async function loadModel(source: Source, options: ModelOptions & SourceOptions = {}): Promise<Model> {
  const { file, assets } = openSource(source, options);
  return readModel(file, assets, options);
}
