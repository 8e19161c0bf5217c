// From a reference, as people and their tools write it, to a file.
import { basename, dirname, extname, isAbsolute, join } from 'node:path';
import { unescape } from 'node:querystring';
import { InputError, suggest } from '../errors.ts';
import type { AssetKind, SourceFile } from '../formats/assets.ts';
import type { FileSource } from './file-source.ts';

const EXTENSIONS: Readonly<Record<AssetKind, readonly string[]>> = {
  image: ['.png', '.jpg', '.jpeg', '.webp', '.jfif', '.apng'],
  mesh: ['.obj'],
  material: ['.mtl'],
  model: ['.glb', '.gltf', '.obj', '.tmx', '.tmj', '.world', '.json'],
  buffer: ['.bin', '.glbin', '.glbuf'],
  map: ['.tmx', '.tmj', '.json', '.xml'],
  tileset: ['.tsx', '.tsj', '.json', '.xml'],
  template: ['.tx', '.tj', '.json', '.xml'],
  scene: ['.json', '.jsonc'],
};

/** A scheme of two letters or more, since one is a Windows drive; or a network share. */
const URL_OR_SHARE = /^(?:[a-z][a-z\d+.-]+:|\/\/)/i;
const FROM_A_DRIVE_OR_ROOT = /^(?:[a-z]:)?\//i;

export const extensionOf = (path: string): string => extname(path).toLowerCase();

/** Windows and macOS ignore case, and macOS the way that an accent is encoded. */
export const foldName = (name: string): string => name.normalize().toLowerCase();

/** Reads the file that `reference` names from `folder`. Its errors have a problem that is a predicate of it. */
export function readReference(source: FileSource, reference: string, folder: string, kind: AssetKind): SourceFile {
  const spellings = [...new Set([reference, unescape(reference)].map((text) => text.replaceAll('\\', '/')))];
  if (spellings.some((spelling) => URL_OR_SHARE.test(spelling))) {
    throw new InputError({ problem: 'is a URL, and a file may not open one', fix: 'Download it, and give its path' });
  }
  const hasType = (name: string): boolean => EXTENSIONS[kind].includes(extensionOf(name));
  const named = spellings.filter(hasType);
  if (named.length === 0) {
    throw new InputError({
      problem: `is not a type of ${kind} file that can be read`,
      fix: `Use ${EXTENSIONS[kind].join(', ')}`,
    });
  }
  const paths = named.map((spelling) => (isAbsolute(spelling) ? spelling : join(folder, spelling)));
  // Exporters write paths of the artist's own disk, and the file then travels beside the model.
  const beside = named.filter((name) => FROM_A_DRIVE_OR_ROOT.test(name)).map((name) => join(folder, basename(name)));
  for (const path of candidates(source, [...paths, ...beside])) {
    const bytes = source.read(path);
    if (bytes) return { path, bytes };
  }
  throw new InputError({
    problem: 'does not exist',
    fix: adviseOnGarbling(reference) ?? suggestFile(source, paths[0], hasType) ?? source.adviseOnMissing(paths[0]),
  });
}

/** The mend for a path that was spoilt on its way out of the file. */
function adviseOnGarbling(reference: string): string | undefined {
  if (reference.includes('\uFFFD')) return 'Save the file that names it as UTF-8';
  return /[\b\f\n\r\t]/.test(reference) ? 'In JSON, write a backslash twice, or write / in its place' : undefined;
}

/** The mend for a missing file, if its folder has one with nearly its name. */
export function suggestFile(source: FileSource, path: string, fits = (_name: string) => true): string | undefined {
  const advice = suggest(basename(path), source.list(dirname(path)).filter(fits));
  return advice?.endsWith('?') ? advice : undefined;
}

function* candidates(source: FileSource, paths: readonly string[]): Generator<string> {
  yield* paths;
  for (const path of paths) {
    const respelled = withStoredCase(source, path);
    if (respelled !== path) yield respelled;
  }
}

/** The path as the folders spell it, wherever just one of their names matches. */
function withStoredCase(source: FileSource, path: string): string {
  if (dirname(path) === path) return path;
  const [folder, name] = [withStoredCase(source, dirname(path)), basename(path)];
  const matches = source.list(folder).filter((stored) => foldName(stored) === foldName(name));
  return join(folder, matches.length === 1 ? matches[0] : name);
}
