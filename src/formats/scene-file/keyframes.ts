// From `animate` to the functions that set properties at a time.
import { toColor, type Color, type ColorInput } from '../../math/color.ts';
import { quaternion, type AxisAngle, type EulerAngles, type Quaternion, type Rotation } from '../../math/rotation.ts';
import { clamp } from '../../math/scalar.ts';
import { vector, type Vec2, type Vec3 } from '../../math/vector.ts';
import { Track, type Animation } from '../../scene/animation.ts';
import { Transform } from '../../scene/transform.ts';
import type { JsonPath } from '../json.ts';
import type { Locator } from './locator.ts';
import type { Playback, TrackData } from './value-schemas.ts';

/** How a property's values become the numbers that a track interpolates, and back. */
interface Coding<In, Out> {
  encode(value: In): readonly number[];
  decode(numbers: readonly number[]): Out;
  readonly spherical?: boolean;
  readonly stepped?: boolean;
}

/** Picks a coding that suits all of a track's values. */
export type Kind<In, Out = In> = (values: readonly In[], slerp?: boolean) => Coding<In, Out>;

export const scalar: Kind<number> = () => ({ encode: (value) => [value], decode: ([value]) => value });

export const numberList = <T extends readonly number[]>(): Coding<T, T> => ({
  encode: (value) => value,
  decode: (numbers) => numbers as T,
});

export const position: Kind<Vec2 | Vec3, Vec3> = () => ({
  ...numberList<Vec3>(),
  encode: ([x, y, z = 0]) => [x, y, z],
});

const scale: Kind<number | Vec2 | Vec3, Vec3> = () => ({
  ...numberList<Vec3>(),
  encode: (value) => (typeof value === 'number' ? [value, value, value] : [value[0], value[1], value[2] ?? 1]),
});

/** A cubic track may overshoot. */
export const bounded =
  (least: number, most: number): Kind<number> =>
  () => ({ encode: (value) => [value], decode: ([value]) => clamp(value, least, most) });

export const color: Kind<ColorInput, Color> = () => ({
  encode: (value) => toColor(value),
  decode: (channels) => channels.map((channel) => clamp(channel, 0, 1)) as unknown as Color,
});

/** For values that have nothing between them. */
export function stepped<T>(values: readonly T[]): Coding<T, T> {
  const indices = new Map(values.map((value, i) => [value, i]));
  return { encode: (value) => [indices.get(value)!], decode: ([i]) => values[i], stepped: true };
}

const isEuler = (turn: Rotation): turn is EulerAngles =>
  typeof turn === 'object' && !('length' in turn || 'axis' in turn);
const axisOf = (turn: Rotation): Vec3 | undefined => (turn as AxisAngle).axis;

/** Angles are interpolated as numbers where they can be, so that 0 to 360 is a full turn. */
const rotation: Kind<Rotation> = (values, slerp): Coding<Rotation, Rotation> => {
  if (!slerp && values.every((turn) => typeof turn === 'number')) return scalar([]) as Coding<Rotation, number>;
  if (!slerp && values.every(isEuler)) {
    return {
      encode: ({ yaw = 0, pitch = 0, roll = 0 }: EulerAngles) => [yaw, pitch, roll],
      decode: ([yaw, pitch, roll]) => ({ yaw, pitch, roll }),
    };
  }
  const axis = axisOf(values[0]);
  if (!slerp && axis && values.every((turn) => axisOf(turn)?.every((component, i) => component === axis[i]))) {
    return { encode: ({ angle }: AxisAngle) => [angle], decode: ([angle]) => ({ axis, angle }) };
  }
  return {
    encode: (turn) => new Transform({ rotation: turn }).rotation,
    decode: (numbers) => (vector.length(numbers) > 0 ? (numbers as Quaternion) : quaternion.identity),
    spherical: true,
  };
};

interface TransformTracks {
  readonly position?: TrackData<Vec2 | Vec3>;
  readonly rotation?: TrackData<Rotation>;
  readonly scale?: TrackData<number | Vec2 | Vec3>;
}

/** Collects the animations of one `animate`. */
export class Animator {
  readonly animations: Animation[] = [];
  readonly #locator: Locator;
  readonly #path: JsonPath;
  readonly #playback: Playback;

  /** `owner` is the path of what has the `animate`. */
  constructor(locator: Locator, owner: JsonPath, playback: Playback) {
    this.#locator = locator;
    this.#path = [...owner, 'animate'];
    this.#playback = playback;
  }

  /** Plays a track, if there is one. `set` is tried with each keyframe, so that a bad one is found now. */
  play<In, Out>(
    key: string | JsonPath,
    data: TrackData<In> | undefined,
    kind: Kind<In, Out>,
    set: (value: Out) => unknown,
  ): void {
    if (!data) return;
    const given = Array.isArray(data) ? { keyframes: data } : data;
    const path = this.#path.concat(key, Array.isArray(data) ? [] : 'keyframes');
    const { keyframes, slerp, loop = this.#playback.loop, interpolation = this.#playback.interpolation } = given;
    const coding = kind(
      keyframes.map(({ value }) => value),
      slerp,
    );
    const encoded = keyframes.map((keyframe, i) => {
      const value = this.#locator.at([...path, i, 'value'], () => coding.encode(keyframe.value));
      const [slopeIn, slopeOut] = [keyframe.slopeIn, keyframe.slopeOut].map((slope) =>
        typeof slope === 'number' ? value.map(() => slope) : slope,
      );
      return {
        time: keyframe.time,
        value,
        slopeIn,
        slopeOut,
        interpolation: coding.stepped ? 'step' : (keyframe.interpolation ?? interpolation),
      };
    });
    const track = this.#locator.within(path, () => new Track(encoded, { loop, spherical: coding.spherical }));
    encoded.forEach(({ value }, i) => this.#locator.at([...path, i, 'value'], () => set(coding.decode(value))));
    const animation: Animation = (time) => set(coding.decode(track.valueAt(time)));
    this.#locator.at(path, () => animation(0));
    this.animations.push(animation);
  }

  playTransform(tracks: TransformTracks, transform: Transform): void {
    this.play('position', tracks.position, position, (value) => (transform.position = value));
    this.play('rotation', tracks.rotation, rotation, (value) => (transform.rotation = value));
    this.play('scale', tracks.scale, scale, (value) => (transform.scale = value));
  }
}
