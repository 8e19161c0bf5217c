import { unzipSync, zstdDecompressSync } from 'node:zlib';
import { quote, type Fields } from './fields.ts';

const LARGEST_GID = 0xffff_ffff;
const [ZERO, NINE, COMMA, SPACE] = [...'09, '].map((character) => character.charCodeAt(0));

/**
 * The `count` gids of a layer or chunk. `holder` has the data, and `format` its encoding. The length is checked
 * before, or while, memory is taken.
 */
export function readGids(holder: Fields, format: Fields, count: number): Uint32Array {
  const data = holder.raw('data') ?? '';
  const gids = Array.isArray(data) ? fromList(data, holder) : fromText(holder.text('data', ''), holder, format, count);
  if (gids.length === count) return gids;
  throw holder.error('data', `there are ${gids.length} cells, but its width and height call for ${count}`);
}

function fromBase64(text: string, holder: Fields): Uint8Array<ArrayBuffer> {
  try {
    return Uint8Array.fromBase64(text);
  } catch {
    throw holder.error('data', 'the data is not base64');
  }
}

function fromList(list: readonly unknown[], holder: Fields): Uint32Array {
  const gids = new Uint32Array(list.length);
  for (let i = 0; i < list.length; i++) {
    const gid = list[i];
    // Some exporters write flipped gids as signed numbers.
    if (typeof gid !== 'number' || (gid >>> 0 !== gid && (gid | 0) !== gid)) throw notAGid(holder, i, gid);
    gids[i] = gid;
  }
  return gids;
}

function fromText(text: string, holder: Fields, format: Fields, count: number): Uint32Array {
  if (format.choice('encoding', ['csv', 'base64']) === 'csv') return fromCsv(text, holder);
  const bytes = decompress(fromBase64(text, holder), holder, format, 4 * count);
  if (bytes.length % 4 !== 0) throw holder.error('data', `${bytes.length} bytes are not a whole number of cells`);
  const aligned = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  return new Uint32Array(aligned.buffer, aligned.byteOffset, aligned.length / 4);
}

function fromCsv(text: string, holder: Fields): Uint32Array {
  const gids = new Uint32Array((text.length + 1) >> 1);
  let count = 0;
  let gid = -1;
  let afterComma = false;
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : SPACE;
    if (code >= ZERO && code <= NINE) {
      gid = gid < 0 ? code - ZERO : 10 * gid + code - ZERO;
      continue;
    }
    if (gid > LARGEST_GID) throw notAGid(holder, count, gid);
    if (code > SPACE && (code !== COMMA || (afterComma && gid < 0))) {
      throw notAGid(holder, count, `${gid < 0 ? '' : gid}${text.slice(at, at + 20).split(/[,\s]/)[0]}`);
    }
    if (gid >= 0) gids[count++] = gid;
    afterComma = code === COMMA || (afterComma && gid < 0);
    gid = -1;
  }
  return gids.slice(0, count);
}

function decompress(bytes: Uint8Array, holder: Fields, format: Fields, size: number): Uint8Array {
  if (!format.has('compression')) return bytes;
  const method = format.choice('compression', ['zlib', 'gzip', 'zstd']);
  try {
    return (method === 'zstd' ? zstdDecompressSync : unzipSync)(bytes, { maxOutputLength: Math.max(1, size) });
  } catch (error) {
    const tooLong = (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE';
    const cause = tooLong ? `holds more than the ${size / 4} cells that its width and height call for` : 'is damaged';
    throw holder.error('data', `the ${method} data ${cause}`);
  }
}

const notAGid = (holder: Fields, index: number, value: unknown) =>
  holder.error('data', `cell ${index + 1} is ${quote(value)}, which is not a tile id`);
