import { crc32 } from 'node:zlib';
import { InputError } from '../errors.ts';
import { cutShort, damaged } from './image-checks.ts';
import type { Size } from './pixels.ts';
import { ColorType, SIGNATURE } from './png-format.ts';

/** The chunks of a PNG that decide its pixels. Gamma, colour profiles and later frames of an APNG do not. */
export interface PngParts extends Size {
  /** Bits in a sample. */
  readonly depth: number;
  readonly colorType: ColorType;
  readonly interlaced: boolean;
  readonly palette: Buffer | undefined;
  /** The palette's alphas, or else the one colour that is transparent. */
  readonly transparency: Buffer | undefined;
  /** A zlib stream of filtered rows. */
  readonly compressed: Buffer;
}

const DEPTHS: Partial<Record<number, number[]>> = {
  [ColorType.grey]: [1, 2, 4, 8, 16],
  [ColorType.rgb]: [8, 16],
  [ColorType.palette]: [1, 2, 4, 8],
  [ColorType.greyAlpha]: [8, 16],
  [ColorType.rgba]: [8, 16],
};

/** The contents of the chunks that matter, by type. A fault in another chunk, or after the last, harms no pixel. */
function readChunks(bytes: Buffer, file: string): Map<string, Buffer[]> {
  const chunks = new Map<string, Buffer[]>(['IHDR', 'PLTE', 'tRNS', 'IDAT'].map((type) => [type, []]));
  for (let at = SIGNATURE.length; ;) {
    if (at + 8 > bytes.length) throw cutShort(file, 'PNG');
    const type = bytes.toString('latin1', at + 4, at + 8);
    if (type === 'IEND') return chunks;
    if (type === 'CgBI') {
      throw new InputError({
        file,
        problem: "it is Apple's own variant of PNG",
        fix: 'Use the file from before Xcode',
      });
    }
    const end = at + 8 + bytes.readUInt32BE(at);
    if (end + 4 > bytes.length) throw cutShort(file, 'PNG');
    const wanted = chunks.get(type);
    if (wanted && crc32(bytes.subarray(at + 4, end)) !== bytes.readUInt32BE(end)) {
      throw damaged(file, 'PNG', `its ${type} chunk at byte ${at} fails its checksum`);
    }
    if (end > at + 8) wanted?.push(bytes.subarray(at + 8, end));
    at = end + 4;
  }
}

export function parsePng(bytes: Buffer, file: string): PngParts {
  if (!SIGNATURE.equals(bytes.subarray(0, SIGNATURE.length))) {
    if (bytes.length < SIGNATURE.length) throw cutShort(file, 'PNG');
    throw damaged(file, 'PNG', 'its line ends were converted, as if it were text');
  }
  const chunks = readChunks(bytes, file);
  const [header, palette, transparency] = ['IHDR', 'PLTE', 'tRNS'].map((type) => chunks.get(type)!.at(0));
  if (header?.length !== 13) throw damaged(file, 'PNG', 'it has no header');
  const [depth, colorType, compression, filtering, interlacing] = header.subarray(8);
  if (!DEPTHS[colorType]?.includes(depth)) {
    throw damaged(file, 'PNG', `there is no colour type ${colorType} with ${depth} bits a sample`);
  }
  if (compression !== 0 || filtering !== 0 || interlacing > 1) {
    throw damaged(file, 'PNG', 'its header names an unknown method of compression, filtering or interlacing');
  }
  if (colorType === ColorType.palette && !palette) throw damaged(file, 'PNG', 'its palette is missing');
  return {
    width: header.readUInt32BE(0),
    height: header.readUInt32BE(4),
    depth,
    colorType: colorType as ColorType,
    interlaced: interlacing === 1,
    palette,
    transparency,
    compressed: Buffer.concat(chunks.get('IDAT')!),
  };
}
