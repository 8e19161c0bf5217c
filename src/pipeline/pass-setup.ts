// Writes what holds for a whole picture into the `Pass` record.
import type { Area, Region } from '../math/bounds.ts';
import type { Color } from '../math/color.ts';
import { mat3 } from '../math/matrix3.ts';
import { mat4, type Mat4 } from '../math/matrix4.ts';
import { vector, type Vec2, type Vec3 } from '../math/vector.ts';
import type { PassState } from './draw-state.ts';
import type { Heap } from './heap.ts';
import { LightRecord, Pass, SUBPIXELS } from './records.ts';

/** How the world lands on a picture's samples. */
export interface Projection {
  readonly kind: PassState['projection'];
  /** Draw calls are placed relative to this point. */
  readonly eye: Vec3;
  /** Towards the camera, from the middle of the picture. */
  readonly toEye: Vec3;
  /** From there to samples from the picture's centre · w with y down, depth · w, and w. Depth is 1 near and 0 far. */
  readonly toClip: Mat4;
  /** (far − near) ÷ near under perspective, and otherwise 0. */
  readonly depthCurve: number;
  /** The whole picture, in pixels. */
  readonly size: Vec2;
  /** A pixel has 2 to this power samples a side. */
  readonly samplesLog2: number;
}

export type LightValues = Readonly<Partial<Record<Exclude<keyof typeof LightRecord, 'bytes'>, readonly number[]>>>;

export interface ShadowMap {
  readonly address: number;
  readonly projection: Projection;
}

export interface Lighting {
  readonly ambient: Vec3;
  readonly directional: readonly LightValues[];
  readonly lamps: readonly LightValues[];
  /** Of the first directional light. */
  readonly shadowMap?: ShadowMap;
}

export interface PassSetup {
  readonly projection: Projection;
  readonly lighting: Lighting;
  /** `distance` shows the depth buffer in grey. */
  readonly output: PassState['output'] | 'distance';
  readonly background: Color;
  readonly time: number;
  /** In pixels. */
  readonly region: Region;
  /** The address of the region's pixels. */
  readonly target: number;
  readonly signal: AbortSignal | undefined;
}

/** Samples from the centre past which primitives are clipped. It leaves room for the thickest line. */
export const guardBandOf = ({ size, samplesLog2 }: Projection): number =>
  (Math.max(...size, 2048) + 1024) << samplesLog2;

export const centerOf = ({ size, samplesLog2 }: Projection): Vec2 => [
  (size[0] << samplesLog2) / 2,
  (size[1] << samplesLog2) / 2,
];

/** A region and a margin around it, in samples from the picture's centre. `bottom` is the lesser y. */
export function windowOf(projection: Projection, region: Region, margin: number): Area {
  const [centerX, centerY] = centerOf(projection);
  const [x, y, width, height] = region.map((pixels) => pixels << projection.samplesLog2);
  return {
    left: x - centerX - margin,
    right: x + width - centerX + margin,
    bottom: y - centerY - margin,
    top: y + height - centerY + margin,
  };
}

/** Writes the first `count` rows of a matrix. */
export function writeRows(floats: Float32Array, address: number, matrix: Mat4, count: number): void {
  for (let row = 0, at = address >>> 2; row < count; row++, at += 4) {
    floats[at] = matrix[row];
    floats[at + 1] = matrix[4 + row];
    floats[at + 2] = matrix[8 + row];
    floats[at + 3] = matrix[12 + row];
  }
}

/** From the world to samples from the top left, where w is always 1. */
const toSamples = (projection: Projection): Mat4 =>
  mat4.multiply(mat4.translation([...centerOf(projection), 0]), projection.toClip);

const packPremultiplied = ([red, green, blue, alpha]: Color): number =>
  [red, green, blue, 1].reduce((packed, channel, i) => packed | (Math.round(channel * alpha * 255) << (8 * i)), 0);

function writeProjection({ words, floats }: Heap, projection: Projection): void {
  const [centerX, centerY] = centerOf(projection);
  words[Pass.centerX >> 2] = centerX * SUBPIXELS;
  words[Pass.centerY >> 2] = centerY * SUBPIXELS;
  floats[Pass.guardBand >> 2] = guardBandOf(projection);
  floats[Pass.pixelsPerSample >> 2] = 1 / (1 << projection.samplesLog2);
  floats[Pass.depthCurve >> 2] = projection.depthCurve;
  floats.set(projection.eye, Pass.eye >> 2);
  floats.set(projection.toEye, Pass.toEye >> 2);
  writeRows(floats, Pass.toClip, projection.toClip, 4);
  if (projection.kind !== 'flat') return;
  const inverse = mat3.invert(mat3.fromMat4(toSamples(projection))) ?? mat3.identity;
  floats.set(
    [0, 3, 6, 1, 4, 7].map((entry) => inverse[entry]),
    Pass.fromSamples >> 2,
  );
}

function writeLighting({ words, floats }: Heap, { ambient, directional, lamps, shadowMap }: Lighting): void {
  floats.set(ambient, Pass.ambient >> 2);
  [...directional, ...lamps].forEach((light, i) => {
    for (const [field, values] of Object.entries(light)) {
      floats.set(values, (Pass.lights + i * LightRecord.bytes + LightRecord[field as keyof LightValues]) >> 2);
    }
  });
  if (!shadowMap) return;
  const { address, projection } = shadowMap;
  const { toClip } = projection;
  const texelsPerUnit = (row: number): number => vector.length([toClip[row], toClip[4 + row], toClip[8 + row]]);
  writeRows(floats, Pass.toShadow, toSamples(projection), 3);
  words[Pass.shadowMap >> 2] = address;
  words[Pass.shadowSide >> 2] = projection.size[0];
  floats[Pass.shadowTexel >> 2] = 1 / Math.min(texelsPerUnit(0), texelsPerUnit(1));
}

export function writePassSetup(heap: Heap, setup: PassSetup): void {
  const { words, floats } = heap;
  const [x, y, width, height] = setup.region;
  words.set(
    [x, y, x + width, y + height].map((pixels) => pixels << setup.projection.samplesLog2),
    Pass.left >> 2,
  );
  words[Pass.background >> 2] = packPremultiplied(setup.background);
  words[Pass.target >> 2] = setup.target;
  words[Pass.targetRowBytes >> 2] = 4 * width;
  floats[Pass.time >> 2] = setup.time;
  writeProjection(heap, setup.projection);
  writeLighting(heap, setup.lighting);
}
