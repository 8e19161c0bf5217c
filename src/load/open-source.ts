import { AsyncLocalStorage } from 'node:async_hooks';
import { fileURLToPath } from 'node:url';
import { InputError } from '../errors.ts';
import type { Assets, SourceFile } from '../formats/assets.ts';
import { createAssets, fileSource } from './assets.ts';
import type { Source, SourceOptions } from './load-options.ts';
import { suggestFile } from './references.ts';

/** Who hears of the loads that a scene module makes for itself, so that its files are watched and protected too. */
export const outerListeners = new AsyncLocalStorage<Pick<SourceOptions, 'onFile' | 'onWarning'>>();

/** Reads the file that the caller names, and gives it the access to others that the caller allows. */
export function openSource(source: Source, given: SourceOptions): { file: SourceFile; assets: Assets } {
  const options = { ...outerListeners.getStore(), ...given };
  if (source instanceof Uint8Array) {
    const { name = 'bytes', files = {}, onWarning } = options;
    return { file: { path: name, bytes: source }, assets: createAssets({ files, onWarning }) };
  }
  const path = toPath(source);
  const files = fileSource(options);
  try {
    const bytes = files.read(path);
    if (bytes) return { file: { path, bytes }, assets: createAssets(options) };
    throw new InputError({ problem: 'does not exist', fix: suggestFile(files, path) });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError({ ...error.fault, file: path, problem: `it ${error.fault.problem}` }, { cause: error });
  }
}

function toPath(source: string | URL): string {
  if (typeof source !== 'string' && !(source instanceof URL)) {
    throw new InputError({ problem: 'the source is not a path, a URL or a Uint8Array' });
  }
  const name = String(source);
  if (name.startsWith('file:')) return fileURLToPath(name);
  if (!/^[a-z][a-z\d+.-]+:\/\//i.test(name)) return name;
  throw new InputError({ file: name, problem: 'URLs are not opened', fix: 'Download it, and give its path' });
}
