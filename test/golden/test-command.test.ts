import { globSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseXml } from '@rgrove/parse-xml';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { oracle, rgba } from '../image/pictures.ts';
import { ckrender, PROJECT } from '../support/command.ts';
import { scratchFolder, writeFiles } from '../support/scratch.ts';
import { heroScene, HOSTILE_NAME } from './hero.ts';

const TRIANGLE = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n';

function project(files) {
  const cwd = scratchFolder(files);
  const run = (args = '') => ckrender(`test ${args}`.trim(), { cwd });
  return {
    cwd,
    run,
    write: (more) => writeFiles(cwd, more),
    read: (path) => readFileSync(join(cwd, path)),
    list: (pattern) =>
      globSync(pattern, { cwd })
        .map((path) => path.replaceAll('\\', '/'))
        .sort(),
    async json(args = '') {
      const { status, stdout } = await run(`--json ${args}`);
      return { status, ...JSON.parse(stdout) };
    },
  };
}

async function recorded(files = { 'a.scene.json': heroScene() }, paths = '.') {
  const made = project(files);
  expect(await made.run(`${paths} --update`)).toMatchObject({ status: 0, stderr: '' });
  return made;
}

const statuses = ({ results }) =>
  results.map(({ golden, status }) => `${golden.replace('__goldens__/', '')} ${status}`);

describe('recording', () => {
  test('a missing golden fails and records nothing', async () => {
    const { run, list } = project({ 'a.scene.json': heroScene() });
    expect(await run()).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('There is no golden __goldens__/a.png'),
    });
    expect(list('**/*.png')).toEqual(['golden-results/a.actual.png']);
  });

  test('--update records each variant, and then they pass and leave nothing behind', async () => {
    const goldens = [{}, { name: 'wire', mode: 'wireframe' }, { name: 'late', time: 1 }];
    const animate = {
      position: [
        { time: 0, value: [0, 0] },
        { time: 1, value: [9, 0] },
      ],
    };
    const { json, list, read } = await recorded({ 'my scenes/é.scene.json': heroScene({ animate }, { goldens }) });
    expect(statuses(await json())).toEqual(['', '.wire', '.late'].map((name) => `my scenes/é${name}.png passed`));
    const files = list('**/*.{png,html}');
    expect(files).toEqual(['.late', '', '.wire'].map((name) => `my scenes/__goldens__/é${name}.png`));
    expect(new Set(files.map((file) => read(file).toString('hex'))).size).toBe(3);
  });

  test('--update leaves a golden with equal pixels untouched, whoever wrote it', async () => {
    const { cwd, json, read, write } = await recorded();
    const theirs = PNG.sync.write(PNG.sync.read(read('__goldens__/a.png')));
    write({ '__goldens__/a.png': theirs });
    const { mtimeMs } = statSync(join(cwd, '__goldens__/a.png'));
    expect(statuses(await json('--update'))).toEqual(['a.png passed']);
    expect([read('__goldens__/a.png'), statSync(join(cwd, '__goldens__/a.png')).mtimeMs]).toEqual([theirs, mtimeMs]);
  });

  test('a damaged golden is an error, which --update mends', async () => {
    const { json, read, write } = await recorded();
    write({ '__goldens__/a.png': read('__goldens__/a.png').subarray(0, 70) });
    expect(await json()).toMatchObject({
      status: 2,
      results: [{ error: expect.stringMatching(/a.png: .* cut short/) }],
    });
    expect((await json('--update')).status).toBe(0);
    expect(statuses(await json())).toEqual(['a.png passed']);
  });
});

