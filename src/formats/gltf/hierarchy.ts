import { LIMITS } from '../../limits.ts';
import { mat4, type Mat4 } from '../../math/matrix4.ts';
import { axesFacing, axesOf, quaternion, type Quaternion } from '../../math/rotation.ts';
import { vector, type Vec3 } from '../../math/vector.ts';
import type { TransformOptions } from '../../scene/transform.ts';
import type { JsonPath } from '../json.ts';
import type { GltfFile } from './gltf-file.ts';
import type { Item } from './schema.ts';

export interface Node {
  readonly index: number;
  readonly definition: Item<'nodes'>;
  readonly parent: number | undefined;
  /** False for joints that the scene leaves out, and their ancestors. They only move others. */
  readonly isShown: boolean;
}

/** Levels that an instance needs besides its nodes: the scene's root, its own group and GPU instances. */
const OTHER_LEVELS = 4;

/** The nodes of the default scene and the joints of its skins. Parents come before their children. */
export function readHierarchy(gltf: GltfFile): Node[] {
  const all = Array.from({ length: gltf.count('nodes') }, (_, index) => gltf.get('nodes', index, []));
  const parents = parentsOf(gltf, all);
  const nodes = new Map<number, Node>();

  function addTree(index: number, parent: number | undefined, isShown: boolean): void {
    if (nodes.has(index)) return;
    nodes.set(index, { index, definition: all[index], parent, isShown });
    for (const child of all[index].children) addTree(child, index, isShown);
  }

  function lineageOf(index: number, from: JsonPath): number[] {
    gltf.get('nodes', index, from);
    const lineage = [index];
    for (let above = parents.get(index); above !== undefined; above = parents.get(above)) lineage.push(above);
    return lineage;
  }

  const listed = new Set(listedRoots(gltf) ?? all.keys().filter((index) => !parents.has(index)));
  for (const index of listed) {
    // Some exporters list children beside their parents.
    const isRoot = !lineageOf(index, []).some((above, level) => level > 0 && listed.has(above));
    if (isRoot) addTree(index, undefined, true);
  }
  const users = new Map(nodes.values().map(({ definition, index }) => [definition.skin, index]));
  for (const [skin, user] of users) {
    if (skin === undefined) continue;
    gltf.get('skins', skin, ['nodes', user, 'skin']).joints.forEach((joint, i) => {
      if (!nodes.has(joint)) addTree(lineageOf(joint, ['skins', skin, 'joints', i]).at(-1)!, undefined, false);
    });
  }
  return [...nodes.values()];
}

/** Undefined for a file with no scene. */
function listedRoots(gltf: GltfFile): readonly number[] | undefined {
  if (gltf.count('scenes') === 0) return undefined;
  const scene = gltf.header.scene ?? 0;
  const { nodes } = gltf.get('scenes', scene, ['scene']);
  nodes.forEach((node, i) => gltf.get('nodes', node, ['scenes', scene, 'nodes', i]));
  return nodes;
}

/** Refuses all but a forest of trees that are not too deep. */
function parentsOf(gltf: GltfFile, nodes: readonly Item<'nodes'>[]): Map<number, number> {
  const parents = new Map<number, number>();
  nodes.forEach(({ children }, parent) => {
    children.forEach((child, i) => {
      const at = ['nodes', parent, 'children', i];
      gltf.get('nodes', child, at);
      const first = parents.getOrInsert(child, parent);
      if (first !== parent) {
        throw gltf.error(at, `nodes[${child}] is already a child of nodes[${first}]`, 'Give each node one parent');
      }
    });
  });
  const deepest = LIMITS.nesting - OTHER_LEVELS;
  for (const node of parents.keys()) {
    for (let above = parents.get(node), depth = 1; above !== undefined; above = parents.get(above), depth++) {
      if (above === node) throw gltf.error(['nodes', node], 'it is its own ancestor');
      if (depth > deepest)
        throw gltf.error(['nodes', node], `nodes are in a loop, or nested more than ${deepest} deep`);
    }
  }
  return parents;
}

/** A quaternion of zeros, which exporters write for none, has no direction. */
export const rotationOf = (values: readonly number[]): Quaternion =>
  vector.length(values) > 0 ? (vector.normalize(values) as Quaternion) : quaternion.identity;

export function transformOf({ matrix, translation, rotation, scale }: Item<'nodes'>): TransformOptions {
  if (matrix?.some((entry, i) => entry !== mat4.identity[i])) return decompose(matrix);
  const [unit, lengthSquared] = [rotationOf(rotation), vector.dot(rotation, rotation)];
  if (Math.abs(lengthSquared - 1) < 1e-3) return { position: translation, rotation: unit, scale };
  // Viewers do not normalize a quaternion q, and so get I + |q|² (R − I). The file's author saw that shape.
  const [x, y, z] = axesOf(unit).map((axis, i) =>
    vector.scale(vector.lerp(mat4.column(mat4.identity, i), axis, lengthSquared), scale[i]),
  );
  return decompose(mat4.fromColumns(x, y, z, translation));
}

/** The specification allows no shear. A mirror ends up in the scale, and a flattened axis is square to the others. */
function decompose(matrix: Mat4): TransformOptions {
  const columns = [0, 1, 2].map((axis) => mat4.column(matrix, axis));
  const [, up, forward] = columns.map((column, i) =>
    vector.length(column) > 0 ? column : vector.cross(columns[(i + 1) % 3], columns[(i + 2) % 3]),
  );
  const axes = axesFacing(forward, up);
  const scale = axes.map((axis, i) => vector.dot(axis, columns[i])) as unknown as Vec3;
  return { position: mat4.column(matrix, 3), rotation: quaternion.fromAxes(axes), scale };
}
