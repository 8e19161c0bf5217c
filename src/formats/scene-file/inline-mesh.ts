import { InputError } from '../../errors.ts';
import { toColor, type Color } from '../../math/color.ts';
import { Mesh } from '../../scene/mesh.ts';
import type { MeshData } from './resource-schemas.ts';

type Rows = readonly (readonly number[])[];

/** Builds a mesh that is written out in the file. Its errors name places within `data`. */
export function buildMesh(data: MeshData): Mesh {
  const count = data.positions.length;
  if (count === 0) throw new InputError({ place: 'positions', problem: 'there are no vertices' });
  if (data.weights && !data.joints)
    throw new InputError({ place: 'weights', problem: 'there are no "joints" to weigh' });

  /** One row for each vertex, padded with zeros to `size`. */
  const flat = (place: string, rows: Rows | undefined, size: number): Float32Array | undefined => {
    if (!rows) return undefined;
    if (rows.length !== count) {
      throw new InputError({
        place,
        problem: `there are ${rows.length} for ${count} vertices`,
        fix: 'Give one for each position',
      });
    }
    const numbers = new Float32Array(size * count);
    rows.forEach((row, vertex) => {
      for (let i = 0; i < row.length; i++) numbers[size * vertex + i] = row[i];
    });
    return numbers;
  };

  return new Mesh({
    ...primitives(data),
    positions: flat('positions', data.positions, 3)!,
    normals: flat('normals', data.normals, 3),
    tangents: flat('tangents', data.tangents, 4),
    uvs: flat('uvs', data.uvs, 2),
    uvs2: flat('uvs2', data.uvs2, 2),
    colors: flat('colors', data.colors && parseColors(data.colors), 4),
    joints: flat('joints', data.joints, 4),
    weights: flat('weights', data.joints && shares(data.joints, data.weights), 4),
    morphTargets: data.morphTargets?.map((target, i) => ({
      positions: flat(`morphTargets[${i}].positions`, target.positions, 3),
      normals: flat(`morphTargets[${i}].normals`, target.normals, 3),
    })),
  });
}

/** A strip or a loop becomes separate lines. */
function primitives({ topology, indices: given, positions }: MeshData) {
  const indices = given?.some(Array.isArray) ? given.flat() : (given as number[] | undefined);
  if (topology !== 'line-strip' && topology !== 'line-loop') return { topology, indices };
  const chain = indices ?? [...positions.keys()];
  if (chain.length < 2) throw new InputError({ place: 'topology', problem: 'a line takes two vertices or more' });
  const starts = topology === 'line-loop' ? chain : chain.slice(0, -1);
  return { topology: 'lines' as const, indices: starts.flatMap((start, i) => [start, chain[(i + 1) % chain.length]]) };
}

function parseColors(colors: NonNullable<MeshData['colors']>): Color[] {
  const parsed = new Map<string, Color>();
  return colors.map((color, i) => {
    const parse = (): Color => toColor(color, `colors[${i}]`);
    return typeof color === 'string' ? parsed.getOrInsertComputed(color, parse) : parse();
  });
}

/** Each vertex's weights, scaled to sum to 1. */
function shares(joints: Rows, weights: Rows = joints.map((row) => row.map(() => 1))): Rows {
  return weights.map((row, i) => {
    const sum = row.reduce((total, weight) => total + weight, 0);
    if (row.length === (joints[i] ?? row).length && sum > 0 && row.every((weight) => weight >= 0))
      return row.map((weight) => weight / sum);
    const fix = 'Give each joint a weight of 0 or more, and one of them more';
    throw new InputError({
      place: `weights[${i}]`,
      problem: `[${row.join(', ')}] does not weigh the vertex's joints`,
      fix,
    });
  });
}
