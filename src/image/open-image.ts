import { InputError } from '../errors.ts';
import type { OpenedImage } from './image-checks.ts';
import { bytesOf } from './pixels.ts';

export interface ImageFile {
  readonly bytes: Uint8Array;
  /** For messages. */
  readonly path: string;
}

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

/** Tells a picture's format by its content, and reads its header. */
export async function openImage({ bytes: view, path: file }: ImageFile): Promise<OpenedImage> {
  const bytes = bytesOf(view);
  const start = bytes.toString('latin1', 0, 256);
  if (start.startsWith('\x89PNG')) return (await import('./png-reader.ts')).openPng(bytes, file);
  if (start.startsWith('\xff\xd8\xff')) return (await import('./jpeg-reader.ts')).openJpeg(bytes, file);
  if (/^RIFF.{4}WEBP/s.test(start)) return (await import('./webp-reader.ts')).openWebp(bytes, file);
  throw unreadable(start, file);
}
