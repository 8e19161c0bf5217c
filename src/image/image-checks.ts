import { InputError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { Image } from './image.ts';
import type { Size } from './pixels.ts';

/** A picture whose header has been read, but for whose pixels nothing has been allocated yet. */
export interface OpenedImage extends Size {
  /** How long a pixel keeps the decoding thread busy, where a JPEG's takes 1. */
  readonly effort: number;
  decode(): Promise<Image>;
}

/** The most that a decoder may be asked for. */
export interface SizeLimit {
  readonly side: number;
  readonly pixels: number;
}

export const TEXTURE_LIMIT: SizeLimit = { side: LIMITS.textureSide, pixels: LIMITS.texturePixels };
export const FRAME_LIMIT: SizeLimit = { side: LIMITS.pictureSide, pixels: LIMITS.framePixels };

/** The error for a file that is of a known format, but breaks its rules. */
export function damaged(file: string, format: string, cause: string): InputError {
  return new InputError({ file, problem: `the ${format} is damaged: ${cause}`, fix: 'Save or copy it again' });
}

export const cutShort = (file: string, format: string): InputError => damaged(file, format, 'it is cut short');

/** Checks the size that a header claims, before anything is allocated for it. */
export function checkClaimedSize(file: string, { width, height }: Size, limit: SizeLimit): void {
  const size = `the picture is ${width}×${height}`;
  if (width === 0 || height === 0) throw new InputError({ file, problem: `${size}, so it has no pixels` });
  if (Math.max(width, height) <= limit.side && width * height <= limit.pixels) return;
  const [side, pixels] = [limit.side, limit.pixels].map((count) => count.toLocaleString('en'));
  throw new InputError({
    file,
    problem: `${size}, past the limit of ${side} pixels a side and ${pixels} in all`,
    fix: 'Scale it down or split it',
  });
}
