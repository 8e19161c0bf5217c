import { InputError } from '../errors.ts';
import { runCodec } from './codecs.ts';
import { cutShort, damaged, type OpenedImage } from './image-checks.ts';
import type { Size } from './pixels.ts';

const HEADER_BYTES = 30;
const FOURTEEN_BITS = 0x3fff;
const ANIMATED = 0x02;

/** The size is in the first chunk, which is lossy, lossless or an extended header (RFC 9649). */
function measure(bytes: Buffer, file: string): Size {
  if (bytes.length < bytes.readUInt32LE(4) + 8) throw cutShort(file, 'WebP');
  const header = Buffer.concat([bytes], HEADER_BYTES);
  switch (header.toString('latin1', 12, 16)) {
    case 'VP8 ':
      return { width: header.readUInt16LE(26) & FOURTEEN_BITS, height: header.readUInt16LE(28) & FOURTEEN_BITS };
    case 'VP8L': {
      const bits = header.readUInt32LE(21);
      return { width: (bits & FOURTEEN_BITS) + 1, height: ((bits >> 14) & FOURTEEN_BITS) + 1 };
    }
    case 'VP8X':
      if (header[20] & ANIMATED) throw new InputError({ file, problem: 'the WebP is animated', fix: 'Save one frame' });
      return { width: header.readUIntLE(24, 3) + 1, height: header.readUIntLE(27, 3) + 1 };
    default:
      throw damaged(file, 'WebP', 'it has no header');
  }
}

export function openWebp(bytes: Buffer, file: string): OpenedImage {
  const size = measure(bytes, file);
  return { ...size, effort: 1, decode: () => runCodec({ format: 'WebP', bytes, file }) };
}
