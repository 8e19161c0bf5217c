import { watch, type FSWatcher } from 'node:fs';
import { basename, dirname } from 'node:path';
import { realLocation } from '../load/file-source.ts';

/** An editor saves in several steps, which this many milliseconds gather into one. */
const QUIET = 60;

/** Watches files through their folders, which also catches a file that is replaced or does not exist yet. */
export class Watcher implements Disposable {
  readonly #onChange: () => void;
  readonly #folders = new Map<string, { readonly watcher: FSWatcher; readonly names: Set<string> }>();
  #timer: NodeJS.Timeout | undefined;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  add(file: string): void {
    const path = realLocation(file);
    const folder = dirname(path);
    try {
      this.#folders.getOrInsertComputed(folder, () => this.#watch(folder)).names.add(basename(path));
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'ENOENT') this.add(folder);
      else process.emitWarning(`${folder} cannot be watched for changes (${code})`, 'ckrender');
    }
  }

  [Symbol.dispose](): void {
    clearTimeout(this.#timer);
    for (const { watcher } of this.#folders.values()) watcher.close();
  }

  #watch(folder: string): { watcher: FSWatcher; names: Set<string> } {
    const names = new Set<string>();
    const watcher = watch(folder, (_event, name) => {
      if (name !== null && !names.has(name)) return;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(this.#onChange, QUIET);
    });
    watcher.on('error', () => this.#folders.delete(folder));
    return { watcher, names };
  }
}
