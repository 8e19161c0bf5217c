// The promise: the project's own goldens hold however their scenes are run.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BIN, PROJECT, run } from '../support/command.ts';
import { scratchFolder } from '../support/scratch.ts';

const FORBID_INEXACT = { NODE_OPTIONS: `--import=${new URL('forbid-inexact-maths.js', import.meta.url)}` };

async function check(paths, { threads = 2, nodeFlags = [], env = {}, cwd = PROJECT }) {
  const args = [...nodeFlags, BIN, 'test', ...paths, '--json', '--threads', String(threads)];
  const { stdout, stderr } = await run(process.execPath, args, { cwd, env: { ...process.env, ...env } });
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

test.for([
  ['on 1 thread', { threads: 1 }],
  ['on 2 threads', { threads: 2 }],
  ['on 5 threads', { threads: 5 }],
  ["with only V8's baseline compiler", { nodeFlags: ['--liftoff-only'] }],
  ["with only V8's optimising compiler", { nodeFlags: ['--no-liftoff'] }],
  ['with inexact Math functions that throw', { env: FORBID_INEXACT }],
])('every golden passes %s', { timeout: 600_000 }, async ([, options]) => {
  const { results, orphans } = await check(['scenes', 'examples'], options);
  expect(results.filter(({ status }) => status !== 'passed')).toEqual([]);
  expect(orphans).toEqual([]);
});

test('a scene that calls an inexact function does fail when they throw', async () => {
  const cwd = scratchFolder({ 'wave.scene.js': 'Math.sin(1);' });
  const { results } = await check([join(cwd, 'wave.scene.js')], { env: FORBID_INEXACT, cwd });
  expect(results[0].error).toContain('Math.sin was called');
});
