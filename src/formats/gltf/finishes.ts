import { linearToSrgb } from '../../math/color.ts';
import { vector } from '../../math/vector.ts';
import type { Material, UniformValues } from '../../scene/mesh.ts';
import type { MapName } from '../../shaders/pbr/maps.ts';
import type { JsonPath } from '../json.ts';
import type { GltfFile } from './gltf-file.ts';
import { DEFAULT_MATERIAL, type TextureInfo } from './schema.ts';
import { textureSource, type TextureSource } from './textures.ts';
import { placeMap, PLAIN_UVS, type UvSet, type UvSource } from './uv-sets.ts';

export interface TextureMap extends UvSource {
  readonly source: TextureSource;
}

/** One of a file's materials, before its pictures are decoded and a shader is chosen for it. */
export interface Finish {
  /** What holds under any shader. */
  readonly common: Required<Pick<Material, 'color' | 'alphaMode' | 'alphaCutoff' | 'doubleSided'>>;
  readonly base: TextureSource | undefined;
  /** The UVs that its geometry must have. */
  readonly uvSets: readonly UvSet[];
  /** Undefined for an unlit material. */
  readonly lit?: { readonly factors: UniformValues; readonly maps: ReadonlyMap<MapName, TextureMap> };
}

const ALPHA_MODES = { OPAQUE: 'opaque', MASK: 'cutout', BLEND: 'blend' } as const;
const SPECULAR_GLOSSINESS = 'KHR_materials_pbrSpecularGlossiness';

export function readFinish(gltf: GltfFile, index: number | undefined, from: JsonPath): Finish {
  const material = index === undefined ? DEFAULT_MATERIAL : gltf.get('materials', index, from);
  const { pbrMetallicRoughness: metal, extensions, normalTexture, occlusionTexture } = material;
  const glossy = extensions[SPECULAR_GLOSSINESS];
  const uvSets: UvSet[] = [];

  function readMap(
    holds: 'color' | 'data',
    info: TextureInfo | null | undefined,
    ...at: string[]
  ): TextureMap | undefined {
    const source =
      info?.index === undefined
        ? undefined
        : textureSource(gltf, info.index, ['materials', index!, ...at, 'index'], holds);
    if (!source) return undefined;
    const uv = placeMap(info!, uvSets);
    if (!uv) gltf.warn('a material uses more than two sets of UVs, so it is drawn without the maps on the others');
    return uv && { source, ...uv };
  }

  const [red, green, blue, alpha] = glossy?.diffuseFactor ?? metal.baseColorFactor;
  const common: Finish['common'] = {
    color: [linearToSrgb(red), linearToSrgb(green), linearToSrgb(blue), alpha],
    alphaMode: ALPHA_MODES[material.alphaMode],
    alphaCutoff: material.alphaCutoff,
    doubleSided: material.doubleSided,
  };
  // Base colour is placed first, which puts it on the first set with no transform left to do.
  const base = glossy
    ? readMap('color', glossy.diffuseTexture, 'extensions', SPECULAR_GLOSSINESS, 'diffuseTexture')
    : readMap('color', metal.baseColorTexture, 'pbrMetallicRoughness', 'baseColorTexture');
  const finish = (lit?: Finish['lit']): Finish => ({
    common,
    base: base?.source,
    uvSets: uvSets.length > 0 ? uvSets : [PLAIN_UVS],
    lit,
  });
  if (extensions.KHR_materials_unlit) return finish();

  const emissive = vector.scale(
    material.emissiveFactor,
    extensions.KHR_materials_emissive_strength?.emissiveStrength ?? 1,
  );
  const maps = {
    surface: glossy
      ? readMap(
          'color',
          glossy.specularGlossinessTexture,
          'extensions',
          SPECULAR_GLOSSINESS,
          'specularGlossinessTexture',
        )
      : readMap('data', metal.metallicRoughnessTexture, 'pbrMetallicRoughness', 'metallicRoughnessTexture'),
    normal: readMap('data', normalTexture, 'normalTexture'),
    occlusion: readMap('data', occlusionTexture, 'occlusionTexture'),
    emissive: emissive.some(Boolean) ? readMap('color', material.emissiveTexture, 'emissiveTexture') : undefined,
  };
  const occlusionPacked =
    maps.occlusion !== undefined && JSON.stringify(maps.occlusion) === JSON.stringify(maps.surface);
  if (occlusionPacked) maps.occlusion = undefined;
  const factors = {
    ...(glossy
      ? { specularGlossiness: true, specular: glossy.specularFactor, roughness: 1 - glossy.glossinessFactor }
      : { metallic: metal.metallicFactor, roughness: metal.roughnessFactor }),
    normalScale: normalTexture?.scale,
    occlusionStrength: occlusionTexture?.strength,
    occlusionPacked,
    emissive,
  };
  return finish({ factors, maps: new Map(Object.entries(maps).filter(([, map]) => map) as [MapName, TextureMap][]) });
}
