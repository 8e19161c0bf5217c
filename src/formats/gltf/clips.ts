import { modulo } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vector.ts';
import { Track, type Animation, type Keyframe } from '../../scene/animation.ts';
import type { GameObject } from '../../scene/game-object.ts';
import type { JsonPath } from '../json.ts';
import type { Accessors, Request } from './accessors.ts';
import { elementAt, type Elements } from './elements.ts';
import type { GltfFile } from './gltf-file.ts';
import { rotationOf } from './hierarchy.ts';
import type { Item } from './schema.ts';

interface Property {
  readonly type: Request['types'][number];
  set(object: GameObject, value: readonly number[]): void;
}

const PROPERTIES = new Map<string, Property>([
  ['translation', { type: 'VEC3', set: ({ transform }, value) => (transform.position = value as Vec3) }],
  ['rotation', { type: 'VEC4', set: ({ transform }, value) => (transform.rotation = rotationOf(value)) }],
  ['scale', { type: 'VEC3', set: ({ transform }, value) => (transform.scale = value as Vec3) }],
  ['weights', { type: 'SCALAR', set: (object, value) => (object.morphWeights = value) }],
]);

const INTERPOLATIONS = { LINEAR: 'linear', STEP: 'step', CUBICSPLINE: 'cubic' } as const;
/** What a Keyframe takes besides its numbers. */
const KEYFRAME_BYTES = 120;

type Sampler = Item<'animations'>['samplers'][number];

interface Channel {
  readonly node: number;
  readonly property: Property;
  readonly track: Track;
}

/** One of a file's animations. It repeats. */
export class Clip {
  readonly duration: number;
  readonly #channels: readonly Channel[];

  constructor(channels: readonly Channel[]) {
    this.#channels = channels;
    this.duration = channels.reduce((longest, { track }) => Math.max(longest, track.duration), 0);
  }

  /** `objectsOf` gives the objects that stand for a node's transform or, with `isMesh`, for its mesh. */
  bind(objectsOf: (node: number, isMesh: boolean) => readonly GameObject[]): Animation {
    const bound = this.#channels.map((channel) => ({
      ...channel,
      objects: objectsOf(channel.node, channel.property === PROPERTIES.get('weights')),
    }));
    return (sceneTime) => {
      // The very end shows the last pose, and not the first one again.
      const time = sceneTime > this.duration && this.duration > 0 ? modulo(sceneTime, this.duration) : sceneTime;
      for (const { objects, property, track } of bound) {
        const value = track.valueAt(time);
        for (const object of objects) property.set(object, value);
      }
    };
  }
}

export async function readClip(gltf: GltfFile, accessors: Accessors, index: number): Promise<Clip> {
  const { channels, samplers } = gltf.get('animations', index, []);
  const known = channels.flatMap(({ sampler, target: { node, path } }, i) => {
    const [property, from] = [PROPERTIES.get(path), ['animations', index, 'channels', i]];
    if (node === undefined || !property) return [];
    gltf.get('nodes', node, [...from, 'target', 'node']);
    if (sampler >= samplers.length) throw gltf.error([...from, 'sampler'], `there is no samplers[${sampler}]`);
    return [{ node, property, sampler: samplers[sampler], at: ['animations', index, 'samplers', sampler] }];
  });
  const data = await accessors.read(
    known.flatMap(({ sampler, property, at }): Request[] => [
      { index: sampler.input, from: [...at, 'input'], types: ['SCALAR'] },
      { index: sampler.output, from: [...at, 'output'], types: [property.type] },
    ]),
  );
  return new Clip(
    known.flatMap(({ node, property, sampler, at }, i) => {
      const [times, values] = [data[2 * i], data[2 * i + 1]];
      if (times.count === 0) return [];
      const keyframes = keyframesOf(gltf, sampler, times, values, at);
      return [{ node, property, track: gltf.blame(at, () => new Track(keyframes, { spherical: values.size === 4 })) }];
    }),
  );
}

function keyframesOf(gltf: GltfFile, sampler: Sampler, times: Elements, output: Elements, at: JsonPath): Keyframe[] {
  const interpolation = INTERPOLATIONS[sampler.interpolation];
  const parts = interpolation === 'cubic' ? 3 : 1;
  // Morph weights come as one scalar for each target.
  const size = output.size === 1 ? output.count / (parts * times.count) : output.size;
  if (!Number.isInteger(size) || output.values.length < size * parts * times.count) {
    throw gltf.error([...at, 'output'], `${output.count} values do not fit ${times.count} times`);
  }
  gltf.claim(KEYFRAME_BYTES * parts * times.count + 8 * output.values.length, at);
  const values = { ...output, size };
  if (!output.values.every(Number.isFinite)) throw gltf.error([...at, 'output'], 'a value is not a finite number');
  return Array.from(times.values, (time, i) => {
    if (parts === 1) return { time, interpolation, value: elementAt(values, i) };
    const [slopeIn, value, slopeOut] = [0, 1, 2].map((part) => elementAt(values, 3 * i + part));
    return { time, interpolation, value, slopeIn, slopeOut };
  });
}
