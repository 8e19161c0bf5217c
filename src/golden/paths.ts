// Where goldens and the pictures of a failure go.
import { basename, dirname, join, parse, relative, resolve, sep } from 'node:path';
import { InputError } from '../errors.ts';

export const GOLDEN_FOLDER = '__goldens__';
export const DEFAULT_OUTPUT = 'golden-results';
export const SCENE_SUFFIX = /\.scene\.(json|ts|js)$/i;

/** The file's name without `.scene.json` or the like, or else without its extension. */
const stemOf = (file: string): string =>
  SCENE_SUFFIX.test(file) ? basename(file).replace(SCENE_SUFFIX, '') : parse(file).name;

/** Equal for two paths that are one file on a disk that ignores case and Unicode form, as macOS's does. */
export const pathKey = (path: string): string => resolve(path).normalize().toLowerCase();

/** From the working folder, and with forward slashes on every system. */
export const shownPath = (path: string): string => relative('.', path).split(sep).join('/') || '.';

/** Returns a name that every system takes as one part of a file's name. */
export function checkGoldenName(place: string, name: string): string {
  if (typeof name === 'string' && /^[^\p{Cc}<>:"/\\|?*]+$/u.test(name)) return name;
  throw new InputError({
    place,
    problem: `${JSON.stringify(name)} cannot be a part of a file's name`,
    fix: 'Give a name with none of < > : " / \\ | ? *',
  });
}

export function goldenPath(scene: string, variant?: string): string {
  return join(dirname(scene), GOLDEN_FOLDER, `${stemOf(scene)}${variant === undefined ? '' : `.${variant}`}.png`);
}

/** Where the pictures of a failure go: below `output`, as the golden is below the working folder. */
export function picturePath(output: string, golden: string, role: string): string {
  const parts = shownPath(golden).split('/');
  const inside = parts.filter((part) => part !== GOLDEN_FOLDER).map((part) => part.replace(/^\.\.$|:/, '__'));
  return join(output, ...inside).replace(/png$/, `${role}.png`);
}

const CAUSES: Record<string, string> = { ENOENT: 'there is no such file or folder', EISDIR: 'it is a folder' };

/** A file system call whose failure is the fault of `path`. */
export function inspect<T>(path: string, look: (path: string) => T): T {
  try {
    return look(path);
  } catch (cause) {
    const { code = '' } = cause as NodeJS.ErrnoException;
    throw new InputError({ file: path, problem: CAUSES[code] ?? `it cannot be read (${code})` }, { cause });
  }
}
