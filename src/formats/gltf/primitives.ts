import { LIMITS } from '../../limits.ts';
import { CORNERS } from '../../math/topology.ts';
import { Geometry } from '../../scene/geometry.ts';
import type { JsonPath } from '../json.ts';
import type { Accessors, Request } from './accessors.ts';
import type { Elements } from './elements.ts';
import type { GltfFile } from './gltf-file.ts';
import type { Primitive } from './schema.ts';
import { listIndices, listLength, renumber, topologyOf } from './topology.ts';
import type { UvSet } from './uv-sets.ts';
import { colorsOf, finiteFloatsOf, floatsOf, gather, influencesOf, uvsOf } from './vertex-data.ts';

/** The attributes that are read, by their name less its number, and their types. Some exporters write UVs and tangents as VEC3. */
const TYPES: Readonly<Record<string, Request['types']>> = {
  POSITION: ['VEC3'],
  NORMAL: ['VEC3'],
  TANGENT: ['VEC4', 'VEC3'],
  TEXCOORD: ['VEC2', 'VEC3'],
  COLOR: ['VEC3', 'VEC4'],
  JOINTS: ['VEC4'],
  WEIGHTS: ['VEC4'],
};
const ALWAYS_READ = /^(POSITION|NORMAL|TANGENT|(COLOR|TEXCOORD)_0|(JOINTS|WEIGHTS)_\d)$/;
/** What a vertex takes beyond its accessors: UVs, colours and influences are copied. */
const COPIED_BYTES = 64;

/** A primitive's geometry, with `uvSets` as its UVs. Undefined where it draws nothing. */
export async function readPrimitive(
  gltf: GltfFile,
  accessors: Accessors,
  owner: { primitive: Primitive; at: JsonPath },
  uvSets: readonly UvSet[],
): Promise<Geometry | undefined> {
  const { primitive, at } = owner;
  if (primitive.attributes.POSITION === undefined) return undefined;
  const requests = requestsOf(primitive, at, uvSets);
  checkCounts(gltf, primitive, requests);
  const unpacked = await accessors.read([...requests.values()], owner);
  const data = new Map(requests.keys().map((name, i) => [name, unpacked[i]]));
  const given = data.get('indices');
  data.delete('indices');

  let { count } = data.get('POSITION')!;
  for (const [name, elements] of data) {
    if (elements.count === count) continue;
    throw gltf.error(requests.get(name)!.from, `it has ${elements.count} elements, but there are ${count} positions`);
  }
  const length = given?.count ?? count;
  gltf.claim(4 * listLength(primitive.mode, length), at);
  const indices = listIndices(primitive.mode, given?.values, length);
  if (indices.length === 0) return undefined;
  const { lowest, highest } = extremesOf(indices);
  if (highest >= count)
    throw gltf.error([...at, 'indices'], `there is no vertex ${highest}: the primitive has ${count}`);

  // Primitives often share one list of vertices. Each keeps its own, or all would be transformed for every one.
  if (indices.length < count || highest - lowest < count / 2) {
    const used = renumber(indices);
    count = used.length;
    for (const [name, elements] of data) {
      gltf.claim(4 * elements.size * count, at);
      data.set(name, gather(elements, used));
    }
  }
  gltf.claim(COPIED_BYTES * count, at);
  return gltf.blame(at, () => geometryOf(primitive, data, indices, uvSets));
}

/** By attribute name, which for a morph target has its number in front. */
function requestsOf({ attributes, targets, indices }: Primitive, at: JsonPath, uvSets: readonly UvSet[]) {
  const requests = new Map<string, Request>();
  for (const [name, index] of Object.entries(attributes)) {
    if (!ALWAYS_READ.test(name) && !uvSets.some(({ attribute }) => attribute === name)) continue;
    requests.set(name, { index, from: [...at, 'attributes', name], types: TYPES[name.split('_')[0]] });
  }
  targets.forEach((target, i) => {
    for (const name of ['POSITION', 'NORMAL']) {
      if (target[name] === undefined || attributes[name] === undefined) continue;
      requests.set(`${i}.${name}`, { index: target[name], from: [...at, 'targets', i, name], types: TYPES[name] });
    }
  });
  if (indices !== undefined) requests.set('indices', { index: indices, from: [...at, 'indices'], types: ['SCALAR'] });
  return requests;
}

/** Geometry checks the same, but only once the memory has been taken. */
function checkCounts(gltf: GltfFile, { mode }: Primitive, requests: ReadonlyMap<string, Request>): void {
  const check = (
    { index, from }: Request,
    limit: number,
    things: string,
    amountOf: (count: number) => number,
  ): void => {
    const amount = amountOf(gltf.get('accessors', index, from).count);
    if (amount > limit)
      throw gltf.error(from, `${amount} ${things} are more than the limit of ${limit}`, 'Split or simplify the mesh');
  };
  const [positions, topology] = [requests.get('POSITION')!, topologyOf(mode)];
  check(positions, LIMITS.vertices, 'vertices', (count) => count);
  check(
    requests.get('indices') ?? positions,
    LIMITS.primitives,
    topology,
    (count) => listLength(mode, count) / CORNERS[topology],
  );
}

function geometryOf(primitive: Primitive, data: Map<string, Elements>, indices: Uint32Array, uvSets: readonly UvSet[]) {
  const convert = (name: string, how: (elements: Elements) => Float32Array): Float32Array | undefined =>
    data.has(name) ? how(data.get(name)!) : undefined;
  const { count } = data.get('POSITION')!;
  const [uvs, uvs2] = uvSets.map(({ attribute, transform }) => {
    const given = data.get(attribute) ?? data.get('TEXCOORD_0');
    return uvsOf(given ?? { values: new Float32Array(2 * count), size: 2, count }, transform);
  });
  const influences = [...data.keys()]
    .filter((name) => name.startsWith('JOINTS'))
    .map((name) => ({ joints: data.get(name)!, weights: data.get(name.replace('JOINTS', 'WEIGHTS'))! }))
    .filter(({ weights }) => weights);
  const normals = convert('NORMAL', finiteFloatsOf);

  return new Geometry({
    topology: topologyOf(primitive.mode),
    indices,
    positions: floatsOf(data.get('POSITION')!),
    // Some exporters fill in zeros where they have no normals.
    normals: normals?.some((component) => component !== 0) ? normals : undefined,
    // Without their handedness they are no use, and the shader derives its own.
    tangents: normals && data.get('TANGENT')?.size === 4 ? convert('TANGENT', finiteFloatsOf) : undefined,
    uvs,
    uvs2,
    colors: convert('COLOR_0', colorsOf),
    ...(influences.length > 0 && influencesOf(influences)),
    morphTargets: primitive.targets.map((_, i) => ({
      positions: convert(`${i}.POSITION`, floatsOf),
      normals: convert(`${i}.NORMAL`, finiteFloatsOf),
    })),
  });
}

function extremesOf(indices: Uint32Array): { lowest: number; highest: number } {
  let [lowest, highest] = [indices[0], indices[0]];
  for (let i = 1; i < indices.length; i++) {
    lowest = Math.min(lowest, indices[i]);
    highest = Math.max(highest, indices[i]);
  }
  return { lowest, highest };
}
