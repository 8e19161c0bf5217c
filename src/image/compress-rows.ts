// One zlib stream from pieces that are deflated side by side, most on Node's thread pool. Each piece ends on a whole byte
// and refers to no other, so they can simply be joined.
import { promisify } from 'node:util';
import { constants, deflateRaw, deflateRawSync } from 'node:zlib';
import { clamp } from '../math/scalar.ts';
import { adler32, EMPTY_CHECKSUM } from './adler32.ts';
import { ColorType, words } from './png-format.ts';
import { crop, scanlineBytes, toScanlines, type Rows } from './scanlines.ts';
import { Address, OUTPUT_BYTES } from './workspace.ts';

/** The last of zlib's levels that take the first match and go on: the next takes twice as long, for no less. */
const LEVEL = 3;
const ZLIB_HEADER = Uint8Array.of(0x78, 0x5e);
const EMPTY_LAST_BLOCK = Uint8Array.of(0x03, 0x00);
const SMALLEST_PIECE_BYTES = 1 << 17;
/** Enough to keep the pool's threads busy. It bounds the memory that a picture of any size needs. */
const PIECES_AT_ONCE = 8;
/** How often the method is chosen anew: once in so many pixels, within bounds for a whole picture. */
const Trials = { pixels: 1 << 19, fewest: 4, most: 16 } as const;
/** Deflate looks this far back in RGBA, so a trial need be no wider. */
const TRIAL_WIDTH = 8192;

/** Our own deflater has only the calling thread. It pays for pictures this large, whose rows shrink this many times. */
const [HUGE_PIXELS, REPETITIVE_RATIO] = [1 << 23, 12];

const deflate = promisify(deflateRaw);

/** zlib after Paeth's filter, zlib on the rows as they are, or our own deflater on those. */
type Method = 'paeth' | 'plain' | 'pixels';

/** Tiles and flat colours repeat, and deflate best as they are. Shading and photographs do better as differences. */
function chooseMethod(piece: Rows, pictureHeight: number): Method {
  if (piece.colorType === ColorType.palette || piece.height < 2) return 'plain';
  const [width, height] = [Math.min(piece.width, TRIAL_WIDTH), 1 + Math.ceil(piece.height / 32)];
  const sample = crop(piece, [(piece.width - width) >> 1, (piece.height - height) >> 1, width, height]);
  const [plain, paeth] = [false, true].map((usePaeth) => {
    const afterFirstRow = toScanlines(sample, usePaeth).subarray(scanlineBytes(sample));
    return deflateRawSync(afterFirstRow, { level: LEVEL }).length;
  });
  if (paeth < plain * 0.95) return 'paeth'; // Unfiltered rows are quicker to write and to read.
  const ratio = ((height - 1) * scanlineBytes(sample)) / plain;
  return piece.width * pictureHeight > HUGE_PIXELS && ratio > REPETITIVE_RATIO ? 'pixels' : 'plain';
}

/** Cuts a band into even pieces, of a size that gives every thread some of a picture with `height` rows. */
function* piecesOf(band: Rows, height: number): Iterable<Rows> {
  const rowBytes = scanlineBytes(band);
  const pieceBytes = clamp((height * rowBytes) / PIECES_AT_ONCE, SMALLEST_PIECE_BYTES, OUTPUT_BYTES);
  const count = Math.ceil(band.height / Math.max(1, Math.floor(pieceBytes / rowBytes)));
  const topOf = (piece: number): number => Math.floor((band.height * piece) / count);
  for (let i = 0; i < count; i++) yield crop(band, [0, topOf(i), band.width, topOf(i + 1) - topOf(i)]);
}

/** The copies' buffers are used again, since fresh memory costs more than the copy into it. */
async function deflateCopy(scanlines: Uint8Array, spareBuffers: Buffer[]): Promise<Buffer> {
  const spare = spareBuffers.pop();
  const buffer = spare && spare.length >= scanlines.length ? spare : Buffer.allocUnsafeSlow(scanlines.length);
  buffer.set(scanlines);
  const options = { level: LEVEL, finishFlush: constants.Z_SYNC_FLUSH, chunkSize: SMALLEST_PIECE_BYTES };
  const deflated = await deflate(buffer.subarray(0, scanlines.length), options);
  spareBuffers.push(buffer);
  return deflated;
}

/** The zlib stream of a picture with `height` rows. A band is done with by the time that the next is asked for. */
export async function* compressRows(
  bands: AsyncIterable<Rows> | Iterable<Rows>,
  height: number,
): AsyncIterable<Uint8Array> {
  const deflating: (Promise<Buffer> | Buffer)[] = [];
  const spareBuffers: Buffer[] = [];
  let checksum = EMPTY_CHECKSUM;
  let method: Method = 'plain';
  let rowsUntilTrial = 0;
  yield ZLIB_HEADER;
  for await (const band of bands) {
    for (const piece of piecesOf(band, height)) {
      if (deflating.length === PIECES_AT_ONCE) {
        // Our own deflater rests while a part is written, so its pieces leave together.
        yield method === 'pixels' ? Buffer.concat(await Promise.all(deflating.splice(0))) : deflating.shift()!;
      }
      if (rowsUntilTrial <= 0) {
        method = chooseMethod(piece, height);
        rowsUntilTrial = height / clamp((piece.width * height) / Trials.pixels, Trials.fewest, Trials.most);
      }
      rowsUntilTrial -= piece.height;
      const ours = method === 'pixels' && (await import('./pixel-deflate/index.ts'));
      const scanlines = toScanlines(piece, method === 'paeth');
      checksum = adler32(checksum, Address.output, scanlines.length);
      deflating.push(ours ? ours.deflatePixels(piece) : deflateCopy(scanlines, spareBuffers));
    }
  }
  yield* deflating;
  yield Buffer.concat([EMPTY_LAST_BLOCK, words(checksum)]);
}
