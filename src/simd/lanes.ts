import { bytesOf, simd } from './binary.ts';
import { WasmType } from './graph.ts';
import { I32 } from './scalar.ts';
import { coerce, constant, operation, Value, type ValueClass } from './value.ts';

export const LANES = [0, 1, 2, 3] as const;

export const vectorConstant = (values: ArrayBufferView): readonly number[] => simd(12).concat(bytesOf(values));

/** The bytes that make up each of `lanes`, which are `size` bytes wide. */
export const laneBytes = (lanes: readonly number[], size: number): number[] =>
  lanes.flatMap((lane) => Array.from({ length: size }, (_, byte) => lane * size + byte));

/** 128 bits, seen as several lanes. */
export abstract class Lanes extends Value {
  /** @internal */
  static readonly type = WasmType.v128;

  /** @internal The same bits, as another kind. */
  as<T extends Lanes>(kind: ValueClass<T>): T {
    return new kind(this.node);
  }

  /**
   * @internal Four 32-bit lanes from this value's (0 to 3) and another's (4 to 7). Keep to interleaving, taking
   * evens or odds, and joining halves, which are one instruction on every CPU.
   */
  shuffle(other: this, lanes: readonly number[]): this {
    return this.apply(simd(13, ...laneBytes(lanes, 4)), other);
  }

  /** @internal Rearranges the 16 bytes. An index of 128 gives zero. */
  swizzle(bytes: readonly number[]): this {
    // As a swizzle the pattern is a value that stays in a register, where V8 would rebuild a shuffle's each time.
    return this.swizzleBy(operation(this.kind, vectorConstant(Uint8Array.from(bytes))));
  }

  /** @internal */
  swizzleBy(bytes: Lanes): this {
    return this.apply(simd(14), bytes.as(this.kind));
  }

  /** @internal One 32-bit lane in all four. */
  broadcast(lane: number): this {
    return this.shuffle(this, [lane, lane, lane, lane]);
  }

  /** @internal */
  protected compare(opcode: number, other: this | number): Mask {
    return operation(Mask, simd(opcode), this, coerce(this.kind, other));
  }
}

/** Lanes with bitwise operations. */
export abstract class Bits extends Lanes {
  not(): this {
    return this.apply(simd(77));
  }
  and(other: this | number): this {
    return this.apply(simd(78), other);
  }
  andNot(other: this | number): this {
    return this.apply(simd(79), other);
  }
  or(other: this | number): this {
    return this.apply(simd(80), other);
  }
  xor(other: this | number): this {
    return this.apply(simd(81), other);
  }
  /** @internal Whether any bit is set. */
  any(): I32 {
    return operation(I32, simd(83), this);
  }
}

/** True or false for each of four lanes: the result of a comparison. */
export class Mask extends Bits {
  /** @internal */
  static readonly label = 'Mask';
  /** @internal */
  static of(truth: number): Mask {
    return constant(Mask, vectorConstant(new Int32Array(4).fill(truth ? -1 : 0)), truth ? -1 : 0);
  }

  /** @internal */
  all(): I32 {
    return operation(I32, simd(163), this);
  }
  /** @internal Lane n as bit n. */
  bits(): I32 {
    return operation(I32, simd(164), this);
  }

  /** @internal `yes` in the true lanes, and `no` in the others. */
  pick<T extends Lanes>(yes: T, no: T | number): T {
    return operation(yes.kind, simd(82), yes, coerce(yes.kind, no), this);
  }
}

/** Turns four rows of four 32-bit lanes into four columns. */
export function transpose<T extends Lanes>([a, b, c, d]: readonly T[]): [T, T, T, T] {
  const [low, high] = [
    [0, 4, 1, 5],
    [2, 6, 3, 7],
  ];
  const [acLow, acHigh, bdLow, bdHigh] = [a.shuffle(c, low), a.shuffle(c, high), b.shuffle(d, low), b.shuffle(d, high)];
  return [
    acLow.shuffle(bdLow, low),
    acLow.shuffle(bdLow, high),
    acHigh.shuffle(bdHigh, low),
    acHigh.shuffle(bdHigh, high),
  ];
}
