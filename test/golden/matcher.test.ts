import { globSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { oracle } from '../image/pictures.ts';
import { PROJECT, run } from '../support/command.ts';
import { scratchFolder } from '../support/scratch.ts';

const PRELUDE = `import { expect, test } from 'vitest';
import ${JSON.stringify(join(PROJECT, 'src/vitest.ts'))};
import { encodePng } from ${JSON.stringify(join(PROJECT, 'src/image/png-writer.ts'))};
const dot = (red) => ({ width: 1, height: 1, pixels: Uint32Array.of(0xff000000 + red) });
const RED = Number(process.env.RED ?? 1);
`;

/** A project with one test file, which is run by a vitest of its own. */
function project(tests) {
  const cwd = scratchFolder({ 'package.json': { type: 'module' }, 'dots.test.js': PRELUDE + tests });
  symlinkSync(join(PROJECT, 'node_modules'), join(cwd, 'node_modules'), 'junction');
  const folder = join(cwd, '__goldens__/dots.test.js');
  return {
    cwd,
    async vitest(env = {}, ...args) {
      const command = [join(PROJECT, 'node_modules/vitest/vitest.mjs'), 'run', '--no-cache', ...args];
      const { status, stdout, stderr } = await run(process.execPath, command, {
        cwd,
        env: { PATH: process.env.PATH, ...env },
      });
      return { status, output: stripVTControlCharacters(stdout + stderr) };
    },
    /** The red of each golden, by name. */
    reds: () =>
      Object.fromEntries(
        globSync('*.png', { cwd: folder }).map((name) => [
          name,
          oracle(readFileSync(join(folder, name))).pixels[0] & 255,
        ]),
      ),
  };
}

test('it records and updates when vitest would a snapshot', async () => {
  const { cwd, vitest, reds } = project(`
    test('a frame', () => expect(dot(RED)).toMatchGolden('frame'));
    test('a PNG', async () => expect(await encodePng(dot(RED))).toMatchGolden('bytes', { tolerance: 1 }));`);
  expect(await vitest({ CI: 'true' })).toMatchObject({
    status: 1,
    output: expect.stringContaining('There is no golden'),
  });
  expect(reds()).toEqual({});

  expect(await vitest()).toMatchObject({ status: 0, output: expect.stringContaining('2 written') });
  const changed = await vitest({ RED: '2' });
  expect(changed.output).toContain('dots.test.js/frame.png. 1 pixel differs by up to 1 level');
  expect(changed).toMatchObject({ status: 1, output: expect.stringContaining('1 failed | 1 passed') });
  expect(globSync('golden-results/*/*.png', { cwd })).toHaveLength(3);
  expect(reds()).toEqual({ 'frame.png': 1, 'bytes.png': 1 });

  expect(await vitest({ RED: '2' }, '-u')).toMatchObject({ status: 0, output: expect.stringContaining('1 updated') });
  expect(reds()).toEqual({ 'frame.png': 2, 'bytes.png': 1 });
});

test('names hold under concurrent tests and retries', async () => {
  const { vitest, reds } = project(`
    test.concurrent.for([30, 20, 10])('dot %i', async (red) => {
      await new Promise((done) => setTimeout(done, red));
      await Promise.all([expect(dot(red)).toMatchGolden('dot ' + red), expect(dot(5)).toMatchGolden('shared')]);
    });
    let attempt = 0;
    test('flaky', { retry: 2 }, async () => {
      await expect(dot(++attempt)).toMatchGolden('flaky');
      expect(attempt).toBe(3);
    });`);
  expect((await vitest()).status).toBe(0);
  expect(reds()).toEqual({ 'dot 10.png': 10, 'dot 20.png': 20, 'dot 30.png': 30, 'shared.png': 5, 'flaky.png': 3 });
});

test('misuse fails, even with -u', async () => {
  const { vitest, reds } = project(`
    test('first', () => expect(dot(1)).toMatchGolden('one'));
    test('another picture under that name', { retry: 1 }, () => expect(dot(2)).toMatchGolden('one'));
    test('not', () => expect(dot(1)).not.toMatchGolden('not'));
    test('a path', () => expect(dot(1)).toMatchGolden('../out'));
    test('no picture', () => expect('one.png').toMatchGolden('text'));`);
  const { output } = await vitest({}, '-u');
  for (const message of [
    '4 failed | 1 passed',
    'a name of its own',
    'with "not"',
    "part of a file's name",
    'neither a frame',
  ]) {
    expect(output).toContain(message);
  }
  expect(reds()).toEqual({ 'one.png': 1 });
});
