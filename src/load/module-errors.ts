import { relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError } from '../errors.ts';
import { tagOf } from './module-hooks.ts';

/** A stack frame, or the place that Node prints above a syntax error. */
const PLACE = /(?:^|\(|at (?:async )?)((?:file:\/\/|\/|[A-Z]:\\)[^\n]*?):(\d+)(?::\d+\)?)?$/gm;

/** The innermost place in a stack that is in the module or in a file of its own that it imports. */
function placeInModule(stack: string, file: string): { file: string; line: number } | undefined {
  for (const [, source, line] of stack.matchAll(PLACE)) {
    const path = source.startsWith('file:') ? fileURLToPath(source) : source;
    if (path === resolve(file)) return { file, line: Number(line) };
    if (tagOf(source)) return { file: relative('.', path), line: Number(line) };
  }
  return undefined;
}

/** Turns whatever a scene module's code threw into a message with its file and line. */
export function explainModuleError(error: unknown, file: string): InputError {
  if (error instanceof InputError && error.fault.file) return error;
  const place = placeInModule(String((error as Error | undefined)?.stack), file) ?? { file };
  const fault =
    error instanceof InputError ? error.fault : { problem: String(error).split('\n')[0].replace(/\.$/, '') };
  return new InputError({ ...fault, ...place }, { cause: error });
}
