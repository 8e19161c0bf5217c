import { Document, NodeIO } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { describe, expect, test } from 'vitest';
import { mutateBytes, fuzz } from '../support/mutate.ts';
import { gltf, place } from './models.ts';

const ROW = [0, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0, 4, 0, 0];
const geometryOf = async (make) => (await place(gltf(make))).geometry;

test.each([
  [0, 'points', [0, 1, 2, 3, 4]],
  [1, 'lines', [0, 1, 2, 3]],
  [2, 'lines', [0, 1, 1, 2, 2, 3, 3, 4, 4, 0]],
  [3, 'lines', [0, 1, 1, 2, 2, 3, 3, 4]],
  [4, 'triangles', [0, 1, 2]],
  [5, 'triangles', [0, 1, 2, 1, 3, 2, 2, 3, 4]],
  [6, 'triangles', [0, 1, 2, 0, 2, 3, 0, 3, 4]],
])('primitive mode %i becomes a list of %s', async (mode, topology, indices) => {
  const geometry = await geometryOf((b) => b.node({ mode, attributes: { POSITION: b.accessor('VEC3', ROW) } }));
  expect([geometry.topology, [...geometry.indices]]).toEqual([topology, indices]);
});

test('interleaved, offset and quantized attributes are unpacked', async () => {
  const geometry = await geometryOf((b) => {
    const rows = Int16Array.of(9, 9, 1, 2, 3, 0, 32767, -32768, 4, 5, 6, 0, 0, 32767, 7, 8, 9, 0, 0, 0);
    const shared = { bufferView: b.view(rows, { byteStride: 12 }), componentType: 5122, count: 3 };
    const POSITION = b.add('accessors', { ...shared, type: 'VEC3', byteOffset: 4 });
    const TEXCOORD_0 = b.add('accessors', { ...shared, type: 'VEC2', byteOffset: 12, normalized: true });
    b.node({ attributes: { POSITION, TEXCOORD_0 } });
  });
  expect([...geometry.positions]).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9]);
  expect([...geometry.uvs]).toEqual([1, 2, 0, 0, 0, 1]);
});

test.each([true, false])('a sparse accessor replaces elements (with a base: %s)', async (hasBase) => {
  const geometry = await geometryOf((b) => {
    const sparse = {
      count: 1,
      indices: { bufferView: b.view(Uint8Array.of(1)), componentType: 5121 },
      values: { bufferView: b.view(Float32Array.of(7, 8, 9)) },
    };
    const base = hasBase ? { byteOffset: 12 } : { bufferView: undefined };
    b.node({ attributes: { POSITION: b.accessor('VEC3', ROW, { ...base, count: 3, sparse }) } });
  });
  expect([...geometry.positions]).toEqual(hasBase ? [1, 0, 0, 7, 8, 9, 3, 0, 0] : [0, 0, 0, 7, 8, 9, 0, 0, 0]);
});

test('a primitive keeps only its own share of a common list of vertices', async () => {
  const geometry = await geometryOf((b) =>
    b.node({
      attributes: { POSITION: b.accessor('VEC3', ROW) },
      indices: b.accessor('SCALAR', Uint8Array.of(4, 1, 3)),
    }),
  );
  expect(geometry.vertexCount).toBe(3);
  expect([...geometry.indices].map((index) => geometry.positions[3 * index])).toEqual([4, 1, 3]);
});

test('three-channel colours are opaque, and bytes are fractions even if the file does not say so', async () => {
  const { colors } = await geometryOf((b) =>
    b.square({ attributes: { COLOR_0: b.accessor('VEC3', new Uint8Array(12).fill(255, 0, 2)) } }),
  );
  expect(Array.from(colors.subarray(0, 8))).toEqual([1, 1, 0, 1, 0, 0, 0, 1]);
});

