import { F32x4 } from './float-lanes.ts';
import { coerce, describe } from './value.ts';

/** A float for each lane, or one number for all. */
export type FloatLike = F32x4 | number;

/** A vector for each of four pixels or vertices. Arithmetic works on each component, and a float serves for all. */
export abstract class VectorLanes {
  readonly components: readonly F32x4[];

  /** @internal */
  constructor(components: readonly F32x4[]) {
    this.components = components;
  }

  get x(): F32x4 {
    return this.components[0];
  }
  get y(): F32x4 {
    return this.components[1];
  }

  /** A vector of this size, made a component at a time. */
  map(make: (component: F32x4, index: number) => FloatLike): this {
    return vectorOf(this.components.map((component, i) => float(make(component, i)))) as VectorLanes as this;
  }

  add(other: this | FloatLike): this {
    return this.#zip(other, (a, b) => a.add(b));
  }
  sub(other: this | FloatLike): this {
    return this.#zip(other, (a, b) => a.sub(b));
  }
  mul(other: this | FloatLike): this {
    return this.#zip(other, (a, b) => a.mul(b));
  }
  div(other: this | FloatLike): this {
    return this.#zip(other, (a, b) => a.div(b));
  }
  min(other: this | FloatLike): this {
    return this.#zip(other, (a, b) => a.min(b));
  }
  max(other: this | FloatLike): this {
    return this.#zip(other, (a, b) => a.max(b));
  }
  clamp(least: this | FloatLike, most: this | FloatLike): this {
    return this.max(least).min(most);
  }
  neg(): this {
    return this.map((a) => a.neg());
  }
  abs(): this {
    return this.map((a) => a.abs());
  }
  sqrt(): this {
    return this.map((a) => a.sqrt());
  }
  floor(): this {
    return this.map((a) => a.floor());
  }
  oneMinus(): this {
    return this.map((a) => a.oneMinus());
  }

  dot(other: this): F32x4 {
    return this.mul(other).components.reduce((sum, product) => sum.add(product));
  }
  length(): F32x4 {
    return this.dot(this).sqrt();
  }
  /** The zero vector stays zero. */
  normalize(): this {
    return this.mul(this.dot(this).add(1e-37).sqrt().reciprocal());
  }

  /** @internal */
  valueOf(): never {
    return this.x.valueOf();
  }

  #zip(other: this | FloatLike, combine: (a: F32x4, b: F32x4) => F32x4): this {
    return this.map((a, i) => combine(a, componentOf(other, i, this)));
  }
}

export class Vec2x4 extends VectorLanes {
  /** @internal */
  static readonly label = 'Vec2x4';
  declare readonly components: readonly [F32x4, F32x4];
}

/** What vectors of three and four components have in common. */
abstract class LongVector extends VectorLanes {
  get z(): F32x4 {
    return this.components[2];
  }
  get r(): F32x4 {
    return this.x;
  }
  get g(): F32x4 {
    return this.y;
  }
  get b(): F32x4 {
    return this.z;
  }
  get xy(): Vec2x4 {
    return vec2(this.x, this.y);
  }
}

export class Vec3x4 extends LongVector {
  /** @internal */
  static readonly label = 'Vec3x4';
  declare readonly components: readonly [F32x4, F32x4, F32x4];

  get xz(): Vec2x4 {
    return vec2(this.x, this.z);
  }

  cross(other: Vec3x4): Vec3x4 {
    const [a, b] = [this.components, vec3(other).components];
    return this.map((_, i) => a[(i + 1) % 3].mul(b[(i + 2) % 3]).sub(a[(i + 2) % 3].mul(b[(i + 1) % 3])));
  }
}

export class Vec4x4 extends LongVector {
  /** @internal */
  static readonly label = 'Vec4x4';
  declare readonly components: readonly [F32x4, F32x4, F32x4, F32x4];

  get w(): F32x4 {
    return this.components[3];
  }
  get a(): F32x4 {
    return this.w;
  }
  get xyz(): Vec3x4 {
    return vec3(this.x, this.y, this.z);
  }
  get rgb(): Vec3x4 {
    return this.xyz;
  }
}

export const float = (value: FloatLike): F32x4 => coerce(F32x4, value);

/** @internal */
export function vectorOf(components: readonly F32x4[]): Vec2x4 | Vec3x4 | Vec4x4 {
  return new [Vec2x4, Vec3x4, Vec4x4][components.length - 2](components);
}

/** @internal A component of a vector the size of `like`, where a float stands for all of them. */
export function componentOf(value: VectorLanes | FloatLike, index: number, like: VectorLanes): F32x4 {
  if (!(value instanceof VectorLanes)) return float(value);
  if (value.components.length === like.components.length) return value.components[index];
  throw new TypeError(`Cannot combine ${describe(like)} with ${describe(value)}.`);
}

function join(size: number, parts: readonly (FloatLike | VectorLanes)[]): VectorLanes {
  const components = parts.flatMap((part) => (part instanceof VectorLanes ? part.components : [float(part)]));
  if (components.length === 1) return vectorOf(Array(size).fill(components[0]));
  if (components.length === size) return vectorOf(components);
  throw new TypeError(`vec${size} needs ${size} components, but got ${components.length}.`);
}

type F = FloatLike;
export const vec2 = (...parts: [F] | [F, F] | [Vec2x4]): Vec2x4 => join(2, parts) as Vec2x4;
export const vec3 = (...parts: [F] | [F, F, F] | [Vec2x4, F] | [Vec3x4]): Vec3x4 => join(3, parts) as Vec3x4;
export const vec4 = (...parts: [F] | [F, F, F, F] | [Vec2x4, F, F] | [Vec3x4, F] | [Vec4x4]): Vec4x4 =>
  join(4, parts) as Vec4x4;
