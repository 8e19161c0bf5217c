import { simd, unsigned } from './binary.ts';
import { F32x4 } from './float-lanes.ts';
import { graph, WasmType } from './graph.ts';
import { I32x4 } from './integer-lanes.ts';
import { transpose, type Lanes } from './lanes.ts';
import { F64, I32 } from './scalar.ts';
import { coerce, type Value, type ValueClass } from './value.ts';

/** An instruction's alignment hint (none) and its constant offset in bytes. */
const at = (offset: number): number[] => [0, ...unsigned(offset)];

class Reader {
  readonly #ordered: boolean;

  constructor(ordered: boolean) {
    this.#ordered = ordered;
  }

  u8(address: I32, offset = 0): I32 {
    return this.#load(I32, [0x2d, ...at(offset)], address);
  }
  u16(address: I32, offset = 0): I32 {
    return this.#load(I32, [0x2f, ...at(offset)], address);
  }
  i32(address: I32, offset = 0): I32 {
    return this.#load(I32, [0x28, ...at(offset)], address);
  }
  f64(address: I32, offset = 0): F64 {
    return this.#load(F64, [0x2b, ...at(offset)], address);
  }

  /** 16 bytes. */
  lanes<T extends Lanes>(kind: ValueClass<T>, address: I32, offset = 0): T {
    return this.#load(kind, simd(0, ...at(offset)), address);
  }
  /** 4 bytes, in each of four lanes. */
  splat<T extends Lanes>(kind: ValueClass<T>, address: I32, offset = 0): T {
    return this.#load(kind, simd(9, ...at(offset)), address);
  }
  /** 4 bytes, then zeros. */
  quarter<T extends Lanes>(kind: ValueClass<T>, address: I32, offset = 0): T {
    return this.#load(kind, simd(92, ...at(offset)), address);
  }
  /** 8 bytes, then zeros. */
  half<T extends Lanes>(kind: ValueClass<T>, address: I32, offset = 0): T {
    return this.#load(kind, simd(93, ...at(offset)), address);
  }
  /** One float, in each of four lanes. */
  float(address: I32, offset = 0): F32x4 {
    return this.splat(F32x4, address, offset);
  }

  /** 4 bytes from each of four addresses. */
  gather(addresses: readonly I32[], offset = 0): I32x4 {
    const [first, ...rest] = addresses;
    const insert = (lanes: I32x4, address: I32, i: number): I32x4 =>
      this.#load(I32x4, simd(86, ...at(offset), i + 1), address, lanes);
    return rest.reduce(insert, this.quarter(I32x4, first, offset));
  }
  /** 8 bytes from each of four addresses: their first words, and their second. */
  gatherPairs(addresses: readonly I32[], offset = 0): [I32x4, I32x4] {
    const [front, back] = [0, 2].map((i) =>
      this.#load(I32x4, simd(87, ...at(offset), 1), addresses[i + 1], this.half(I32x4, addresses[i], offset)),
    );
    return [front.shuffle(back, [0, 2, 4, 6]), front.shuffle(back, [1, 3, 5, 7])];
  }
  /** 16 bytes from each of four addresses: their first words, their second, and so on. */
  gatherRows<T extends Lanes>(kind: ValueClass<T>, addresses: readonly I32[], offset = 0): [T, T, T, T] {
    return transpose(addresses.map((address) => this.lanes(kind, address, offset)));
  }

  #load<T extends Value>(kind: ValueClass<T>, code: readonly number[], ...operands: Value[]): T {
    const nodes = operands.map((operand) => operand.node);
    return new kind(this.#ordered ? graph().ordered(kind.type, code, nodes) : graph().pure(kind.type, code, nodes));
  }
}

/** Reads memory that the kernel also writes, in order with its writes. */
export const load = new Reader(true);

/** Reads memory that stays the same while the kernel runs. Such a read may be dropped, or moved out of a loop. */
export const fixed = new Reader(false);

function write(code: readonly number[], address: I32, value: Value): void {
  graph().ordered(WasmType.none, code, [address.node, value.node]);
}

export const store = {
  u8: (address: I32, value: I32 | number, offset = 0): void =>
    write([0x3a, ...at(offset)], address, coerce(I32, value)),
  i32: (address: I32, value: I32 | number, offset = 0): void =>
    write([0x36, ...at(offset)], address, coerce(I32, value)),
  /** 16 bytes. */
  lanes: (address: I32, value: Lanes, offset = 0): void => write(simd(11, ...at(offset)), address, value),
  /** The first 8 bytes, or the second. */
  half: (address: I32, value: Lanes, offset = 0, which = 0): void =>
    write(simd(91, ...at(offset), which), address, value),
  /** One 32-bit lane. */
  lane: (address: I32, value: Lanes, lane: number, offset = 0): void =>
    write(simd(90, ...at(offset), lane), address, value),
};

/** Stores a word and returns the one that it replaced, as one step that no other thread can come between. */
export function exchange(address: I32, value: I32): I32 {
  return new I32(graph().ordered(WasmType.i32, [0xfe, 0x41, 2, 0], [address.node, value.node]));
}

/** Byte offsets of fields that lie one after another, from their sizes in bytes. The whole is a multiple of 16. */
export function recordLayout<Field extends string>(
  sizes: Record<Field, number>,
): Readonly<Record<Field | 'bytes', number>> {
  const offsets: Record<string, number> = {};
  let end = 0;
  for (const [field, size] of Object.entries<number>(sizes)) [offsets[field], end] = [end, end + size];
  return { ...offsets, bytes: (end + 15) & ~15 } as Record<Field | 'bytes', number>;
}
