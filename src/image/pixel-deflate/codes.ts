// Gives a block's symbols their prefix codes, and packs its tokens into bits.
import { forRange, pin, Variable } from '../../simd/control.ts';
import { load, store } from '../../simd/memory.ts';
import { I32 } from '../../simd/scalar.ts';
import { Address, lazyKernel } from '../workspace.ts';
import { BITS_SHIFT, COUNT_SHIFT, SYMBOL_MASK } from './tokens.ts';

/** With a distance's 13 plain bits and 7 that wait for their byte to fill, a code still fits a word. */
const LONGEST_CODE = 11;
const CODE_SPACE = 1 << LONGEST_CODE;

/** Shannon's lengths, with the room that they leave given to the commonest symbols. Deflate allows no room unused. */
export function codeLengths(counts: Int32Array): Uint8Array {
  const lengths = new Uint8Array(counts.length);
  const used: number[] = [];
  let total = 0;
  for (let symbol = 0; symbol < counts.length; symbol++) {
    // Two codes are the fewest that fill the space.
    if (counts[symbol] > 0 || symbol < 2) used.push(symbol);
    total += counts[symbol];
  }
  let room = CODE_SPACE;
  for (const symbol of used) {
    const share = 1 + Math.floor(((CODE_SPACE - used.length) * counts[symbol]) / (total + 1));
    lengths[symbol] = LONGEST_CODE - (31 - Math.clz32(share));
    room -= CODE_SPACE >> lengths[symbol];
  }
  for (let bar = 2 * total + 2; room > 0; bar *= 0.8) {
    for (const symbol of used) {
      const deserves = (counts[symbol] + 1) * (1 << lengths[symbol]) > bar;
      if (deserves && lengths[symbol] > 1 && CODE_SPACE >> lengths[symbol] <= room)
        room -= CODE_SPACE >> lengths[symbol]--;
    }
  }
  return lengths;
}

/** Deflate sends a code from its top bit, and all else from the bottom. */
export function reversed(code: number, length: number): number {
  let result = 0;
  for (let bit = 0; bit < length; bit++) result = (result << 1) | ((code >> bit) & 1);
  return result;
}

/** Writes the canonical code of each symbol, above its length. */
export function writeCodes(lengths: Uint8Array, codes: Int32Array): void {
  for (let length = 1, code = 0; length <= LONGEST_CODE; length++, code <<= 1) {
    for (let symbol = lengths.indexOf(length); symbol >= 0; symbol = lengths.indexOf(length, symbol + 1)) {
      codes[symbol] = (reversed(code++, length) << BITS_SHIFT) | length;
    }
  }
}

/** Replaces the tokens from `start` to `end` with their bits, which are fewer, and returns where those end. */
export const packTokens = lazyKernel((start, end) => {
  const [target, waiting, waitingCount] = [start, I32.of(0), I32.of(0)].map((value) => new Variable(value));
  forRange(start, end, 4, (at) => {
    const token = load.i32(at);
    const code = load.i32(token.and(SYMBOL_MASK).shl(2), Address.symbolCodes);
    const length = code.and(15);
    const added = code.shrUnsigned(BITS_SHIFT).or(token.shrUnsigned(BITS_SHIFT).shl(length));
    const bits = pin(waiting.get().or(added.shl(waitingCount.get())));
    const count = pin(waitingCount.get().add(length.add(token.shrUnsigned(COUNT_SHIFT).and(15))));
    store.i32(target.get(), bits);
    target.update((address) => address.add(count.shrUnsigned(3)));
    waiting.set(bits.shrUnsigned(count.and(~7)));
    waitingCount.set(count.and(7));
  });
  return target.get().add(waitingCount.get().ne(0));
});
