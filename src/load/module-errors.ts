import { relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError } from '../errors.ts';

const OWN_FOLDER = fileURLToPath(new URL('..', import.meta.url));

/** A stack frame, or the place that Node prints above a syntax error. */
const PLACE = /(?:^|\(|at (?:async )?)((?:file:\/\/|\/|[A-Z]:\\)[^\n]*?):(\d+)(?::\d+\)?)?$/gm;

/** The innermost place in a stack that is in the user's own code. */
function userPlace(stack = ''): { file: string; line: number } | undefined {
  for (const [, source, line] of stack.matchAll(PLACE)) {
    const path = source.startsWith('file:') ? fileURLToPath(source) : source;
    if (!path.startsWith(OWN_FOLDER) && !path.includes(`${sep}node_modules${sep}`)) {
      return { file: relative('.', path), line: Number(line) };
    }
  }
  return undefined;
}

/** Turns whatever a scene module's code threw into a message with its file and line. */
export function explainModuleError(error: unknown, file: string): InputError {
  if (error instanceof InputError && error.fault.file) return error;
  const place = (error instanceof Error && userPlace(error.stack)) || { file };
  const fault =
    error instanceof InputError ? error.fault : { problem: String(error).split('\n')[0].replace(/\.$/, '') };
  return new InputError({ ...fault, ...place }, { cause: error });
}
