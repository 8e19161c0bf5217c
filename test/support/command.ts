import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { buffer, text } from 'node:stream/consumers';

export const PROJECT = join(import.meta.dirname, '..', '..');
export const BIN = join(PROJECT, 'bin', 'ckrender.js');

/** Runs a program to its end. `bytes` is its standard output, undecoded. */
export async function run(program, args, options = {}) {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options });
  const [bytes, stderr, [status]] = await Promise.all([buffer(child.stdout), text(child.stderr), once(child, 'close')]);
  return { status, stdout: bytes.toString(), stderr, bytes };
}

/** Runs the built command. `args` is a list, or a string with no spaces inside an argument. */
export const ckrender = (args, options = {}) =>
  run(process.execPath, [BIN, ...(typeof args === 'string' ? args.split(' ') : args)], options);
