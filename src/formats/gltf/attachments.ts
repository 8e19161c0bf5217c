// What a node may have besides its mesh, and that is kept in accessors.
import { mat4, type Mat4 } from '../../math/matrix4.ts';
import type { Vec3 } from '../../math/vector.ts';
import type { TransformOptions } from '../../scene/transform.ts';
import type { Accessors, Request } from './accessors.ts';
import { elementAt } from './elements.ts';
import type { GltfFile } from './gltf-file.ts';
import { rotationOf, type Node } from './hierarchy.ts';

export interface Skeleton {
  /** Indices of nodes. */
  readonly joints: readonly number[];
  readonly inverseBindMatrices: readonly Mat4[];
}

/** What a GameObject takes, and the transform that it is made from. */
const INSTANCE_BYTES = 1000;
const INSTANCE_TYPES = { TRANSLATION: 'VEC3', ROTATION: 'VEC4', SCALE: 'VEC3' } as const;

export async function readSkeleton(gltf: GltfFile, accessors: Accessors, index: number): Promise<Skeleton> {
  const { joints, inverseBindMatrices } = gltf.get('skins', index, []);
  if (inverseBindMatrices === undefined) return { joints, inverseBindMatrices: joints.map(() => mat4.identity) };
  const from = ['skins', index, 'inverseBindMatrices'];
  const [matrices] = await accessors.read([{ index: inverseBindMatrices, from, types: ['MAT4'] }]);
  if (matrices.count < joints.length) throw gltf.error(from, `there are ${matrices.count} for ${joints.length} joints`);
  if (!matrices.values.every(Number.isFinite)) throw gltf.error(from, 'a value is not a finite number');
  return { joints, inverseBindMatrices: joints.map((_, i) => elementAt(matrices, i)) };
}

/** The transforms of a node's copies under EXT_mesh_gpu_instancing, or undefined where it has none. */
export async function readCopies(
  gltf: GltfFile,
  accessors: Accessors,
  node: Node,
): Promise<TransformOptions[] | undefined> {
  const attributes = node.definition.extensions.EXT_mesh_gpu_instancing?.attributes ?? {};
  const at = ['nodes', node.index, 'extensions', 'EXT_mesh_gpu_instancing', 'attributes'];
  const given = Object.entries(INSTANCE_TYPES).filter(([name]) => attributes[name] !== undefined);
  if (given.length === 0) return undefined;
  const data = await accessors.read(
    given.map(([name, type]): Request => ({ index: attributes[name], from: [...at, name], types: [type] })),
  );
  const [{ count }] = data;
  if (data.some((elements) => elements.count !== count)) throw gltf.error(at, 'they differ in length');
  gltf.claim(INSTANCE_BYTES * count, at);
  if (!data.every(({ values }) => values.every(Number.isFinite)))
    throw gltf.error(at, 'a value is not a finite number');
  const [positions, rotations, scales] = Object.keys(INSTANCE_TYPES).map(
    (name) => data[given.findIndex(([key]) => key === name)],
  );
  return Array.from({ length: count }, (_, i) => ({
    position: positions && (elementAt(positions, i) as unknown as Vec3),
    rotation: rotations && rotationOf(elementAt(rotations, i)),
    scale: scales && (elementAt(scales, i) as unknown as Vec3),
  }));
}