describe('a failure', () => {
  test('one level in one pixel of the golden fails, unless a tolerance allows it', async () => {
    const { json, read, write } = await recorded();
    const golden = PNG.sync.read(read('__goldens__/a.png'));
    golden.data[(47 * 64 + 5) * 4]++;
    write({ '__goldens__/a.png': PNG.sync.write(golden) });
    expect(await json()).toMatchObject({
      status: 1,
      ok: false,
      results: [{ objects: [{ name: 'floor', pixels: 1 }] }],
    });
    expect((await json('--tolerance 1')).status).toBe(0);
    expect((await json('--max-pixels 1')).status).toBe(0);
  });

  test('says how much changed, where, and what is drawn there, and writes its pictures elsewhere', async () => {
    const { run, list, read, write } = await recorded();
    const before = read('__goldens__/a.png');
    write({ 'a.scene.json': heroScene({ position: [2, 0] }) });
    const { status, stdout } = await run();
    expect(status).toBe(1);
    expect(stdout).toContain('32 pixels differ by up to 176 levels, within 10×8 at 28,20.');
    expect(stdout).toContain('Drawn there: actors/hero (16 pixels), (background) (16 pixels).');
    expect([list('__goldens__/*'), read('__goldens__/a.png')]).toEqual([['__goldens__/a.png'], before]);
    expect(oracle(read('golden-results/a.actual.png')).pixels[20 * 64 + 37]).toBe(rgba(192, 64, 0));
    expect(oracle(read('golden-results/a.diff.png')).pixels.filter((pixel) => pixel === rgba(255, 0, 60))).toHaveLength(
      32,
    );
  });

  test('another size fails', async () => {
    const { run, write } = await recorded();
    write({ 'a.scene.json': heroScene({}, { viewport: [64, 50] }) });
    expect(await run()).toMatchObject({ status: 1, stdout: expect.stringContaining('The size is 64×50, not 64×48.') });
  });

  test('broken scenes fail, even with --update, and the others still run', async () => {
    const { json } = project({
      'a.scene.json': heroScene({ texture: 'gone' }),
      'b.scene.ts': 'throw new Error("no level");',
      'c.scene.json': heroScene({}, { goldens: [] }),
      'd.scene.json': heroScene({}, { goldens: [{ name: 'x', hideLayers: ['none'] }, { name: 'y' }] }),
    });
    const run = await json('--update');
    expect(statuses(run)).toEqual(['a.png error', 'b.png error', 'c.png error', 'd.x.png error', 'd.y.png added']);
    expect(run.results[1].error).toContain('no level');
    expect(run.status).toBe(2);
  });

  test('a variant may hide a layer that game logic has made by its time, but not one that is still to come', async () => {
    const goldens = [0, 1].map((time) => ({ name: `at-${time}`, time, hideLayers: ['late'] }));
    const { json } = project({
      'a.scene.js': `
        import { defineGame, Scene } from '${pathToFileURL(join(PROJECT, 'dist/index.js'))}';
        export default defineGame(() => {
          const scene = new Scene({ viewport: [8, 8], goldens: ${JSON.stringify(goldens)} });
          return { scene, update: ({ time }) => void (time > 0.5 && scene.add({ name: 'late' })) };
        });`,
    });
    expect(statuses(await json('--update'))).toEqual(['a.at-0.png error', 'a.at-1.png added']);
  });

  test('names stay text in JUnit and on the terminal', async () => {
    const { run, read, write } = await recorded({ 'a.scene.json': heroScene(), 'b&c.scene.json': heroScene() });
    write({
      'a.scene.json': heroScene({ name: HOSTILE_NAME, color: 'red' }),
      'd.scene.json': '{',
      'e.scene.json': heroScene(),
    });
    expect((await run('--junit out/results.xml')).stdout).not.toContain('\u001b[2J');
    const elements = (parent) => parent.children.filter(({ type }) => type === 'element');
    const [suite] = elements(parseXml(String(read('out/results.xml'))).root);
    expect(suite.attributes).toMatchObject({ tests: '4', failures: '2', errors: '1' });
    const cases = elements(suite);
    expect(cases.map((item) => `${item.attributes.name} ${elements(item)[0]?.name}`)).toEqual([
      'a.scene.json failure',
      'b&c.scene.json undefined',
      'd.scene.json error',
      'e.scene.json failure',
    ]);
    expect(cases[0].text).toContain(HOSTILE_NAME.replace('\u001b', '\ufffd'));
  });
});

