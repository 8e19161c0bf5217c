import { existsSync, readFileSync, rmSync } from 'node:fs';
import { InputError } from '../errors.ts';
import type { Image } from '../image/image.ts';
import { replaceFile } from '../image/replace-file.ts';
import { compareImages, toImage, type Comparison, type Tolerance } from './compare.ts';
import { diffImage } from './diff-image.ts';
import { inspect, picturePath, shownPath } from './paths.ts';

export const PICTURE_ROLES = ['expected', 'actual', 'diff'] as const;
export type PictureRole = (typeof PICTURE_ROLES)[number];

/** Which goldens may be written: none, the missing ones, or all that do not match. */
export type UpdateMode = 'none' | 'new' | 'all';

export interface CheckOptions extends Tolerance {
  readonly update: UpdateMode;
  /** The folder for the pictures of a golden that does not match. */
  readonly output: string;
}

export interface Verdict {
  readonly status: 'passed' | 'changed' | 'missing' | 'added' | 'updated';
  /** With the golden as it was before any update. */
  readonly comparison?: Comparison;
  /** The paths of the pictures that were written for a look. */
  readonly pictures?: Partial<Record<PictureRole, string>>;
}

export interface Golden {
  readonly path: string;
  /** Undefined if there is no such file. */
  readonly stored?: { readonly bytes: Uint8Array; readonly image: Image };
}

/** Reads and decodes a golden afresh. One that is about to be replaced may be damaged, and then counts as missing. */
export async function readGolden(path: string, update: UpdateMode): Promise<Golden> {
  if (!existsSync(path)) return { path };
  const file = shownPath(path);
  const bytes = inspect(file, () => readFileSync(path));
  try {
    return { path, stored: { bytes, image: await toImage(bytes, file) } };
  } catch (error) {
    if (update === 'all' && error instanceof InputError) return { path };
    throw error;
  }
}

/** Writes the pictures that are given, and removes those of an earlier run that are not. */
async function savePictures(
  golden: string,
  output: string,
  pngs: Partial<Record<PictureRole, Uint8Array>>,
): Promise<Verdict['pictures']> {
  const paths: Verdict['pictures'] = {};
  for (const role of PICTURE_ROLES) {
    const path = picturePath(output, golden, role);
    if (pngs[role]) await replaceFile((paths[role] = shownPath(path)), pngs[role]);
    else if (existsSync(path)) rmSync(path, { force: true });
  }
  return paths;
}

/** Compares a picture with its golden, and records it if it does not match and `update` allows. */
export async function checkGolden(actual: Image, { path, stored }: Golden, options: CheckOptions): Promise<Verdict> {
  const comparison = stored && compareImages(stored.image, actual, options);
  if (comparison?.matches) {
    await savePictures(path, options.output, {});
    return { status: 'passed', comparison };
  }
  const { encodePng } = await import('../image/png-writer.ts');
  const [png, diff] = await Promise.all([
    encodePng(actual),
    stored && encodePng(diffImage(stored.image, actual, options)),
  ]);
  const pictures = await savePictures(path, options.output, { expected: stored?.bytes, actual: png, diff });
  if (options.update === 'all' || (options.update === 'new' && !stored)) {
    await replaceFile(shownPath(path), png);
    return { status: stored ? 'updated' : 'added', comparison, pictures };
  }
  return { status: stored ? 'changed' : 'missing', comparison, pictures };
}
