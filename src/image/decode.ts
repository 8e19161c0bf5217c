import { InputError } from '../errors.ts';
import { TEXTURE_LIMIT, type SizeLimit } from './image-checks.ts';
import type { Image } from './image.ts';
import { bytesOf } from './pixels.ts';

/** How files begin that get mistaken for a picture that can be read. */
const OTHER_FORMATS: Record<string, RegExp> = {
  'a GIF': /^GIF8[79]a/,
  'a BMP': /^BM.{4}\0{4}/s,
  'a TIFF': /^(II\*\0|MM\0\*)/,
  'a DDS texture': /^DDS /,
  'a KTX texture': /^«KTX /,
  'a Photoshop document': /^8BPS/,
  'an AVIF or HEIF picture': /^.{4}ftyp/s,
  'an SVG drawing': /<svg\b/,
};

function unreadable(start: string, file: string): InputError {
  if (start === '') return new InputError({ file, problem: 'the file is empty' });
  if (start.startsWith('version https://git-lfs')) {
    return new InputError({ file, problem: 'it is a Git LFS pointer, not the picture', fix: 'Run "git lfs pull"' });
  }
  const format = Object.keys(OTHER_FORMATS).find((name) => OTHER_FORMATS[name].test(start));
  const problem = `it is ${format ? `${format}, ` : ''}not a PNG, JPEG or WebP picture`;
  return new InputError({ file, problem, fix: 'Save it as a PNG' });
}

/**
 * Reads a PNG, JPEG or WebP, known by its content; `file` is for messages. The pixels are as they are stored: colour
 * profiles, gamma and EXIF orientation are ignored, as they are by Tiled and in glTF.
 */
export async function decodeImage(
  bytes: Uint8Array,
  file = 'picture',
  limit: SizeLimit = TEXTURE_LIMIT,
): Promise<Image> {
  const buffer = bytesOf(bytes);
  const start = buffer.toString('latin1', 0, 256);
  if (start.startsWith('\x89PNG')) return (await import('./png-reader.ts')).decodePng(buffer, file, limit);
  if (start.startsWith('\xff\xd8\xff')) return (await import('./jpeg-reader.ts')).decodeJpeg(buffer, file, limit);
  if (/^RIFF.{4}WEBP/s.test(start)) return (await import('./webp-reader.ts')).decodeWebp(buffer, file, limit);
  throw unreadable(start, file);
}

/** Decodes pictures side by side. If several are bad, the error is always that of the first. */
export async function decodeImages(files: readonly { bytes: Uint8Array; path: string }[]): Promise<Image[]> {
  const images = files.map(({ bytes, path }) => decodeImage(bytes, path));
  await Promise.allSettled(images);
  return Promise.all(images);
}
