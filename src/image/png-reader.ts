import { availableParallelism } from 'node:os';
import { constants, createInflateRaw } from 'node:zlib';
import { addAlpha } from './alpha-kernels.ts';
import { UNDO_FILTER } from './filter-kernels.ts';
import { cutShort, damaged, type OpenedImage } from './image-checks.ts';
import type { Image } from './image.ts';
import { CHANNELS, ColorType, Filter } from './png-format.ts';
import { parsePng, type PngParts } from './png-parser.ts';
import { rowReader } from './png-samples.ts';
import { Address, clearRowAbove, rowAddress, workspace } from './workspace.ts';

/** The pixels from (left, top) in steps of (stepX, stepY), which are stored as a picture of their own. */
type Lattice = readonly [left: number, top: number, stepX: number, stepY: number];

interface Pass {
  readonly lattice: Lattice;
  readonly columns: number;
  readonly rows: number;
  /** Without the filter type that comes first. */
  readonly rowBytes: number;
}

const WHOLE: Lattice[] = [[0, 0, 1, 1]];
const ADAM7: Lattice[] = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];
const ZLIB_HEADER_BYTES = 2;
/** Deflate's longest match, 258 bytes, takes at least two bits. */
const BEST_COMPRESSION = 1032;

const pixelBits = ({ colorType, depth }: PngParts): number => CHANNELS[colorType] * depth;

function passesOf(png: PngParts): Pass[] {
  return (png.interlaced ? ADAM7 : WHOLE).flatMap((lattice) => {
    const [left, top, stepX, stepY] = lattice;
    const [columns, rows] = [Math.ceil((png.width - left) / stepX), Math.ceil((png.height - top) / stepY)];
    return columns > 0 && rows > 0
      ? { lattice, columns, rows, rowBytes: Math.ceil((columns * pixelBits(png)) / 8) }
      : [];
  });
}

/**
 * The first `length` bytes, inflated on another thread; what follows them is ignored, so a bomb is harmless.
 * The chunks' checksums have already done the job of the stream's own.
 */
function inflate(compressed: Buffer, length: number, file: string): Promise<Buffer> {
  if (length > compressed.length * BEST_COMPRESSION) throw cutShort(file, 'PNG');
  const inflater = createInflateRaw({ chunkSize: Math.max(length, constants.Z_MIN_CHUNK) });
  return new Promise<Buffer>((resolve, reject) => {
    const short = (): void => reject(damaged(file, 'PNG', 'it has fewer pixels than its header says'));
    inflater.once('data', (bytes: Buffer) => {
      inflater.destroy();
      if (bytes.length < length) short();
      else resolve(bytes);
    });
    inflater
      .on('end', short)
      .on('error', (error) => reject(damaged(file, 'PNG', `its data has an error (${error.message})`)));
    inflater.end(compressed.subarray(ZLIB_HEADER_BYTES));
  });
}

/** Gives the RGBA pixels of an unfiltered row, as a view of the workspace. */
function converter(png: PngParts, { columns, rowBytes }: Pass, file: string): (address: number) => Uint32Array {
  const pixelsAt = (address: number): Uint32Array => new Uint32Array(workspace.buffer, address, columns);
  if (png.depth === 8 && png.colorType === ColorType.rgba) return pixelsAt;
  const isPlainRgb = png.depth === 8 && png.colorType === ColorType.rgb && !png.transparency;
  const [output, readRow] = [pixelsAt(Address.output), rowReader(png, file)];
  return (address) => {
    if (isPlainRgb) addAlpha(address, Address.output, columns);
    else readRow(workspace.subarray(address, address + rowBytes), output);
    return output;
  };
}

function readPass(png: PngParts, pass: Pass, filtered: Uint8Array, pixels: Uint32Array, file: string): void {
  const { lattice, columns, rows, rowBytes } = pass;
  const [left, top, stepX, stepY] = lattice;
  const pixelBytes = Math.ceil(pixelBits(png) / 8);
  const convert = converter(png, pass, file);
  clearRowAbove(rowBytes);
  for (let y = 0, at = 0; y < rows; y++, at += 1 + rowBytes) {
    const undo = UNDO_FILTER[filtered[at]];
    if (!undo && filtered[at] !== Filter.none) throw damaged(file, 'PNG', `there is no filter type ${filtered[at]}`);
    workspace.set(filtered.subarray(at + 1, at + 1 + rowBytes), undo ? Address.input : rowAddress(y));
    undo?.(Address.input, rowAddress(y - 1), rowAddress(y), rowBytes, pixelBytes);
    const row = convert(rowAddress(y));
    const start = (top + y * stepY) * png.width + left;
    if (stepX === 1) pixels.set(row, start);
    else for (let x = 0; x < columns; x++) pixels[start + x * stepX] = row[x];
  }
}

async function decode(png: PngParts, file: string): Promise<Image> {
  const passes = passesOf(png);
  const lengthOf = ({ rows, rowBytes }: Pass): number => rows * (1 + rowBytes);
  const length = passes.reduce((sum, pass) => sum + lengthOf(pass), 0);
  let filtered = await inflate(png.compressed, length, file);
  const pixels = new Uint32Array(png.width * png.height);
  for (const pass of passes) {
    readPass(png, pass, filtered, pixels, file);
    filtered = filtered.subarray(lengthOf(pass));
  }
  return { width: png.width, height: png.height, pixels };
}

/** Inflating is on another thread already, so where SIMD does the rest, two cores are busy without workers. */
function effortOf(png: PngParts): number {
  if (png.depth !== 8 || CHANNELS[png.colorType] < 3) return 0.5;
  return availableParallelism() > 2 ? 0.25 : 0;
}

export function openPng(bytes: Buffer, file: string): OpenedImage {
  const png = parsePng(bytes, file);
  return { width: png.width, height: png.height, effort: effortOf(png), decode: () => decode(png, file) };
}
