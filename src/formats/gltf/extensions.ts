import type { GltfFile } from './gltf-file.ts';

const SUPPORTED = new Set([
  'EXT_mesh_gpu_instancing',
  'EXT_meshopt_compression',
  'EXT_texture_webp',
  'KHR_draco_mesh_compression',
  'KHR_lights_punctual',
  'KHR_materials_emissive_strength',
  'KHR_materials_pbrSpecularGlossiness',
  'KHR_materials_unlit',
  'KHR_mesh_quantization',
  'KHR_meshopt_compression',
  'KHR_node_visibility',
  'KHR_texture_transform',
]);

/** Metadata, physics, sound, and alternatives to what the file shows by default. */
const UNSEEN =
  /xmp|metadata|_features|physics|collision|implicit_shapes|audio|_variants|_lod|selectability|hoverability|^(OMI|ASOBO|MOZ)_|^FB_ngon/;

/** Other encodings of a picture. A texture that has no plain one beside it is reported when it is read. */
const PICTURE_FORMAT = /_texture_(basisu|avif|dds|astc)$/;

/** Refuses a required extension that we lack, and warns of an optional one that may change the look. */
export function checkExtensions(gltf: GltfFile): void {
  const { extensionsRequired, extensionsUsed } = gltf.header;
  const lacking = extensionsRequired.filter((name) => !SUPPORTED.has(name));
  if (lacking.length > 0) {
    const fix = lacking.some((name) => PICTURE_FORMAT.test(name))
      ? 'Export it with PNG, JPEG or WebP textures'
      : 'Export it without that';
    throw gltf.error(['extensionsRequired'], `the model needs ${lacking.join(' and ')}, which ckrender lacks`, fix);
  }
  for (const name of new Set(extensionsUsed)) {
    if (SUPPORTED.has(name) || UNSEEN.test(name) || PICTURE_FORMAT.test(name)) continue;
    gltf.warn(`${name} is not supported, so the model is drawn without it`);
  }
}
