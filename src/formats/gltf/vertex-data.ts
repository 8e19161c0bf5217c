// From glTF's vertex attributes to a Geometry's.
import type { Mat3 } from '../../math/matrix3.ts';
import { clamp } from '../../math/scalar.ts';
import { fractionsOf, type Elements } from './elements.ts';

export const floatsOf = ({ values }: Elements): Float32Array =>
  values instanceof Float32Array ? values : new Float32Array(values);

/** The elements at `indices`. */
export function gather({ values, size }: Elements, indices: Uint32Array): Elements {
  const gathered = new (values.constructor as Float32ArrayConstructor)(size * indices.length);
  for (let i = 0; i < indices.length; i++) {
    for (let k = 0; k < size; k++) gathered[size * i + k] = values[size * indices[i] + k];
  }
  return { values: gathered, size, count: indices.length };
}

/** With zero for NaN, which exporters write for the normals, tangents and UVs of collapsed triangles. */
export function finiteFloatsOf(elements: Elements): Float32Array {
  const floats = floatsOf(elements);
  for (let i = 0; i < floats.length; i++) if (!Number.isFinite(floats[i])) floats[i] = 0;
  return floats;
}

export function uvsOf(elements: Elements, [a, b, , c, d, , x, y]: Mat3): Float32Array {
  const [uvs, moved] = [finiteFloatsOf(elements), new Float32Array(2 * elements.count)];
  for (let from = 0, to = 0; to < moved.length; from += elements.size, to += 2) {
    moved[to] = a * uvs[from] + c * uvs[from + 1] + x;
    moved[to + 1] = b * uvs[from] + d * uvs[from + 1] + y;
  }
  return moved;
}

/** Four channels from 0 to 1. Integers are fractions even where the file forgets to say so. */
export function colorsOf(elements: Elements): Float32Array {
  const isWhole = !(elements.values instanceof Float32Array);
  const fullScale = elements.values.BYTES_PER_ELEMENT === 1 ? 255 : 65_535;
  const { size, count } = elements;
  const channels = finiteFloatsOf(isWhole ? fractionsOf(elements, fullScale) : elements);
  const colors = new Float32Array(4 * count).fill(1);
  for (let i = 0; i < count; i++) {
    for (let k = 0; k < size; k++) colors[4 * i + k] = clamp(channels[size * i + k], 0, 1);
  }
  return colors;
}

interface Influences {
  readonly joints: Float32Array;
  readonly weights: Float32Array;
}

/** Puts the influences of a further set in the places of weaker ones. */
function keepStrongest({ joints, weights }: Influences, set: { joints: Elements; weights: Elements }): void {
  for (let from = 0; from < weights.length; from++) {
    const first = from & ~3;
    let weakest = first;
    for (let to = first + 1; to < first + 4; to++) if (weights[to] < weights[weakest]) weakest = to;
    if (!(set.weights.values[from] > weights[weakest])) continue;
    joints[weakest] = set.joints.values[from];
    weights[weakest] = set.weights.values[from];
  }
}

/** Each vertex's four strongest joints, out of any number of sets, with weights that sum to 1. */
export function influencesOf([first, ...others]: readonly { joints: Elements; weights: Elements }[]): Influences {
  const joints = new Float32Array(first.joints.values);
  const weights = new Float32Array(first.weights.values);
  // Exporters leave any joint beside a weight of 0, so it need not be one that the skin has.
  for (let at = 0; at < weights.length; at++) if (!(weights[at] > 0)) joints[at] = weights[at] = 0;
  for (const set of others) keepStrongest({ joints, weights }, set);
  for (let at = 0; at < weights.length; at += 4) {
    const sum = weights[at] + weights[at + 1] + weights[at + 2] + weights[at + 3];
    if (sum > 0) for (let to = at; to < at + 4; to++) weights[to] /= sum;
    else {
      joints[at] = first.joints.values[at];
      weights[at] = 1;
    }
  }
  return { joints, weights };
}
