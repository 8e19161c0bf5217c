// A geometry has two sets of UVs, and texture transforms are baked into them. So base colour is always at the plain
// `uvs`, for any shader, and a transform costs nothing per pixel unless two maps on one set have different ones.
import { mat3, type Mat3 } from '../../math/matrix3.ts';
import { toDegrees } from '../../math/portable.ts';
import type { TextureInfo } from './schema.ts';

export interface UvSet {
  /** Such as `TEXCOORD_0`. */
  readonly attribute: string;
  /** From the file's coordinates to ours. */
  readonly transform: Mat3;
}

/** Where a map is sampled. */
export interface UvSource {
  /** 0 for a geometry's `uvs`, and 1 for its `uvs2`. */
  readonly set: number;
  readonly transform?: Mat3;
}

const MOST_SETS = 2;
/** glTF's v runs down from the top of a picture. */
const FLIP_V: Mat3 = [1, 0, 0, 0, -1, 0, 0, 1, 1];

export const PLAIN_UVS: UvSet = { attribute: 'TEXCOORD_0', transform: FLIP_V };

function uvSetOf({ texCoord, extensions: { KHR_texture_transform: moved } }: TextureInfo): UvSet {
  const steps = moved
    ? [mat3.translation(moved.offset), mat3.rotation(-toDegrees(moved.rotation)), mat3.scaling(moved.scale)]
    : [];
  return { attribute: `TEXCOORD_${moved?.texCoord ?? texCoord}`, transform: steps.reduce(mat3.multiply, FLIP_V) };
}

/** Finds a map's coordinates in `sets`, or adds them. Undefined where there is no room. */
export function placeMap(info: TextureInfo, sets: UvSet[]): UvSource | undefined {
  const wanted = uvSetOf(info);
  for (const [set, { attribute, transform }] of sets.entries()) {
    if (attribute !== wanted.attribute) continue;
    if (transform.every((entry, i) => entry === wanted.transform[i])) return { set };
    const undo = mat3.invert(transform);
    if (undo) return { set, transform: mat3.multiply(wanted.transform, undo) };
  }
  return sets.length < MOST_SETS ? { set: sets.push(wanted) - 1 } : undefined;
}