test('UVs of three numbers lose the last, and tangents of three are left to the shader', async () => {
  const { uvs, tangents } = await geometryOf((b) => {
    const triples = b.accessor('VEC3', [0, 0, 9, 1, 0, 9, 1, 1, 9, 0, 1, 9]);
    b.square({ attributes: { NORMAL: triples, TANGENT: triples, TEXCOORD_0: triples } });
  });
  expect([uvs, tangents]).toEqual([Float32Array.of(0, 1, 1, 1, 1, 0, 0, 0), undefined]);
});

test('NaN in a normal is zero, and normals that are all zero are none', async () => {
  const withNormals = (values) => geometryOf((b) => b.square({ attributes: { NORMAL: b.accessor('VEC3', values) } }));
  expect(Array.from((await withNormals([NaN, 0, 1, ...Array(9).fill(1)])).normals.subarray(0, 3))).toEqual([0, 0, 1]);
  expect((await withNormals(Array(12).fill(0))).normals).toBeUndefined();
});

test('a vertex keeps its four strongest joints, with weights that sum to 1', async () => {
  const { joints, weights } = await geometryOf((b) => {
    const attributes = {
      POSITION: b.accessor('VEC3', [0, 0, 0]),
      JOINTS_0: b.accessor('VEC4', Uint8Array.of(0, 1, 2, 3)),
      WEIGHTS_0: b.accessor('VEC4', [4, 0.5, 2, 0]),
      JOINTS_1: b.accessor('VEC4', Uint8Array.of(4, 5, 6, 7)),
      WEIGHTS_1: b.accessor('VEC4', [0, 1, 1, 0.25]),
    };
    b.node({ mode: 0, attributes });
  });
  expect(Object.fromEntries([...joints].map((joint, i) => [joint, weights[i]]))).toEqual({
    0: 0.5,
    2: 0.25,
    5: 0.125,
    6: 0.125,
  });
});

describe.each([
  ['Draco', KHRDracoMeshCompression],
  ['meshopt', EXTMeshoptCompression],
])('%s', (_, extension) => {
  async function compressed() {
    const document = new Document();
    document.createBuffer();
    const accessor = (type, array) => document.createAccessor().setType(type).setArray(array);
    const primitive = document
      .createPrimitive()
      .setAttribute('POSITION', accessor('VEC3', Float32Array.of(0, 0, 0, 4, 0, 0, 4, 4, 0, 0, 4, 0)))
      .setAttribute('TEXCOORD_0', accessor('VEC2', Float32Array.of(0, 1, 1, 1, 1, 0, 0, 0)))
      .setIndices(accessor('SCALAR', Uint16Array.of(0, 1, 2, 0, 2, 3)));
    document.createScene().addChild(document.createNode().setMesh(document.createMesh().addPrimitive(primitive)));
    document.createExtension(extension).setRequired(true);
    await MeshoptEncoder.ready;
    const encoders = { 'draco3d.encoder': await draco.createEncoderModule(), 'meshopt.encoder': MeshoptEncoder };
    return new NodeIO().registerExtensions([extension]).registerDependencies(encoders).writeBinary(document);
  }

  test('data is decompressed', async () => {
    const { positions, uvs, indices } = (await place(await compressed())).geometry;
    const corners = [...indices].map((i) =>
      [positions[3 * i], positions[3 * i + 1], uvs[2 * i], uvs[2 * i + 1]].join(),
    );
    expect(corners.toSorted()).toEqual(['0,0,0,0', '0,0,0,0', '0,4,0,1', '4,0,1,0', '4,4,1,1', '4,4,1,1']);
  });

  test('fuzz: damaged data is drawn or refused', async () => {
    const bytes = await compressed();
    const binaryStart = 28 + Buffer.from(bytes).readUInt32LE(12);
    const damaged = (seed) =>
      Buffer.concat([bytes.subarray(0, binaryStart), mutateBytes(bytes.subarray(binaryStart), seed)]);
    const { accepted, refused } = await fuzz((seed) => place(damaged(seed)), 60);
    expect(Math.min(accepted, refused)).toBeGreaterThan(0);
  });
});
