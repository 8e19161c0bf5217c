import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { InputError } from '../errors.ts';
import { LIMITS } from '../limits.ts';

/** Where a load's files come from. An InputError that it throws has only the problem, as a predicate of the file. */
export interface FileSource {
  /** Undefined if there is no such file. */
  read(path: string): Uint8Array | undefined;
  /** The names in a folder, sorted; none if it cannot be listed. */
  list(folder: string): string[];
  /** What to tell a user about a file that is not there. */
  adviseOnMissing(path: string): string;
}

const JSON_OR_XML = /\.(?:json|xml|gltf|world|t[ms]?[xj])$/i;

const isWithin = (folder: string, path: string): boolean => {
  const route = relative(folder, path);
  return route.split(sep)[0] !== '..' && !isAbsolute(route);
};

/** The path with its symbolic links followed, as far as it exists. */
export function realLocation(path: string): string {
  const absolute = resolve(path);
  try {
    return realpathSync.native(absolute);
  } catch {
    return dirname(absolute) === absolute ? absolute : join(realLocation(dirname(absolute)), basename(absolute));
  }
}

/** The regular files of the disk, or only those under `root`. `onFile` hears of each that is asked for. */
export function diskFiles(root?: string, onFile?: (path: string) => void): FileSource {
  if (root !== undefined && !statSync(root, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError({ place: 'root', problem: `"${root}" is not a folder` });
  }
  const realRoot = root === undefined ? undefined : realLocation(root);
  const confined = (path: string): string => {
    if (realRoot === undefined) return path;
    const real = realLocation(path);
    if (isWithin(realRoot, real)) return real;
    throw new InputError({ problem: 'is outside the root folder', fix: 'Move it there, or widen the root' });
  };
  return {
    // Reading in one call takes a third of the time that the thread pool does, and parsing holds the thread anyway.
    read(path) {
      const allowed = confined(path);
      onFile?.(resolve(path));
      try {
        const stats = statSync(allowed);
        if (!stats.isFile())
          throw new InputError({ problem: stats.isDirectory() ? 'is a folder' : 'is not a regular file' });
        const limit = JSON_OR_XML.test(path) ? LIMITS.textBytes : LIMITS.fileBytes;
        if (stats.size <= limit) return readFileSync(allowed);
        throw new InputError({ problem: `has ${stats.size} bytes, which is more than the limit of ${limit}` });
      } catch (error) {
        if (error instanceof InputError) throw error;
        const { code } = error as NodeJS.ErrnoException;
        if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
        throw new InputError({ problem: `cannot be read (${code})` }, { cause: error });
      }
    },
    list(folder) {
      try {
        return readdirSync(confined(folder)).sort();
      } catch {
        return [];
      }
    },
    adviseOnMissing: (path) => `It was looked for at ${path}`,
  };
}

/** Files that the caller holds, by path. */
export function memoryFiles(files: Readonly<Record<string, Uint8Array>>): FileSource {
  const byPath = new Map(Object.entries(files).map(([path, bytes]) => [resolve(path), bytes]));
  return {
    read: (path) => byPath.get(resolve(path)),
    list(folder) {
      const inside = byPath.keys().filter((path) => isWithin(resolve(folder), path));
      return [...new Set(inside.map((path) => relative(folder, path).split(sep)[0]))].sort();
    },
    adviseOnMissing: (path) => `This load reads nothing from the disk: give "${path}" in the option "files"`,
  };
}
