import { lerp } from './scalar.ts';

export type Vec2 = readonly [x: number, y: number];
export type Vec3 = readonly [x: number, y: number, z: number];
export type Vec4 = readonly [x: number, y: number, z: number, w: number];

type Vector = readonly number[];
/** A vector with as many components as `V`. */
type Like<V extends Vector> = { readonly [K in keyof V]: number };

const each = <V extends Vector>(v: V, make: (component: number, i: number) => number): Like<V> =>
  v.map(make) as Like<V>;

const dot = <V extends Vector>(a: V, b: Like<V>): number => a.reduce((sum, x, i) => sum + x * b[i], 0);
const length = (v: Vector): number => Math.sqrt(dot(v, v));
const subtract = <V extends Vector>(a: V, b: Like<V>): Like<V> => each(a, (x, i) => x - b[i]);

/** Operations on vectors of any length. None changes its arguments. */
export const vector = {
  add: <V extends Vector>(a: V, b: Like<V>): Like<V> => each(a, (x, i) => x + b[i]),
  subtract,
  multiply: <V extends Vector>(a: V, b: Like<V>): Like<V> => each(a, (x, i) => x * b[i]),
  scale: <V extends Vector>(v: V, factor: number): Like<V> => each(v, (x) => x * factor),
  lerp: <V extends Vector>(a: V, b: Like<V>, share: number): Like<V> => each(a, (x, i) => lerp(x, b[i], share)),
  dot,
  length,
  distance: <V extends Vector>(a: V, b: Like<V>): number => length(subtract(a, b)),
  /** The zero vector stays zero. */
  normalize<V extends Vector>(v: V): Like<V> {
    const size = length(v) || 1;
    return each(v, (x) => x / size);
  },
  cross: (a: Vec3, b: Vec3): Vec3 => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]],
};
