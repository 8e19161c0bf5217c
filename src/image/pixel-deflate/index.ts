// A deflater for huge pictures of tiles, whose time is otherwise mostly zlib's.
import { CHANNELS } from '../png-format.ts';
import { scanlineBytes, type Rows } from '../scanlines.ts';
import { Address, wordsAt, workspace } from '../workspace.ts';
import { codeLengths, packTokens, reversed, writeCodes } from './codes.ts';
import { MATCH_ROW } from './matching.ts';
import { Symbols, token, writeTokenTables } from './tokens.ts';

const plain = (count: number, bits: number): number => token(Symbols.none, count, bits);

/** A block that is not the last, with codes of its own. Every symbol's length follows, in a code of four bits. */
const BLOCK_START = [
  plain(3, 0b100),
  plain(5, Symbols.firstDistance - 257),
  plain(5, Symbols.none - Symbols.firstDistance - 1),
  plain(4, 15),
  ...Array.from({ length: 19 }, (_, i) => plain(3, i < 3 ? 0 : 4)),
];
const LENGTH_TOKENS = Array.from({ length: 16 }, (_, length) => plain(4, reversed(length, 4)));
/** An empty stored block follows, since that ends on a whole byte. */
const BLOCK_END = [token(Symbols.endOfBlock), plain(3, 0)];
const NO_BYTES_STORED = Uint8Array.of(0, 0, 0xff, 0xff);

let hasTables = false;

/** Deflates RGB or RGBA rows that lie unfiltered at `Address.output`, as zlib does with `Z_SYNC_FLUSH`. */
export function deflatePixels(rows: Rows): Buffer {
  if (!hasTables) writeTokenTables();
  hasTables = true;
  workspace.fill(0, Address.lastSeen, Address.lengthTokens); // The places seen, the counts and the codes.
  const [matchRow, rowBytes] = [MATCH_ROW[CHANNELS[rows.colorType]], scanlineBytes(rows)];
  let end = Address.tokens;
  for (let y = 0, at = Address.output; y < rows.height; y++, at += rowBytes) end = matchRow(at, at + rowBytes, end);
  wordsAt(end, BLOCK_END.length).set(BLOCK_END);

  const [counts, codes] = [Address.symbolCounts, Address.symbolCodes].map((at) => wordsAt(at, Symbols.none));
  const start = Address.tokens - 4 * (BLOCK_START.length + Symbols.none);
  const header = wordsAt(start, BLOCK_START.length + Symbols.none);
  header.set(BLOCK_START);
  counts[Symbols.endOfBlock] = 1;
  for (const [first, last] of [
    [0, Symbols.firstDistance],
    [Symbols.firstDistance, Symbols.none],
  ]) {
    const lengths = codeLengths(counts.subarray(first, last));
    writeCodes(lengths, codes.subarray(first));
    for (let i = 0; i < lengths.length; i++) header[BLOCK_START.length + first + i] = LENGTH_TOKENS[lengths[i]];
  }
  return Buffer.concat([workspace.subarray(start, packTokens(start, end + 4 * BLOCK_END.length)), NO_BYTES_STORED]);
}
