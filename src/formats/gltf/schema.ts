// The parts of glTF 2.0 that we read, with the specification's defaults. It lets through what exporters get wrong.
import * as v from 'valibot';
import { clamp } from '../../math/scalar.ts';
import type { Vec2, Vec3, Vec4 } from '../../math/vector.ts';

const number = v.pipe(v.number('a number'), v.finite('a finite number'));
const whole = v.pipe(number, v.safeInteger('a whole number'), v.minValue(0, 'a whole number from 0'));
const positive = v.pipe(number, v.gtValue(0, 'a number greater than 0'));
const within = (least: number, most: number) =>
  v.pipe(
    number,
    v.transform((value) => clamp(value, least, most)),
  );
const share = within(0, 1);
const amount = within(0, 1e30);
const flag = (fallback: boolean) => v.nullish(v.boolean('true or false'), fallback);
const text = v.string('a string');
const name = v.fallback(v.optional(text), undefined);
const record = <const T extends v.ObjectEntries>(entries: T) => v.object(entries, 'an object');
const list = <T extends v.GenericSchema>(item: T) => v.nullish(v.array(item, 'a list'), []);
const choice = <const T extends readonly (string | number)[]>(...choices: T) =>
  v.picklist(choices, `one of ${choices.map((option) => JSON.stringify(option)).join(', ')}`);

function tuple<T extends readonly number[]>(length: T['length'], item: v.GenericSchema<number> = number) {
  const wanted = `a list of ${length} numbers`;
  return v.pipe(v.array(item, wanted), v.length(length, wanted)) as unknown as v.GenericSchema<T>;
}

/** Some exporters write −1 or null for "none". */
const maybeIndex = v.optional(
  v.pipe(
    v.unknown(),
    v.transform((index) => (index === -1 || index === null ? undefined : index)),
    v.optional(whole),
  ),
);

const extensions = <const T extends v.ObjectEntries>(entries: T) => v.nullish(v.partial(record(entries)), {} as never);

const rgb = tuple<Vec3>(3, amount);
const rgba = v.nullish(
  v.pipe(
    v.array(v.unknown(), 'a list of 4 numbers'),
    v.transform((channels) => (channels.length === 3 ? [...channels, 1] : channels)),
    tuple<Vec4>(4, share) as unknown as v.GenericSchema<unknown[], Vec4>,
  ),
  [1, 1, 1, 1],
);

const attributes = v.record(text, whole, 'an object');
const byteRange = { buffer: whole, byteOffset: v.nullish(whole, 0), byteLength: whole };
const viewStart = { bufferView: whole, byteOffset: v.nullish(whole, 0) };

const meshopt = record({
  ...byteRange,
  byteStride: whole,
  count: whole,
  mode: choice('ATTRIBUTES', 'TRIANGLES', 'INDICES'),
  filter: v.optional(choice('NONE', 'OCTAHEDRAL', 'QUATERNION', 'EXPONENTIAL', 'COLOR'), 'NONE'),
});

const textureInfo = record({
  index: maybeIndex,
  texCoord: v.nullish(whole, 0),
  scale: v.nullish(number, 1),
  strength: v.nullish(share, 1),
  extensions: extensions({
    KHR_texture_transform: record({
      offset: v.nullish(tuple<Vec2>(2), [0, 0]),
      rotation: v.nullish(number, 0),
      scale: v.nullish(tuple<Vec2>(2), [1, 1]),
      texCoord: maybeIndex,
    }),
  }),
});
const map = v.nullish(textureInfo);

const primitive = record({
  attributes,
  indices: maybeIndex,
  material: maybeIndex,
  mode: v.nullish(choice(0, 1, 2, 3, 4, 5, 6), 4),
  targets: list(attributes),
  extensions: extensions({ KHR_draco_mesh_compression: record({ bufferView: whole, attributes }) }),
});

