import { InputError } from '../errors.ts';
import { runCodec } from './codecs.ts';
import { cutShort, damaged, type OpenedImage } from './image-checks.ts';
import type { Size } from './pixels.ts';

const Marker = { firstFrame: 0xc0, lastFrame: 0xcf, firstRestart: 0xd0, start: 0xd8, end: 0xd9, scan: 0xda } as const;
/** In the range of the frame headers, but tables. */
const TABLE_MARKERS = [0xc4, 0xc8, 0xcc];
/** Encoders write about ten. Each costs a pass over the picture, however few bytes it has. */
const MOST_SCANS = 256;
/** Each 8×8 block takes a bit at the very least. */
const MOST_PIXELS_PER_BYTE = 8 * 64;

/** Walks the markers to the last, so that a file that is cut short is refused and not filled with grey. */
function measure(bytes: Buffer, file: string): Size {
  let frame: Buffer | undefined;
  let scans = 0;
  for (let at = bytes.indexOf(0xff); ; at = bytes.indexOf(0xff, at + 1)) {
    if (at < 0 || at + 2 > bytes.length) throw cutShort(file, 'JPEG');
    const marker = bytes[at + 1];
    if (marker === Marker.end) break;
    const hasNoBody = marker <= 1 || marker === 0xff || (marker >= Marker.firstRestart && marker <= Marker.start);
    if (hasNoBody) continue;
    if (at + 4 > bytes.length) throw cutShort(file, 'JPEG');
    const end = at + 2 + bytes.readUInt16BE(at + 2);
    if (marker >= Marker.firstFrame && marker <= Marker.lastFrame && !TABLE_MARKERS.includes(marker)) {
      frame ??= bytes.subarray(at + 4, end);
    }
    if (marker === Marker.scan && ++scans > MOST_SCANS) throw damaged(file, 'JPEG', `it has over ${MOST_SCANS} scans`);
    at = end - 1;
  }
  if (!frame || frame.length < 6) throw damaged(file, 'JPEG', 'it has no frame header');
  if (frame[5] === 4) throw new InputError({ file, problem: 'the JPEG is in CMYK', fix: 'Save it in RGB' });
  return { width: frame.readUInt16BE(3), height: frame.readUInt16BE(1) };
}

export function openJpeg(bytes: Buffer, file: string): OpenedImage {
  const size = measure(bytes, file);
  const decode = async () => {
    if (size.width * size.height > bytes.length * MOST_PIXELS_PER_BYTE) throw cutShort(file, 'JPEG');
    return runCodec({ format: 'JPEG', bytes, file });
  };
  return { ...size, effort: 1, decode };
}
