import { allInOrder } from '../all-in-order.ts';
import { InputError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { checkClaimedSize, TEXTURE_LIMIT, type OpenedImage } from './image-checks.ts';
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

async function open(bytes: Buffer, file: string): Promise<OpenedImage> {
  const start = bytes.toString('latin1', 0, 256);
  if (start.startsWith('\x89PNG')) return (await import('./png-reader.ts')).openPng(bytes, file);
  if (start.startsWith('\xff\xd8\xff')) return (await import('./jpeg-reader.ts')).openJpeg(bytes, file);
  if (/^RIFF.{4}WEBP/s.test(start)) return (await import('./webp-reader.ts')).openWebp(bytes, file);
  throw unreadable(start, file);
}

/**
 * Reads a PNG, JPEG or WebP, known by its content; `file` is for messages. The pixels are as they are stored: colour
 * profiles, gamma and EXIF orientation are ignored.
 */
export async function decodeImage(bytes: Uint8Array, file = 'picture', limit = TEXTURE_LIMIT): Promise<Image> {
  const opened = await open(bytesOf(bytes), file);
  checkClaimedSize(file, opened, limit);
  return opened.decode();
}

/** Decodes pictures side by side, once their headers show that they fit the limits together. */
export async function decodeImages(files: readonly { bytes: Uint8Array; path: string }[]): Promise<Image[]> {
  const pictures: OpenedImage[] = [];
  let pixels = 0;
  for (const { bytes, path } of files) {
    const opened = await open(bytesOf(bytes), path);
    checkClaimedSize(path, opened, TEXTURE_LIMIT);
    pixels += opened.width * opened.height;
    if (pixels > LIMITS.modelTexturePixels) {
      const limit = LIMITS.modelTexturePixels.toLocaleString('en');
      const problem = `with it, the pictures pass the limit of ${limit} pixels together`;
      throw new InputError({ file: path, problem, fix: 'Use fewer or smaller textures' });
    }
    pictures.push(opened);
  }
  return allInOrder(pictures.map((picture) => picture.decode()));
}
