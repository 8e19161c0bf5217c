// Vectors, colours, rotations and keyframes, which all parts of a scene file share.
import * as v from 'valibot';
import { LIMITS } from '../../limits.ts';
import type { Region } from '../../math/bounds.ts';
import type { Color } from '../../math/color.ts';
import type { Quaternion } from '../../math/rotation.ts';
import type { Vec2, Vec3 } from '../../math/vector.ts';
import { INTERPOLATIONS, type Interpolation } from '../../scene/animation.ts';
import {
  choice,
  described,
  either,
  flag,
  list,
  number,
  numbers,
  object,
  optional,
  text,
  whole,
  withKey,
} from './shapes.ts';

export const vec2 = numbers<Vec2>(2, 2, 'two numbers, [x, y]');
export const vec3 = numbers<Vec3>(3, 3, 'three numbers, [x, y, z]');
export const point = numbers<Vec2 | Vec3>(2, 3, '[x, y] or [x, y, z]');
export const size = numbers<Vec2>(2, 2, 'two numbers, [width, height]');
export const region = numbers<Region>(4, 4, 'four numbers, [x, y, width, height]');
export const scale = either('a number or a vector', { number, array: point });
export const pictureSize = v.pipe(
  list(whole(1, LIMITS.pictureSide)),
  v.length(2, 'two numbers are needed\nWrite [width, height]'),
) as v.GenericSchema as v.GenericSchema<Vec2>;

export const color = either('a colour', {
  string: text,
  array: numbers<Color>(3, 4, 'three or four numbers from 0 to 1'),
});

export const rotation = either('a rotation', {
  number: described(number, 'Degrees about +z: counter-clockwise in 2D.'),
  array: numbers<Quaternion>(
    4,
    4,
    'a quaternion, [x, y, z, w]',
    'For angles, write { "yaw": …, "pitch": …, "roll": … }',
  ),
  object: withKey(
    ['axis', 'angle'],
    object({ axis: vec3, angle: described(number, 'Degrees, counter-clockwise as seen from the tip of the axis.') }),
    object({
      yaw: optional(number, 'Degrees about +y. It acts last.'),
      pitch: optional(number, 'Degrees about +x.'),
      roll: optional(number, 'Degrees about +z. It acts first.'),
    }),
  ),
});

const interpolation = choice(INTERPOLATIONS);
const slope = either('a number or a vector', { number, array: list(number) });

const playback = {
  loop: optional(flag, 'Whether the keyframes repeat, from time 0 to the last one. Default: the last value holds.'),
  interpolation: optional(interpolation, 'The way from each keyframe to the next. Default: "linear".'),
};

export type Playback = v.InferOutput<ReturnType<typeof object<typeof playback>>>;
type Slope = v.InferOutput<typeof slope>;
type Keyframes<T> = { time: number; value: T; interpolation?: Interpolation; slopeIn?: Slope; slopeOut?: Slope }[];
export type TrackData<T> = Keyframes<T> | (Playback & { keyframes: Keyframes<T>; slerp?: boolean });

/** Keyframes whose values are of one kind. */
export function track<T>(value: v.GenericSchema<T>): v.GenericSchema<TrackData<T>> {
  const keyframes = v.pipe(
    list(
      object({
        time: described(number, 'Seconds.'),
        value,
        interpolation: optional(interpolation, 'The way from this keyframe to the next.'),
        slopeIn: optional(slope, 'For "cubic": change per second on arriving. Default: 0.'),
        slopeOut: optional(slope, 'For "cubic": change per second on leaving. Default: 0.'),
      }),
    ),
    v.nonEmpty('there are no keyframes'),
  );
  const slerp = optional(flag, 'For a rotation: take the shortest arc, even between angles.');
  return either('a list of keyframes', { array: keyframes, object: object({ keyframes, ...playback, slerp }) });
}

export const tracks = {
  number: track(number),
  vec2: track(vec2),
  vec3: track(vec3),
  point: track(point),
  rotation: track(rotation),
  color: track(color),
  key: track(text),
  scale: track(scale),
};

/** The `animate` key, with a track for each of these properties. */
export function animate<T extends Record<string, v.GenericSchema>>(properties: T) {
  const entries = Object.fromEntries(Object.entries(properties).map(([name, schema]) => [name, v.optional(schema)]));
  type Tracks = Playback & { [Name in keyof T]?: v.InferOutput<T[Name]> };
  return optional(
    object({ ...entries, ...playback }) as v.GenericSchema as v.GenericSchema<Tracks>,
    'Keyframes by property.',
  );
}