/** The schema of an item in each of a file's lists. */
export const ITEMS = {
  buffers: record({ uri: v.nullish(text) }),
  bufferViews: record({
    ...byteRange,
    byteStride: v.nullish(whole, 0),
    extensions: extensions({ EXT_meshopt_compression: meshopt, KHR_meshopt_compression: meshopt }),
  }),
  accessors: record({
    bufferView: maybeIndex,
    byteOffset: v.nullish(whole, 0),
    componentType: choice(5120, 5121, 5122, 5123, 5125, 5126),
    normalized: flag(false),
    count: whole,
    type: choice('SCALAR', 'VEC2', 'VEC3', 'VEC4', 'MAT2', 'MAT3', 'MAT4'),
    sparse: v.optional(
      record({
        count: whole,
        indices: record({ ...viewStart, componentType: choice(5121, 5123, 5125) }),
        values: record(viewStart),
      }),
    ),
  }),
  images: record({ uri: v.nullish(text), bufferView: maybeIndex }),
  samplers: record({
    magFilter: v.nullish(number),
    minFilter: v.nullish(number),
    wrapS: v.nullish(number, 0),
    wrapT: v.nullish(number, 0),
  }),
  textures: record({
    source: maybeIndex,
    sampler: maybeIndex,
    extensions: extensions({ EXT_texture_webp: record({ source: maybeIndex }) }),
  }),
  materials: record({
    pbrMetallicRoughness: v.nullish(
      record({
        baseColorFactor: rgba,
        baseColorTexture: map,
        metallicFactor: v.nullish(share, 1),
        roughnessFactor: v.nullish(share, 1),
        metallicRoughnessTexture: map,
      }),
      {},
    ),
    normalTexture: map,
    occlusionTexture: map,
    emissiveTexture: map,
    emissiveFactor: v.nullish(rgb, [0, 0, 0]),
    alphaMode: v.nullish(v.pipe(text, v.toUpperCase(), choice('OPAQUE', 'MASK', 'BLEND')), 'OPAQUE'),
    alphaCutoff: v.nullish(amount, 0.5),
    doubleSided: flag(false),
    extensions: extensions({
      KHR_materials_unlit: v.unknown(),
      KHR_materials_emissive_strength: record({ emissiveStrength: v.nullish(amount, 1) }),
      KHR_materials_pbrSpecularGlossiness: record({
        diffuseFactor: rgba,
        diffuseTexture: map,
        specularFactor: v.nullish(tuple<Vec3>(3, share), [1, 1, 1]),
        glossinessFactor: v.nullish(share, 1),
        specularGlossinessTexture: map,
      }),
    }),
  }),
  meshes: record({ primitives: list(primitive), weights: list(number) }),
  skins: record({ joints: list(whole), inverseBindMatrices: maybeIndex }),
  cameras: v.variant(
    'type',
    [
      record({
        type: v.literal('perspective'),
        perspective: record({
          yfov: positive,
          znear: positive,
          zfar: v.nullish(number),
          aspectRatio: v.nullish(number),
        }),
      }),
      record({
        type: v.literal('orthographic'),
        orthographic: record({ xmag: number, ymag: number, znear: number, zfar: number }),
      }),
    ],
    '"perspective" or "orthographic"',
  ),
  lights: record({
    type: choice('directional', 'point', 'spot'),
    color: v.nullish(rgb, [1, 1, 1]),
    intensity: v.nullish(amount, 1),
    range: v.nullish(amount, 0),
    spot: v.nullish(
      record({
        innerConeAngle: v.nullish(within(0, Math.PI / 2), 0),
        outerConeAngle: v.nullish(within(0, Math.PI / 2), Math.PI / 4),
      }),
      {},
    ),
  }),
  nodes: record({
    name,
    children: list(whole),
    mesh: maybeIndex,
    skin: maybeIndex,
    camera: maybeIndex,
    matrix: v.nullish(tuple<number[]>(16)),
    translation: v.nullish(tuple<Vec3>(3), [0, 0, 0]),
    rotation: v.nullish(tuple<Vec4>(4), [0, 0, 0, 1]),
    scale: v.nullish(tuple<Vec3>(3), [1, 1, 1]),
    weights: list(number),
    extras: v.optional(v.unknown()),
    extensions: extensions({
      KHR_lights_punctual: record({ light: whole }),
      KHR_node_visibility: record({ visible: flag(true) }),
      EXT_mesh_gpu_instancing: record({ attributes }),
    }),
  }),
  scenes: record({ nodes: list(whole) }),
  animations: record({
    channels: list(record({ sampler: whole, target: record({ node: maybeIndex, path: text }) })),
    samplers: list(
      record({
        input: whole,
        output: whole,
        interpolation: v.nullish(choice('LINEAR', 'STEP', 'CUBICSPLINE'), 'LINEAR'),
      }),
    ),
  }),
};

export type Kind = keyof typeof ITEMS;
export type Item<K extends Kind> = v.InferOutput<(typeof ITEMS)[K]>;
export type Primitive = v.InferOutput<typeof primitive>;
export type TextureInfo = v.InferOutput<typeof textureInfo>;
export type MeshoptRange = v.InferOutput<typeof meshopt>;

export const HEADER = record({
  asset: record({ version: v.union([text, number], 'a string') }),
  extensionsUsed: list(text),
  extensionsRequired: list(text),
  scene: maybeIndex,
});
export type Header = v.InferOutput<typeof HEADER>;

export const DEFAULT_MATERIAL = v.parse(ITEMS.materials, {});
