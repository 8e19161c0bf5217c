import { simd } from './binary.ts';
import { Bits, vectorConstant, type Mask } from './lanes.ts';
import { I32, I64 } from './scalar.ts';
import { coerce, constant, operation } from './value.ts';

abstract class IntegerLanes extends Bits {
  protected shift(opcode: number, bits: I32 | number): this {
    return bits === 0 ? this : operation(this.kind, simd(opcode), this, coerce(I32, bits));
  }
}

export class I32x4 extends IntegerLanes {
  static readonly label = 'I32x4';
  static of(value: number): I32x4 {
    return constant(I32x4, vectorConstant(new Int32Array(4).fill(value)), value | 0);
  }
  static from(values: readonly number[]): I32x4 {
    return operation(I32x4, vectorConstant(Int32Array.from(values)));
  }
  static fromBytes(bytes: readonly number[]): I32x4 {
    return operation(I32x4, vectorConstant(Uint8Array.from(bytes)));
  }
  static splat(value: I32): I32x4 {
    return operation(I32x4, simd(17), value);
  }

  add(other: this | number): this {
    return this.apply(simd(174), other);
  }
  sub(other: this | number): this {
    return this.apply(simd(177), other);
  }
  mul(other: this | number): this {
    return this.apply(simd(181), other);
  }
  abs(): this {
    return this.apply(simd(160));
  }
  neg(): this {
    return this.apply(simd(161));
  }
  min(other: this | number): this {
    return this.apply(simd(182), other);
  }
  max(other: this | number): this {
    return this.apply(simd(184), other);
  }
  clamp(least: this | number, most: this | number): this {
    return this.max(least).min(most);
  }
  shl(bits: I32 | number): this {
    return this.shift(171, bits);
  }
  shr(bits: I32 | number): this {
    return this.shift(172, bits);
  }
  shrUnsigned(bits: I32 | number): this {
    return this.shift(173, bits);
  }
  eq(other: this | number): Mask {
    return this.compare(55, other);
  }
  ne(other: this | number): Mask {
    return this.compare(56, other);
  }
  lt(other: this | number): Mask {
    return this.compare(57, other);
  }
  gt(other: this | number): Mask {
    return this.compare(59, other);
  }
  le(other: this | number): Mask {
    return this.compare(61, other);
  }
  ge(other: this | number): Mask {
    return this.compare(63, other);
  }
  lane(index: number): I32 {
    return operation(I32, simd(27, index), this);
  }
  withLane(index: number, value: I32): this {
    return operation(this.kind, simd(28, index), this, value);
  }

  /** a·b − c·d, exactly: the high and the low 32 bits. */
  static crossProduct(a: I32x4, b: I32x4, c: I32x4, d: I32x4): { high: I32x4; low: I32x4 } {
    const [front, back] = [220, 221].map((multiply) =>
      operation(I32x4, simd(multiply), a, b).apply(simd(209), operation(I32x4, simd(multiply), c, d)),
    );
    return { high: front.shuffle(back, [1, 3, 5, 7]), low: front.shuffle(back, [0, 2, 4, 6]) };
  }

  /** All four lanes, in two moves out of the vector unit. */
  lanes(): I32[] {
    return [0, 1].map((half) => operation(I64, simd(29, half), this)).flatMap((pair) => [pair.low, pair.high]);
  }
}

export class I16x8 extends IntegerLanes {
  static readonly label = 'I16x8';
  static of(value: number): I16x8 {
    return constant(I16x8, vectorConstant(new Int16Array(8).fill(value)), value);
  }
  static from(values: readonly number[]): I16x8 {
    return operation(I16x8, vectorConstant(Int16Array.from(values)));
  }
  /** Eight 32-bit lanes, saturated. */
  static narrow(low: I32x4, high: I32x4): I16x8 {
    return operation(I16x8, simd(133), low, high);
  }

  add(other: this | number): this {
    return this.apply(simd(142), other);
  }
  sub(other: this | number): this {
    return this.apply(simd(145), other);
  }
  mul(other: this | number): this {
    return this.apply(simd(149), other);
  }
  /** this · fraction ÷ 32768, rounded. */
  mulFraction(fraction: this | number): this {
    return this.apply(simd(130), fraction);
  }
  abs(): this {
    return this.apply(simd(128));
  }
  min(other: this | number): this {
    return this.apply(simd(150), other);
  }
  max(other: this | number): this {
    return this.apply(simd(152), other);
  }
  shl(bits: number): this {
    return this.shift(139, bits);
  }
  shr(bits: number): this {
    return this.shift(140, bits);
  }
  shrUnsigned(bits: number): this {
    return this.shift(141, bits);
  }
  le(other: this | number): Mask {
    return this.compare(51, other);
  }
  /** Each lane's low byte, with that of `other` as its high byte. */
  interleaveLowBytes(other: this): this {
    return this.apply(simd(13, ...Array.from({ length: 16 }, (_, byte) => (byte & 14) + 16 * (byte & 1))), other);
  }
  /** The sums of neighbouring products. */
  dot(other: this | number): I32x4 {
    return operation(I32x4, simd(186), this, coerce(this.kind, other));
  }
  /** The sums of neighbouring lanes, as unsigned numbers. */
  addPairs(): I32x4 {
    return operation(I32x4, simd(127), this);
  }
  /** Lanes 0 to 3, as unsigned numbers. */
  widenLow(): I32x4 {
    return operation(I32x4, simd(169), this);
  }
}

export class U8x16 extends IntegerLanes {
  static readonly label = 'U8x16';
  static of(value: number): U8x16 {
    return constant(U8x16, vectorConstant(new Uint8Array(16).fill(value)), value);
  }
  /** Sixteen 16-bit lanes, saturated. */
  static narrow(low: I16x8, high: I16x8): U8x16 {
    return operation(U8x16, simd(102), low, high);
  }

  add(other: this | number): this {
    return this.apply(simd(110), other);
  }
  addSaturating(other: this | number): this {
    return this.apply(simd(112), other);
  }
  sub(other: this | number): this {
    return this.apply(simd(113), other);
  }
  min(other: this | number): this {
    return this.apply(simd(119), other);
  }
  max(other: this | number): this {
    return this.apply(simd(121), other);
  }
  /** The magnitudes of the lanes, taken as signed. */
  abs(): this {
    return this.apply(simd(96));
  }
  /** The mean, rounded up. */
  average(other: this | number): this {
    return this.apply(simd(123), other);
  }
  eq(other: this | number): Mask {
    return this.compare(35, other);
  }
  le(other: this | number): Mask {
    return this.compare(42, other);
  }
  addPairs(): I16x8 {
    return operation(I16x8, simd(125), this);
  }
  widenLow(): I16x8 {
    return operation(I16x8, simd(137), this);
  }
  widenHigh(): I16x8 {
    return operation(I16x8, simd(138), this);
  }
}
