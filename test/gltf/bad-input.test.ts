import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/errors.ts';
import { fuzz, mutateBytes, mutateJson } from '../support/mutate.ts';
import { dataUri, glb, gltf, place, png, show } from './models.ts';

const WHITE = [[[255, 255, 255, 255]]];
const TRIANGLE = Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0);

/** A textured square, after `edit`. */
const edited = (edit) =>
  gltf((b) => {
    b.square({ material: { pbrMetallicRoughness: { baseColorTexture: { index: b.texture(WHITE) } } } });
    edit(b.json, b);
  });
const primitive = (json) => json.meshes[0].primitives[0];
const position = (json) => json.accessors[primitive(json).attributes.POSITION];

function triangleGlb(padding) {
  const json = gltf((b) => b.node({ attributes: { POSITION: b.accessor('VEC3', TRIANGLE) } }));
  delete json.buffers[0].uri;
  return glb(json, new Uint8Array(TRIANGLE.buffer), padding);
}

describe('is refused', () => {
  test.each([
    ['"asset"', (json) => delete json.asset],
    ['glTF version 1.0 cannot be read', (json) => (json.asset.version = '1.0')],
    [
      'extensionsRequired: the model needs KHR_texture_basisu',
      (json) => (json.extensionsRequired = ['KHR_texture_basisu']),
    ],
    ['nodes[0].mesh: there is no meshes[4]: the file has 1', (json) => (json.nodes[0].mesh = 4)],
    ['nodes[0].scale: this must be a list of 3 numbers', (json) => (json.nodes[0].scale = 2)],
    ['nodes[0].scale[1]: this must be a number', (json) => (json.nodes[0].scale = [1, NaN, 1])],
    ['nodes[0]: it is its own ancestor', (json) => (json.nodes[0].children = [0])],
    ['nodes[0] is already a child of nodes[1]', (json) => json.nodes.push({ children: [0] }, { children: [0] })],
    [
      'nested more than 252 deep',
      (json) => json.nodes.push(...Array.from({ length: 5000 }, (_, i) => ({ children: [i] }))),
    ],
    ['its scene has no mesh to draw', (json) => (json.scenes = [{}])],
    ['accessors[0].count: this is missing', (json) => delete position(json).count],
    ['accessors[0]: its 5 elements end at byte 60', (json) => (position(json).count = 5)],
    ['POSITION: accessors[0] is VEC2, not VEC3', (json) => (position(json).type = 'VEC2')],
    ['TEXCOORD_0: it has 4 elements, but there are 3 positions', (json) => (position(json).count = 3)],
    ['more than the limit', (json) => Object.assign(position(json), { bufferView: undefined, count: 2 ** 31 })],
    [
      'indices: there is no vertex 9',
      (json, b) => (primitive(json).indices = b.accessor('SCALAR', Uint8Array.of(0, 1, 9))),
    ],
    [
      'positions[0]: NaN is not a finite',
      (json, b) => (primitive(json).attributes.POSITION = b.accessor('VEC3', Array(12).fill(NaN))),
    ],
    [
      'bufferViews[0]: it ends at byte 48, but buffers[0] has only 3',
      (json) => (json.buffers[0].uri = dataUri([1, 2, 3])),
    ],
    ['buffers[0].uri: "lost.bin" does not exist', (json) => (json.buffers[0].uri = 'lost.bin')],
    [
      'images[0].uri: "https://example.invalid/a.png" is a URL',
      (json) => (json.images[0].uri = 'https://example.invalid/a.png'),
    ],
    ['is not a type of buffer file', (json) => (json.buffers[0].uri = 'notes.txt')],
    ['images[0]: it is not a PNG, JPEG or WebP', (json) => (json.images[0].uri = dataUri([1, 2, 3]))],
    ['output: 1 values do not fit 2 times', (_, b) => b.clip('a', 0, 'scale', [0, 1], 'VEC3', [1, 1, 1])],
    ['is before the previous keyframe', (_, b) => b.clip('a', 0, 'scale', [1, 0], 'VEC3', [1, 1, 1, 2, 2, 2])],
    [
      'it draws 2000000000 triangles, lines and points, past the limit',
      (json, b) => {
        const zeros = (type, count) => b.add('accessors', { type, count, componentType: 5126 });
        const copies = { attributes: { TRANSLATION: zeros('VEC3', 20_000) } };
        json.meshes[0].primitives = [{ mode: 0, attributes: { POSITION: zeros('VEC3', 100_000) } }];
        json.nodes[0].extensions = { EXT_mesh_gpu_instancing: copies };
      },
    ],
    [
      'nodes[0].skin: its mesh uses joint 3, but the skin has 1',
      (json, b) => {
        primitive(json).attributes.JOINTS_0 = b.accessor('VEC4', new Uint8Array(16).fill(3));
        primitive(json).attributes.WEIGHTS_0 = b.accessor('VEC4', Array(16).fill(0.25));
        json.nodes[0].skin = b.add('skins', { joints: [0] });
      },
    ],
  ])('%s', async (message, edit) => {
    const error = await place(edited(edit)).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(/^model\.gltf/);
    expect(error.message).toContain(message);
  });

  test('with the line of the fault', async () => {
    const json = edited(({ nodes }) => (nodes[0].mesh = 77));
    const line =
      JSON.stringify(json, null, 2)
        .split('\n')
        .findIndex((text) => text.includes('"mesh": 77')) + 1;
    await expect(place(json)).rejects.toThrow(`model.gltf:${line}: nodes[0].mesh`);
  });

  test('a GLB that is cut short anywhere', async () => {
    const bytes = triangleGlb();
    for (let length = 0; length < bytes.length; length++) {
      await expect(place(bytes.subarray(0, length)), `${length} bytes`).rejects.toThrow(InputError);
    }
  });
});

