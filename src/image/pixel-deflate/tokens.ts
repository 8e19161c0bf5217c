// A deflate block (RFC 1951) before it has its codes: a word for each symbol, with the plain bits that follow it.
import { Address, wordsAt } from '../workspace.ts';

export const WINDOW_BYTES = 32_768;
export const [SHORTEST_MATCH, LONGEST_MATCH] = [3, 258];

/** Deflate's two alphabets in a row: bytes and lengths, then distances. `none` has an empty code. */
export const Symbols = { endOfBlock: 256, firstLength: 257, firstDistance: 286, none: 316, count: 317 } as const;

/** A token holds its symbol, then how many plain bits follow, then those bits. */
export const [COUNT_SHIFT, BITS_SHIFT] = [12, 16];
export const SYMBOL_MASK = (1 << COUNT_SHIFT) - 1;

export const token = (symbol: number, count = 0, bits = 0): number =>
  symbol | (count << COUNT_SHIFT) | (bits << BITS_SHIFT);

/** After the first two groups, each `group` symbols take one more plain bit. */
function fillTable(table: Int32Array, least: number, firstSymbol: number, group: number): Int32Array {
  for (let value = least, i = 0; value < table.length; i++) {
    const count = Math.max(0, Math.floor(i / group) - 1);
    for (let bits = 0; bits < 1 << count; bits++) table[value++] = token(firstSymbol + i, count, bits);
  }
  return table;
}

/** Writes the token of every length and distance to the workspace. */
export function writeTokenTables(): void {
  const lengths = fillTable(wordsAt(Address.lengthTokens, LONGEST_MATCH + 1), SHORTEST_MATCH, Symbols.firstLength, 4);
  lengths[LONGEST_MATCH] = token(Symbols.firstDistance - 1);
  fillTable(wordsAt(Address.distanceTokens, WINDOW_BYTES + 1), 1, Symbols.firstDistance, 2);
}
