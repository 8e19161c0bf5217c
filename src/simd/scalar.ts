// Single numbers, for addresses, loop counters and conditions.
import { bytesOf, Op, signed } from './binary.ts';
import { WasmType } from './graph.ts';
import { coerce, constant, operation, Value } from './value.ts';

/** A 32-bit integer. As a condition, anything but 0 is true. */
export class I32 extends Value {
  static readonly label = 'I32';
  static readonly type = WasmType.i32;
  static of(value: number): I32 {
    return constant(I32, [0x41, ...signed(value | 0)], value | 0);
  }

  add(other: this | number): this {
    return other === 0 ? this : this.apply([0x6a], other);
  }
  sub(other: this | number): this {
    return this.apply([0x6b], other);
  }
  mul(other: this | number): this {
    return this.apply([0x6c], other);
  }
  /** As unsigned numbers. */
  remainder(divisor: number): this {
    return this.apply([0x70], divisor);
  }
  divUnsigned(other: this | number): this {
    return this.apply([0x6e], other);
  }
  and(other: this | number): this {
    return this.apply([0x71], other);
  }
  or(other: this | number): this {
    return this.apply([0x72], other);
  }
  xor(other: this | number): this {
    return this.apply([0x73], other);
  }
  shl(bits: this | number): this {
    return this.apply([0x74], bits);
  }
  shr(bits: this | number): this {
    return this.apply([0x75], bits);
  }
  shrUnsigned(bits: this | number): this {
    return this.apply([0x76], bits);
  }
  leadingZeros(): this {
    return this.apply([0x67]);
  }
  trailingZeros(): this {
    return this.apply([0x68]);
  }
  isZero(): this {
    return this.apply([0x45]);
  }
  eq(other: this | number): this {
    return this.apply([0x46], other);
  }
  ne(other: this | number): this {
    return this.apply([0x47], other);
  }
  lt(other: this | number): this {
    return this.apply([0x48], other);
  }
  gt(other: this | number): this {
    return this.apply([0x4a], other);
  }
  le(other: this | number): this {
    return this.apply([0x4c], other);
  }
  ge(other: this | number): this {
    return this.apply([0x4e], other);
  }
  /** Less than, as unsigned numbers: the comparison for addresses. */
  below(other: this | number): this {
    return this.apply([0x49], other);
  }
  min(other: this | number): this {
    return this.lt(other).pick(this, other);
  }
  max(other: this | number): this {
    return this.gt(other).pick(this, other);
  }

  /** `this ? yes : no`, without a branch. */
  pick<T extends Value>(yes: T, no: T | number): T {
    return operation(yes.kind, [Op.select], yes, coerce(yes.kind, no), this);
  }
}

export class I64 extends Value {
  static readonly label = 'I64';
  static readonly type = WasmType.i64;
  static of(value: number): I64 {
    return constant(I64, [0x42, ...signed(value | 0)], value | 0);
  }
  static from(value: I32): I64 {
    return operation(I64, [0xac], value);
  }

  add(other: this | number): this {
    return this.apply([0x7c], other);
  }
  sub(other: this | number): this {
    return this.apply([0x7d], other);
  }
  mul(other: this | number): this {
    return this.apply([0x7e], other);
  }
  lt(other: this | number): I32 {
    return operation(I32, [0x53], this, coerce(this.kind, other));
  }
  gt(other: this | number): I32 {
    return operation(I32, [0x55], this, coerce(this.kind, other));
  }
  get low(): I32 {
    return operation(I32, [0xa7], this);
  }
  get high(): I32 {
    return this.apply([0x88], 32).low;
  }
}

export class F64 extends Value {
  static readonly label = 'F64';
  static readonly type = WasmType.f64;
  static of(value: number): F64 {
    return constant(F64, [0x44, ...bytesOf(Float64Array.of(value))], value);
  }
  static from(value: I32 | I64): F64 {
    return operation(F64, [value instanceof I32 ? 0xb7 : 0xb9], value);
  }

  add(other: this | number): this {
    return this.apply([0xa0], other);
  }
  sub(other: this | number): this {
    return this.apply([0xa1], other);
  }
  mul(other: this | number): this {
    return this.apply([0xa2], other);
  }
  div(other: this | number): this {
    return this.apply([0xa3], other);
  }
  abs(): this {
    return this.apply([0x99]);
  }
  sqrt(): this {
    return this.apply([0x9f]);
  }
  lt(other: this | number): I32 {
    return operation(I32, [0x63], this, coerce(this.kind, other));
  }
  /** Towards zero, saturating. */
  toInteger(): I32 {
    return operation(I32, [0xfc, 2], this);
  }
}