describe('still loads', () => {
  test.each([
    ['−1 and null for none', (json) => Object.assign(json.nodes[0], { skin: -1, camera: null, name: null })],
    ['a rotation of zeros', (json) => (json.nodes[0].rotation = [0, 0, 0, 0])],
    ['a scale of zero', (json) => (json.nodes[0].scale = [0, 0, 0])],
    ['a stride of zero', (json) => (json.bufferViews[0].byteStride = 0)],
    ['a wrong buffer length', (json) => (json.buffers[0].byteLength = 1)],
    [
      'factors out of range',
      (json) =>
        Object.assign(json.materials[0].pbrMetallicRoughness, { baseColorFactor: [2, -1, 0], metallicFactor: 7 }),
    ],
    ['a texture but no UVs', (json) => delete primitive(json).attributes.TEXCOORD_0],
    [
      'faults in what is not drawn',
      (json) => (json.accessors.push({ type: 'junk' }), json.images.push({ uri: 'lost.png' })),
    ],
    ['metadata', (json) => (json.extensionsUsed = ['KHR_xmp_json_ld', 'KHR_materials_variants'])],
  ])('%s', async (_, edit) => {
    const { geometry, warnings } = await place(edited(edit));
    expect([geometry.indices.length, warnings]).toEqual([6, []]);
  });

  test('a GLB that is padded with zeros, has bytes after its end, and is not aligned in memory', async () => {
    const bytes = Buffer.concat([Buffer.of(0), triangleGlb('\0'), Buffer.from('trailing bytes')]).subarray(1);
    expect((await place(bytes)).geometry.positions).toEqual(TRIANGLE);
  });

  test('a byte-order mark, and a reference with escapes and backslashes', async () => {
    const json = edited(({ images }) => (images[0].uri = 'my%20art\\ü.PNG'));
    const { material } = await place(Buffer.from(`\ufeff${JSON.stringify(json)}`), {
      files: { 'my art/ü.PNG': png(WHITE) },
    });
    expect(material.texture.image.width).toBe(1);
  });

  test('keys such as __proto__ change nothing', async () => {
    const text = JSON.stringify(edited(() => {}))
      .replaceAll('{', '{"__proto__":{"polluted":1},')
      .replace('"attributes":{"__proto__":{"polluted":1}', '"attributes":{"__proto__":0');
    expect((await place(Buffer.from(text))).geometry.indices).toHaveLength(6);
    expect({}.polluted).toBeUndefined();
  });

  test('an optional extension that would change the look, with one warning', async () => {
    const { warnings } = await place(
      edited((json) => (json.extensionsUsed = ['KHR_materials_sheen', 'KHR_materials_sheen'])),
    );
    expect(warnings).toEqual(['model.gltf: KHR_materials_sheen is not supported, so the model is drawn without it.']);
  });
});

