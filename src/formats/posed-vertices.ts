import { boxAround, type Box } from '../math/bounds.ts';
import { mat4, type Mat4 } from '../math/matrix4.ts';
import { vector, type Vec3 } from '../math/vector.ts';
import type { GameObject, Skin } from '../scene/game-object.ts';
import type { Geometry } from '../scene/geometry.ts';
import type { Scene } from '../scene/scene.ts';

/** Vertices that are neighbours in a file mostly are in space, so a search can pass over most runs by their boxes. */
const RUN_VERTICES = 4096;

type Positions = Float32Array | Float64Array;

/** A run of the vertices of one part of one object. */
interface Cloud {
  readonly positions: Positions;
  readonly bounds: Box;
  readonly toWorld: Mat4;
}

/** A scene's visible vertices where they really are: morphed, skinned and placed in the world. */
export class PosedVertices {
  readonly #clouds: Cloud[] = [];
  readonly #drawn = new Map<Geometry, Uint32Array | undefined>();

  /** Takes in the scene's pose at each of `times`. */
  constructor(scene: Scene, times: readonly number[]) {
    for (const time of times) {
      scene.animate(time);
      this.#add(scene, scene.root);
    }
  }

  get bounds(): Box {
    const [min, max] = [-1, 1].map((side): Vec3 => [
      this.farthest([side, 0, 0])[0],
      this.farthest([0, side, 0])[1],
      this.farthest([0, 0, side])[2],
    ]);
    return { min, max };
  }

  /** Around the bounds. */
  get sphere(): { readonly centre: Vec3; readonly radius: number } {
    const { min, max } = this.bounds;
    return { centre: vector.lerp(min, max, 0.5), radius: vector.distance(min, max) / 2 };
  }

  /** The vertex that lies farthest along `direction`, or the origin if there is none. */
  farthest(direction: Vec3): Vec3 {
    let [best, most] = [[0, 0, 0] as Vec3, -Infinity];
    const along = (m: Mat4, at: number): number =>
      m[at] * direction[0] + m[at + 1] * direction[1] + m[at + 2] * direction[2];
    for (const { positions, bounds, toWorld } of this.#clouds) {
      const x = along(toWorld, 0);
      const y = along(toWorld, 4);
      const z = along(toWorld, 8);
      if (along(toWorld, 12) + reachOf(bounds, 0, x) + reachOf(bounds, 1, y) + reachOf(bounds, 2, z) <= most) continue;
      const point = mat4.transformPoint(toWorld, farthestOf(positions, x, y, z));
      const reach = vector.dot(point, direction);
      if (reach > most) [best, most] = [point, reach];
    }
    return best;
  }

  #add(scene: Scene, object: GameObject): void {
    if (!object.visible) return;
    for (const { geometry } of object.mesh === undefined ? [] : scene.resources.meshes.get(object.mesh).parts) {
      if (geometry.indices.length === 0) continue;
      const skin = geometry.joints && object.skin;
      const morphed = morph(geometry, object.morphWeights ?? []);
      const posed = skin ? bend(morphed, geometry, skin) : morphed;
      const toWorld = skin ? mat4.identity : object.worldMatrix;
      const drawn = this.#drawn.getOrInsertComputed(geometry, drawnVertices);
      const kept = drawn ? gather(posed, drawn) : posed;
      for (let at = 0; at < kept.length; at += 3 * RUN_VERTICES) {
        const positions = kept.subarray(at, at + 3 * RUN_VERTICES);
        const isAsGiven = kept === geometry.positions && positions.length === kept.length;
        this.#clouds.push({ positions, bounds: isAsGiven ? geometry.bounds : boxAround(positions), toWorld });
      }
    }
    for (const child of object.children) this.#add(scene, child);
  }
}

const reachOf = ({ min, max }: Box, axis: number, along: number): number => along * (along > 0 ? max : min)[axis];

function farthestOf(positions: Positions, x: number, y: number, z: number): Vec3 {
  let best = 0;
  let most = -Infinity;
  for (let at = 0; at < positions.length; at += 3) {
    const reach = x * positions[at] + y * positions[at + 1] + z * positions[at + 2];
    if (reach > most) {
      most = reach;
      best = at;
    }
  }
  return [positions[best], positions[best + 1], positions[best + 2]];
}

function gather(positions: Positions, vertices: Uint32Array): Float64Array {
  return new Float64Array(3 * vertices.length).map((_, i) => positions[3 * vertices[Math.floor(i / 3)] + (i % 3)]);
}

/** The vertices that are drawn, if there are others. */
function drawnVertices({ indices, vertexCount }: Geometry): Uint32Array | undefined {
  const isDrawn = new Uint8Array(vertexCount);
  for (let i = 0; i < indices.length; i++) isDrawn[indices[i]] = 1;
  return isDrawn.includes(0) ? Uint32Array.from(isDrawn.keys().filter((vertex) => isDrawn[vertex])) : undefined;
}

function morph({ positions, morphTargets }: Geometry, weights: readonly number[]): Float32Array {
  let morphed = positions;
  morphTargets.forEach(({ positions: offsets }, target) => {
    const weight = weights[target];
    if (!offsets || !weight) return;
    if (morphed === positions) morphed = positions.slice();
    for (let at = 0; at < morphed.length; at++) morphed[at] += weight * offsets[at];
  });
  return morphed;
}

/** Linear-blend skinning, into world space. */
function bend(positions: Float32Array, { joints, weights, vertexCount }: Geometry, skin: Skin): Float64Array {
  const matrices = skin.joints.map((joint, i) => mat4.multiply(joint.worldMatrix, skin.inverseBindMatrices[i]));
  const bent = new Float64Array(positions.length);
  for (let influence = 0; influence < 4 * vertexCount; influence++) {
    const weight = weights![influence];
    const m = weight !== 0 && matrices[joints![influence]];
    if (!m) continue;
    const at = 3 * (influence >> 2);
    const x = positions[at];
    const y = positions[at + 1];
    const z = positions[at + 2];
    bent[at] += weight * (m[0] * x + m[4] * y + m[8] * z + m[12]);
    bent[at + 1] += weight * (m[1] * x + m[5] * y + m[9] * z + m[13]);
    bent[at + 2] += weight * (m[2] * x + m[6] * y + m[10] * z + m[14]);
  }
  return bent;
}