describe('finding scenes', () => {
  test('folders give scene files at any depth, once each, and other inputs are named outright', async () => {
    const broken = { 'node_modules/x/x.scene.json': '{', '.cache/x.scene.json': '{', 'other.json': '{' };
    const { cwd, json } = project({
      'a/b/c.scene.json': heroScene(),
      'a/D.SCENE.JSON': heroScene(),
      'a/m.obj': TRIANGLE,
      'a/n.obj': TRIANGLE,
      ...broken,
    });
    symlinkSync(join(cwd, 'a'), join(cwd, 'a/b/loop'), 'junction');
    expect(statuses(await json('. a a/b/c.scene.json a/m.obj'))).toEqual([
      'a/D.png missing',
      'a/b/c.png missing',
      'a/m.png missing',
    ]);
  });

  test.each([
    ['empty', 'no scene was found'],
    ['scenes gone', 'gone: there is no such file or folder'],
    ['scenes --filter zebra', 'no scene\'s path has "zebra"'],
    ['scenes scenes/A.obj', 'would share the golden'],
    ['scenes -o scenes/__goldens__', 'is among the goldens'],
    ['scenes --junit scenes/a.scene.json', 'ends in .xml'],
    ['scenes --shard 3/2', 'Give I/N'],
  ])('"%s" is refused before anything is written', async (args, message) => {
    const { run, list } = project({
      'empty/notes.txt': '',
      'scenes/a.scene.json': heroScene(),
      'scenes/A.obj': TRIANGLE,
    });
    expect(await run(`--update ${args}`)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    expect(list('**/*.png')).toEqual([]);
  });

  test.each([[[{ name: 'b' }]], [[{ name: 'x' }, { name: 'X' }]], [[{ name: '/../../x' }]]])(
    'the variants %j cannot take a file that is not theirs',
    async (goldens) => {
      const { json, list } = project({ 'a.scene.json': heroScene({}, { goldens }), 'a.b.scene.json': heroScene() });
      expect(statuses(await json('--update'))).toEqual(['a.b.png added', 'a.png error']);
      expect(list('**/*.png')).toEqual(['__goldens__/a.b.png', 'golden-results/a.b.actual.png']);
    },
  );

  test('shards that run at once check each scene once, and keep their reports apart', async () => {
    const { json, list } = project(Object.fromEntries([...'abcde'].map((name) => [`${name}.scene.json`, heroScene()])));
    const shards = await Promise.all([1, 2, 3].map((index) => json(`--shard ${index}/3`)));
    expect(shards.map(({ results }) => results.map(({ scene }) => scene[0]).join(''))).toEqual(['ad', 'be', 'c']);
    expect(list('golden-results/*.html')).toHaveLength(3);
    expect(await json('--shard 6/6')).toMatchObject({ status: 0, results: [] });
  });
});

describe('orphans', () => {
  async function withOrphans() {
    const variants = heroScene({}, { goldens: [{}, { name: 'old' }] });
    const scenes = {
      'a.scene.json': variants,
      'broken.scene.json': variants,
      'gone/b.scene.json': heroScene(),
      'model.obj': TRIANGLE,
    };
    const made = await recorded(scenes, '. model.obj');
    rmSync(join(made.cwd, 'gone/b.scene.json'));
    made.write({
      'a.scene.json': heroScene(),
      'broken.scene.json': '{',
      '__goldens__/notes.md': '',
      '__goldens__/x.test.ts/y.png': '',
    });
    return { ...made, before: made.list('**/__goldens__/**/*.*') };
  }
  const ORPHANS = ['__goldens__/a.old.png', 'gone/__goldens__/b.png'];

  test('are listed, and --prune removes only them', async () => {
    const { json, list, before } = await withOrphans();
    expect(await json()).toMatchObject({ orphans: ORPHANS, pruned: false });
    expect(list('**/__goldens__/**/*.*')).toEqual(before);
    expect(await json('--prune')).toMatchObject({ orphans: ORPHANS, pruned: true });
    expect(list('**/__goldens__/**/*.*')).toEqual(before.filter((path) => !ORPHANS.includes(path)));
  });

  test('are never removed by a run of only some scenes', async () => {
    const { run, list, before } = await withOrphans();
    for (const args of ['--filter a.scene', '--shard 1/2', 'a.scene.json']) {
      expect(await run(`--prune ${args}`)).toMatchObject({ status: 2, stderr: expect.stringContaining('--prune') });
    }
    expect(list('**/__goldens__/**/*.*')).toEqual(before);
  });
});