test('only the pictures that the uses need are read', async () => {
  const json = edited(({ materials }, b) => {
    materials[0].normalTexture = { index: b.add('textures', { source: b.add('images', { uri: 'bumps.png' }) }) };
  });
  const use = { shader: 'unlit' };
  expect((await place(json, { uses: [use], ...use })).material.texture).toBeDefined();
  await expect(place(json)).rejects.toThrow('"bumps.png" does not exist');
});

describe('fuzz', () => {
  const everything = gltf((b) => {
    const index = b.texture(WHITE);
    const moved = {
      index,
      extensions: { KHR_texture_transform: { offset: [1, 2], rotation: 1, scale: [2, 3], texCoord: 0 } },
    };
    const material = {
      pbrMetallicRoughness: { baseColorTexture: moved, baseColorFactor: [1, 1, 1, 1] },
      normalTexture: { index, scale: 2 },
      alphaCutoff: 0.4,
    };
    const indices = { bufferView: b.view(Uint8Array.of(1)), componentType: 5121 };
    const sparse = { count: 1, indices, values: { bufferView: b.view(Float32Array.of(1, 2, 3)) } };
    const attributes = {
      JOINTS_0: b.accessor('VEC4', new Uint8Array(16)),
      WEIGHTS_0: b.accessor('VEC4', Array(16).fill(0.25)),
    };
    const targets = [{ POSITION: b.accessor('VEC3', Array(12).fill(0), { sparse }) }];
    const bone = b.add('nodes', { matrix: [2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1] });
    const skin = b.add('skins', { joints: [bone], inverseBindMatrices: b.accessor('MAT4', b.json.nodes[bone].matrix) });
    const body = b.square({ material, attributes, targets, mode: 4 }, { skin, weights: [1], children: [bone] });
    const copies = { attributes: { TRANSLATION: b.accessor('VEC3', [1, 2, 3]) } };
    b.square({}, { scale: [1, 2, 3], rotation: [0, 0, 0, 1], extensions: { EXT_mesh_gpu_instancing: copies } });
    b.light(
      { type: 'spot', color: [1, 1, 1], intensity: 9, range: 9, spot: { outerConeAngle: 1 } },
      { translation: [0, 0, 3] },
    );
    b.add('nodes', {
      camera: b.add('cameras', { type: 'perspective', perspective: { yfov: 1, znear: 1, zfar: 9, aspectRatio: 1 } }),
    });
    b.clip('turn', bone, 'rotation', [0, 1], 'VEC4', [0, 0, 0, 1, 0, 1, 0, 0], 'LINEAR');
    b.clip('swell', body, 'weights', [0, 1], 'SCALAR', [0, 1]);
    b.json.scene = b.add('scenes', { nodes: [1, 2, 3, 4] });
  });

  test.each([
    [
      'JSON',
      (seed) =>
        show(mutateJson(everything, seed), {
          clip: seed % 2,
          camera: seed % 3 ? undefined : 0,
          shadows: seed % 5 === 0,
        }),
    ],
    ['a GLB', (seed) => show(mutateBytes(triangleGlb(), seed))],
  ])('damaged %s is shown or refused', async (_, attempt) => {
    const { accepted, refused } = await fuzz(attempt);
    expect(Math.min(accepted, refused)).toBeGreaterThan(0);
  });
});
