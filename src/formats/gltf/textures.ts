import { decodeImages } from '../../image/decode.ts';
import type { Image } from '../../image/image.ts';
import { Texture } from '../../scene/texture.ts';
import type { Filter, FilterRules, Wrap } from '../../shaders/sampling-modes.ts';
import type { SourceFile } from '../assets.ts';
import type { JsonPath } from '../json.ts';
import type { BufferViews } from './buffers.ts';
import type { GltfFile } from './gltf-file.ts';
import type { Item } from './schema.ts';

/** A texture whose picture has yet to be decoded. */
export interface TextureSource {
  readonly image: number;
  readonly filter: Filter;
  readonly rules: FilterRules;
  readonly wrap: readonly [u: Wrap, v: Wrap];
}

/** A filter's first word is for texels, and its last for mipmap levels. */
const Gl = {
  nearest: 9728,
  linear: 9729,
  nearestMipmapNearest: 9984,
  linearMipmapNearest: 9985,
  nearestMipmapLinear: 9986,
} as const;
const WRAPS: Readonly<Record<number, Wrap>> = { 33071: 'clamp', 33648: 'mirror' };

/** What a sampler leaves open is trilinear. */
function filteringOf(
  { magFilter, minFilter }: Partial<Item<'samplers'>>,
  linearLight: boolean,
): Pick<TextureSource, 'filter' | 'rules'> {
  const minifies = (...filters: number[]): boolean => filters.includes(minFilter ?? 0);
  const nearestMagnified = magFilter === Gl.nearest;
  if (nearestMagnified && minifies(Gl.nearest)) return { filter: 'nearest', rules: {} };
  return {
    filter: minifies(Gl.nearest, Gl.linear) ? 'linear' : 'mipmap',
    rules: {
      linearLight,
      nearestMagnified,
      nearestMinified: minifies(Gl.nearest, Gl.nearestMipmapNearest, Gl.nearestMipmapLinear),
      nearestLevel: minifies(Gl.nearestMipmapNearest, Gl.linearMipmapNearest),
    },
  };
}

/** Undefined, after a warning, where the texture has no picture of a kind that we read. */
export function textureSource(
  gltf: GltfFile,
  index: number,
  from: JsonPath,
  holds: 'color' | 'data',
): TextureSource | undefined {
  const { source, sampler, extensions } = gltf.get('textures', index, from);
  const at = ['textures', index];
  const image = extensions.EXT_texture_webp?.source ?? source;
  if (image === undefined) {
    gltf.warn('a texture has no PNG, JPEG or WebP picture, so the model is drawn without it');
    return undefined;
  }
  gltf.get('images', image, [...at, 'source']);
  const modes = sampler === undefined ? { wrapS: 0, wrapT: 0 } : gltf.get('samplers', sampler, [...at, 'sampler']);
  return {
    image,
    ...filteringOf(modes, holds === 'color'),
    wrap: [WRAPS[modes.wrapS] ?? 'repeat', WRAPS[modes.wrapT] ?? 'repeat'],
  };
}

/** The decoded pictures of a file. Materials that sample a picture alike share one Texture. */
export class Textures {
  readonly #images: ReadonlyMap<number, Image>;
  readonly #made = new Map<string, Texture>();

  private constructor(images: ReadonlyMap<number, Image>) {
    this.#images = images;
  }

  static async decode(gltf: GltfFile, views: BufferViews, sources: readonly TextureSource[]): Promise<Textures> {
    // Exporters often list one picture again for each material.
    const files = new Map<string | number, SourceFile>();
    const fileOf = new Map<number, SourceFile>();
    for (const index of new Set(sources.map(({ image }) => image))) {
      const { bufferView, uri } = gltf.get('images', index, []);
      const key = bufferView ?? uri ?? '';
      if (!files.has(key)) files.set(key, await readImageFile(gltf, views, index));
      fileOf.set(index, files.get(key)!);
    }
    const images = await decodeImages([...files.values()]);
    const imageOf = new Map(files.values().map((file, i) => [file, images[i]]));
    return new Textures(new Map(fileOf.entries().map(([index, file]) => [index, imageOf.get(file)!])));
  }

  get(source: TextureSource): Texture {
    return this.#made.getOrInsertComputed(JSON.stringify(source), () => {
      const { image, ...sampling } = source;
      const picture = this.#images.get(image);
      if (!picture) throw new Error(`images[${image}] was not among the uses that the model was loaded for`);
      // glTF's alpha is never premultiplied, and an opaque material shows the colour under alpha 0.
      return new Texture(picture, { ...sampling, premultiply: false });
    });
  }
}

async function readImageFile(gltf: GltfFile, views: BufferViews, index: number): Promise<SourceFile> {
  const { bufferView, uri } = gltf.get('images', index, []);
  const at = ['images', index];
  const embedded = `${gltf.path}: images[${index}]`;
  if (bufferView !== undefined) return { path: embedded, bytes: await views.read(bufferView, [...at, 'bufferView']) };
  if (!uri) throw gltf.error(at, 'it has neither a "uri" nor a "bufferView"');
  const { path, bytes } = await gltf.assets.read(uri, gltf.referrer([...at, 'uri']), 'image');
  gltf.claim(bytes.length, at);
  return { path: /^data:/i.test(uri) ? embedded : path, bytes };
}
