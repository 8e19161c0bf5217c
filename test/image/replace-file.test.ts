import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { replaceFile } from '../../src/image/replace-file.ts';
import { scratchFolder } from '../support/scratch.ts';

const contents = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
const IMPORT = `import { replaceFile } from '${new URL('../../src/image/replace-file.ts', import.meta.url)}';`;

test('makes folders, and leaves no listener or draft behind', async () => {
  const folder = join(scratchFolder(), 'a b', 'ü');
  const listeners = process.listenerCount('SIGINT');
  await Promise.all(['one', 'two'].map((name) => replaceFile(join(folder, name), name)));
  expect(contents(folder)).toEqual({ one: 'one', two: 'two' });
  expect(process.listenerCount('SIGINT')).toBe(listeners);
});

test('a failure midway leaves the old file whole, and is passed on as it is', async () => {
  const folder = scratchFolder({ out: 'old' });
  const failure = new Error('the renderer failed');
  async function* failing() {
    yield Buffer.from('half');
    throw failure;
  }
  await expect(replaceFile(join(folder, 'out'), failing())).rejects.toBe(failure);
  expect(contents(folder)).toEqual({ out: 'old' });
});

test('a path that cannot be a file is refused with the cause', async () => {
  const folder = scratchFolder({ file: '' });
  await expect(replaceFile(folder, 'new')).rejects.toThrow(`${folder}: it cannot be written: it is a folder`);
  await expect(replaceFile(join(folder, 'file/out'), 'new')).rejects.toThrow('a part of its path is a file');
});

describe.skipIf(process.platform === 'win32')('on POSIX', () => {
  test('a link stays a link, and the file keeps its permissions', async () => {
    const folder = scratchFolder({ real: 'old' });
    chmodSync(join(folder, 'real'), 0o640);
    symlinkSync('real', join(folder, 'link'));
    await replaceFile(join(folder, 'link'), 'new');
    expect(contents(folder)).toEqual({ link: 'new', real: 'new' });
    expect(statSync(join(folder, 'real')).mode & 0o777).toBe(0o640);
  });

  test('a pipe is written to, not replaced', async () => {
    const pipe = join(scratchFolder(), 'pipe');
    spawnSync('mkfifo', [pipe]);
    const [text] = await Promise.all([readFile(pipe, 'utf8'), replaceFile(pipe, 'through')]);
    expect([text, lstatSync(pipe).isFIFO()]).toEqual(['through', true]);
  });

  test('running out of room leaves the old file whole', () => {
    const cwd = scratchFolder({ out: 'old' });
    const code = `${IMPORT} await replaceFile('out', 'x'.repeat(1e6));`;
    const { stderr } = spawnSync('sh', ['-c', 'ulimit -f 64; exec "$0" -e "$1"', process.execPath, code], { cwd });
    expect(String(stderr)).toContain('out: it cannot be written: the file is larger than the system allows');
    expect(contents(cwd)).toEqual({ out: 'old' });
  });

  test.each([
    ['SIGINT', '', [null, 'SIGINT']],
    ['SIGTERM', '', [null, 'SIGTERM']],
    ['SIGINT', 'process.once("SIGINT", () => setTimeout(() => process.exit(7), 20));', [7, null]],
  ])('%s midway leaves the old file whole and no draft (%#)', async (signal, handler, ending) => {
    const cwd = scratchFolder({ out: 'old' });
    const slow = `async function* slow() { yield Buffer.from('half'); console.log('midway'); await new Promise((done) => setTimeout(done, 1e5)); }`;
    const child = spawn(process.execPath, ['-e', `${IMPORT} ${handler} ${slow} await replaceFile('out', slow());`], {
      cwd,
    });
    await once(child.stdout, 'data');
    expect(readdirSync(cwd)).toHaveLength(2);
    child.kill(signal);
    expect(await once(child, 'exit')).toEqual(ending);
    expect(contents(cwd)).toEqual({ out: 'old' });
  });
});
