import { simd } from './binary.ts';
import { graph, type Node } from './graph.ts';
import { I32x4 } from './integer-lanes.ts';
import { Lanes, vectorConstant, type Mask } from './lanes.ts';
import { F64 } from './scalar.ts';
import { coerce, constant, operation } from './value.ts';

/** @internal */
export const FloatOp = {
  select: 82,
  floor: 104,
  ceil: 103,
  round: 106,
  abs: 224,
  neg: 225,
  sqrt: 227,
  add: 228,
  sub: 229,
  mul: 230,
  div: 231,
  min: 234,
  max: 235,
} as const;

/** A 32-bit float for each of four pixels or vertices. Where an argument is a number, it is the same for all. */
export class F32x4 extends Lanes {
  /** @internal */
  static readonly label = 'F32x4';
  /** @internal */
  static of(value: number): F32x4 {
    const make = (): Node => constant(F32x4, vectorConstant(new Float32Array(4).fill(value)), Math.fround(value)).node;
    return new F32x4(graph().floats.getOrInsertComputed(Object.is(value, -0) ? '-0' : value, make));
  }
  /** @internal */
  static from(value: I32x4 | readonly number[]): F32x4 {
    if (value instanceof I32x4) return operation(F32x4, simd(250), value);
    return operation(F32x4, vectorConstant(Float32Array.from(value)));
  }

  add(other: this | number): this {
    if (this.node.constant === 0) return coerce(this.kind, other);
    return this.#arithmetic(FloatOp.add, other, 0, (a, b) => a + b);
  }
  sub(other: this | number): this {
    return this.#arithmetic(FloatOp.sub, other, 0, (a, b) => a - b);
  }
  mul(other: this | number): this {
    const factor = coerce(this.kind, other);
    if (this.node.constant === 1 || factor.node.constant === 0) return factor;
    return this.node.constant === 0 ? this : this.#arithmetic(FloatOp.mul, factor, 1, (a, b) => a * b);
  }
  div(other: this | number): this {
    return this.#arithmetic(FloatOp.div, other, 1, (a, b) => a / b);
  }
  /** Where this is NaN, the result is `other`. */
  min(other: this | number): this {
    return coerce(this.kind, other).#arithmetic(FloatOp.min, this, Infinity, Math.min);
  }
  /** Where this is NaN, the result is `other`. */
  max(other: this | number): this {
    return coerce(this.kind, other).#arithmetic(FloatOp.max, this, -Infinity, Math.max);
  }
  clamp(least: this | number, most: this | number): this {
    return this.max(least).min(most);
  }
  neg(): this {
    return this.apply(simd(FloatOp.neg));
  }
  abs(): this {
    return this.apply(simd(FloatOp.abs));
  }
  sqrt(): this {
    return this.apply(simd(FloatOp.sqrt));
  }
  floor(): this {
    return this.apply(simd(FloatOp.floor));
  }
  ceil(): this {
    return this.apply(simd(FloatOp.ceil));
  }
  /** To the nearest whole number; halves go to the even one. */
  round(): this {
    return this.apply(simd(FloatOp.round));
  }
  /** 1 ÷ this. */
  reciprocal(): this {
    return this.kind.of(1).div(this);
  }
  /** 1 − this. */
  oneMinus(): this {
    return this.kind.of(1).sub(this);
  }
  eq(other: this | number): Mask {
    return this.compare(65, other);
  }
  ne(other: this | number): Mask {
    return this.compare(66, other);
  }
  lt(other: this | number): Mask {
    return this.compare(67, other);
  }
  gt(other: this | number): Mask {
    return this.compare(68, other);
  }
  le(other: this | number): Mask {
    return this.compare(69, other);
  }
  ge(other: this | number): Mask {
    return this.compare(70, other);
  }

  /** @internal Towards zero, saturating; NaN gives 0. */
  toInteger(): I32x4 {
    return operation(I32x4, simd(248), this);
  }

  #arithmetic(opcode: number, other: this | number, neutral: number, fold: (a: number, b: number) => number): this {
    const right = coerce(this.kind, other);
    const a = this.node.constant;
    const b = right.node.constant;
    if (b === neutral) return this;
    return a !== undefined && b !== undefined ? this.kind.of(fold(a, b)) : this.apply(simd(opcode), right);
  }
}

/** @internal Two 64-bit floats. */
export class F64x2 extends Lanes {
  static readonly label = 'F64x2';
  static of(value: number): F64x2 {
    return constant(F64x2, vectorConstant(Float64Array.of(value, value)), value);
  }
  static from(first: F64, second?: F64): F64x2 {
    const both = operation(F64x2, simd(20), first);
    return second ? operation(F64x2, simd(34, 1), both, second) : both;
  }
  /** Lanes 0 and 1. */
  static widen(values: I32x4): F64x2 {
    return operation(F64x2, simd(254), values);
  }

  add(other: this | number): this {
    return this.apply(simd(240), other);
  }
  sub(other: this | number): this {
    return this.apply(simd(241), other);
  }
  mul(other: this | number): this {
    return this.apply(simd(242), other);
  }
  div(other: this | number): this {
    return this.apply(simd(243), other);
  }
  min(other: this | number): this {
    return this.apply(simd(246), other);
  }
  max(other: this | number): this {
    return this.apply(simd(247), other);
  }
  floor(): this {
    return this.apply(simd(117));
  }
  lane(index: number): F64 {
    return operation(F64, simd(33, index), this);
  }
  /** Into lanes 0 and 1. */
  narrow(): F32x4 {
    return operation(F32x4, simd(94), this);
  }
  /** Into lanes 0 and 1, towards zero and saturating. */
  toInteger(): I32x4 {
    return operation(I32x4, simd(252), this);
  }
}
