import { checkChoice } from '../check.ts';
import { InputError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { boxAround, type Box } from '../math/bounds.ts';
import { nextIdentity } from './identity.ts';
import { CORNERS, type Topology } from '../math/topology.ts';

/** Offsets that a morph weight of 1 adds to each vertex: x, y, z in a row. */
export interface MorphTarget {
  readonly positions?: Float32Array;
  readonly normals?: Float32Array;
}

/** Vertex data in flat arrays. A Float32Array or Uint32Array is kept as it is, and must not change afterwards. */
export interface GeometryOptions {
  /** Default: `triangles`, with counter-clockwise as the front. */
  readonly topology?: Topology;
  /** x, y, z. */
  readonly positions: ArrayLike<number>;
  /** Three for each triangle, two for each line. Default: the vertices in order. */
  readonly indices?: ArrayLike<number>;
  /** x, y, z. Without them, triangles are shaded flat. */
  readonly normals?: ArrayLike<number>;
  /** x, y, z, and the sign of the bitangent. */
  readonly tangents?: ArrayLike<number>;
  /** u, v, from the bottom left. */
  readonly uvs?: ArrayLike<number>;
  /** A second set, for shaders that ask for it. */
  readonly uvs2?: ArrayLike<number>;
  /** Red, green, blue and alpha from 0 to 1, not premultiplied. */
  readonly colors?: ArrayLike<number>;
  /** Four indices into the object's `skin.joints`. */
  readonly joints?: ArrayLike<number>;
  /** Four weights for those joints, which sum to 1. */
  readonly weights?: ArrayLike<number>;
  readonly morphTargets?: readonly MorphTarget[];
}

/** Triangles, lines or points with their vertices. It never changes. */
export class Geometry {
  /** @internal */
  readonly identity = nextIdentity();
  readonly topology: Topology;
  readonly vertexCount: number;
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
  readonly normals: Float32Array | undefined;
  readonly tangents: Float32Array | undefined;
  readonly uvs: Float32Array | undefined;
  readonly uvs2: Float32Array | undefined;
  readonly colors: Float32Array | undefined;
  readonly joints: Float32Array | undefined;
  readonly weights: Float32Array | undefined;
  readonly morphTargets: readonly MorphTarget[];
  /** Around the positions as they are given, before morphing and skinning. */
  readonly bounds: Box;
  /** @internal For each morph target, the most that it adds to any coordinate. */
  readonly morphReach: readonly number[];
  /** @internal Whether any vertex colour has alpha under 1. */
  readonly translucent: boolean;
  /** @internal Whether any UV leaves the unit square. */
  readonly uvsRepeat: boolean;

  constructor(options: GeometryOptions) {
    this.topology = checkChoice('topology', options.topology ?? 'triangles', Object.keys(CORNERS) as Topology[]);
    const count = (this.vertexCount = Math.floor(options.positions.length / 3));
    checkAtMost('positions', count, LIMITS.vertices, 'vertices');
    const optional = (name: string, values: ArrayLike<number> | undefined, size: number): Float32Array | undefined =>
      values && attribute(name, values, size, count);

    this.positions = attribute('positions', options.positions, 3, count);
    this.indices = checkedIndices(options.indices, count, this.topology);
    this.normals = optional('normals', options.normals, 3);
    this.tangents = optional('tangents', options.tangents, 4);
    this.uvs = optional('uvs', options.uvs, 2);
    this.uvs2 = optional('uvs2', options.uvs2, 2);
    this.colors = optional('colors', options.colors, 4);
    this.joints = optional('joints', options.joints, 4);
    this.weights = optional('weights', options.weights, 4);
    if (!this.joints !== !this.weights)
      throw new InputError({ place: 'joints', problem: 'joints and weights go together' });
    if (this.joints?.some((joint) => joint < 0 || !Number.isInteger(joint))) {
      throw new InputError({ place: 'joints', problem: 'a joint is not a whole number from 0' });
    }
    this.morphTargets = (options.morphTargets ?? []).map((target, i) => ({
      positions: optional(`morphTargets[${i}].positions`, target.positions, 3),
      normals: optional(`morphTargets[${i}].normals`, target.normals, 3),
    }));

    this.bounds = boxAround(this.positions);
    this.morphReach = this.morphTargets.map(
      ({ positions }) => positions?.reduce((most, offset) => Math.max(most, Math.abs(offset)), 0) ?? 0,
    );
    this.translucent = this.colors?.some((channel, i) => i % 4 === 3 && channel < 1) ?? false;
    this.uvsRepeat = this.uvs?.some((value) => value < 0 || value > 1) ?? false;
  }
}

function checkAtMost(place: string, count: number, limit: number, things: string): void {
  if (count > limit) throw new InputError({ place, problem: `${count} ${things} are more than the limit of ${limit}` });
}

function attribute(name: string, values: ArrayLike<number>, size: number, vertexCount: number): Float32Array {
  if (values.length !== size * vertexCount) {
    throw new InputError({
      place: name,
      problem: `${values.length} numbers are not ${size} for each of ${vertexCount} vertices`,
    });
  }
  const floats = values instanceof Float32Array ? values : new Float32Array(values);
  for (let i = 0; i < floats.length; i++) {
    if (!Number.isFinite(floats[i])) {
      throw new InputError({
        place: `${name}[${Math.floor(i / size)}]`,
        problem: `${values[i]} is not a finite 32-bit number`,
      });
    }
  }
  return floats;
}

function checkedIndices(given: ArrayLike<number> | undefined, vertexCount: number, topology: Topology): Uint32Array {
  const length = given?.length ?? vertexCount;
  if (length % CORNERS[topology] !== 0) {
    const place = given ? 'indices' : 'positions';
    throw new InputError({
      place,
      problem: `${topology} take ${CORNERS[topology]} corners each, but there are ${length}`,
    });
  }
  checkAtMost('indices', length / CORNERS[topology], LIMITS.primitives, topology);
  if (!given) return new Uint32Array(length).map((_, i) => i);
  for (let i = 0; i < length; i++) {
    const index = given[i];
    if (index >>> 0 !== index || index >= vertexCount) {
      const fix = `Vertices are counted from 0 to ${vertexCount - 1}`;
      throw new InputError({ place: `indices[${i}]`, problem: `there is no vertex ${index}`, fix });
    }
  }
  return given instanceof Uint32Array ? given : new Uint32Array(given);
}
