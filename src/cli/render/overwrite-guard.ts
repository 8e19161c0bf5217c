import { existsSync } from 'node:fs';
import { InputError } from '../../errors.ts';
import { realLocation } from '../../load/file-source.ts';
import { foldName } from '../../load/references.ts';
import { outputsOf, type Plan } from './plan.ts';

/** Keeps outputs off the files that inputs are made of, by whatever links they are reached. */
export class OverwriteGuard {
  readonly #read = new Set<string>();

  /** For `LoadOptions.onFile`. */
  readonly protect = (path: string): void => {
    if (existsSync(path)) this.#read.add(realLocation(path));
  };

  check(output: string): void {
    if (!existsSync(output) || !this.#read.has(realLocation(output))) return;
    throw new InputError({
      file: output,
      problem: 'it is an input, or a file that one uses',
      fix: 'Choose another output',
    });
  }
}

/** Names that differ only in case are one file on most Windows and macOS disks, so they clash everywhere. */
export function checkOutputsDiffer(plan: Plan): void {
  if (plan.inputs.flatMap(({ shots }) => shots).length < 2) return;
  const writers = new Map<string, string>();
  for (const { input, path } of outputsOf(plan)) {
    const location = foldName(realLocation(path));
    if (writers.has(location)) {
      const fix = 'Name a folder, put {name} or {view} in the output, or render them apart';
      throw new InputError({
        file: path,
        problem: `both ${writers.get(location)} and ${input} would be written here`,
        fix,
      });
    }
    writers.set(location, input);
  }
}
