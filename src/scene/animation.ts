import { checkChoice, checkFinite, checkVector } from '../check.ts';
import { InputError } from '../errors.ts';
import { quaternion, type Quaternion } from '../math/rotation.ts';
import { modulo } from '../math/scalar.ts';
import { vector } from '../math/vector.ts';

/** Sets properties to what they are at a time in seconds. It must depend on nothing but that time. */
export type Animation = (time: number) => void;

export const INTERPOLATIONS = ['linear', 'step', 'smooth', 'cubic'] as const;
/** `smooth` eases in and out. `cubic` is a Hermite spline through the keyframes' slopes. */
export type Interpolation = (typeof INTERPOLATIONS)[number];

export interface Keyframe {
  /** Seconds. */
  readonly time: number;
  readonly value: readonly number[];
  /** The way from this keyframe to the next. Default: `linear`. */
  readonly interpolation?: Interpolation;
  /** For `cubic`: change per second on arriving and on leaving. Default: 0. */
  readonly slopeIn?: readonly number[];
  readonly slopeOut?: readonly number[];
}

export interface TrackOptions {
  /** Whether the keyframes repeat, from time 0 to the last one. Default: the last value holds. */
  readonly loop?: boolean;
  /** Whether the values are quaternions, which take the shortest arc. */
  readonly spherical?: boolean;
}

/** A value that changes with time. */
export class Track {
  /** The time of the last keyframe. */
  readonly duration: number;
  readonly #keyframes: readonly Keyframe[];
  readonly #options: TrackOptions;

  constructor(keyframes: readonly Keyframe[], options: TrackOptions = {}) {
    if (keyframes.length === 0) throw new InputError({ problem: 'there are no keyframes' });
    keyframes.forEach(({ time, value, interpolation }, i) => {
      checkVector(`[${i}].value`, value, keyframes[0].value.length);
      if (interpolation) checkChoice(`[${i}].interpolation`, interpolation, INTERPOLATIONS);
      if (checkFinite(`[${i}].time`, time) < (keyframes[i - 1]?.time ?? time)) {
        const problem = `${time} is before the previous keyframe, at ${keyframes[i - 1].time}`;
        throw new InputError({ place: `[${i}].time`, problem, fix: 'Put the keyframes in order of time' });
      }
    });
    this.duration = keyframes.at(-1)!.time;
    this.#keyframes = keyframes;
    this.#options = options;
  }

  valueAt(sceneTime: number): readonly number[] {
    const { loop, spherical } = this.#options;
    const time = loop && this.duration > 0 ? modulo(sceneTime, this.duration) : sceneTime;
    const index = this.#lastReached(time);
    const [from, to] = [this.#keyframes[index], this.#keyframes.at(index + 1)];
    if (!to || time <= from.time || from.interpolation === 'step') return from.value;

    const span = to.time - from.time;
    const t = (time - from.time) / span;
    const eased = t * t * (3 - 2 * t);
    if (from.interpolation === 'cubic') {
      const [leaving, arriving] = [span * t * (1 - t) * (1 - t), span * t * t * (t - 1)];
      return vector
        .lerp(from.value, to.value, eased)
        .map((value, i) => value + leaving * (from.slopeOut?.[i] ?? 0) + arriving * (to.slopeIn?.[i] ?? 0));
    }
    const smooth = from.interpolation === 'smooth';
    if (spherical) return quaternion.slerp(from.value as Quaternion, to.value as Quaternion, smooth ? eased : t);
    if (smooth) return vector.lerp(from.value, to.value, eased);
    // Dividing last keeps a whole number of units per second whole.
    return from.value.map((value, i) => value + ((to.value[i] - value) * (time - from.time)) / span);
  }

  /** The last keyframe at or before `time`, or else the first. */
  #lastReached(time: number): number {
    let [low, high] = [0, this.#keyframes.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.#keyframes[middle].time <= time) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
