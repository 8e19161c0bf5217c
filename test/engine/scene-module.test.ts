import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createRenderer, decodeImage, InputError, loadScene } from '../../src/index.ts';
import { BIN, PROJECT, run } from '../support/command.ts';
import { project } from '../support/project.ts';

const RED = 0xff0000ff;
const RED_SCENE = "new Scene({ viewport: [2, 2], background: 'red' })";
const ESM = `import { Scene } from 'ckrender';\nimport 'ckrender/shader';\nexport default () => ${RED_SCENE};`;
const TYPED = `${ESM}\nexport const size: number = 2;`;
const CJS = `const { Scene } = require('ckrender');\nmodule.exports = () => ${RED_SCENE};`;

describe.each([
  ['the source', join(PROJECT, 'test/support/source-command.ts')],
  ['the build', BIN],
])('from the command line, running %s', (_, main) => {
  const ckrender = (cwd, ...args) => run(process.execPath, [main, ...args], { cwd });

  test.each([
    ['a.scene.ts', 'no project', TYPED, {}],
    ['a.scene.ts', 'a project of no type', TYPED, { 'package.json': '{}' }],
    [
      'a.scene.ts',
      'a CommonJS project',
      `\uFEFF${TYPED}`.replaceAll('\n', '\r\n'),
      { 'package.json': '{ "type": "commonjs" }' },
    ],
    ['a.scene.js', 'a CommonJS project', ESM, { 'package.json': '{ "type": "commonjs" }' }],
    ['a.scene.js', 'CommonJS', CJS, {}],
    ['a.scene.mts', 'a project with another copy', TYPED, { 'node_modules/ckrender/index.js': 'throw new Error()' }],
  ])('%s runs without a warning in %s', async (name, _, source, others) => {
    const at = project({ [name]: source, ...others });
    expect(await ckrender(at(), 'render', name, '-o', 'a.png')).toMatchObject({ status: 0, stderr: '' });
    expect([...(await decodeImage(readFileSync(at('a.png')), 'a.png')).pixels]).toEqual(Array(4).fill(RED));
  });

  test('--input replays a file, and a shard draws the frames that the whole range does', async () => {
    const at = project({
      'a.scene.ts': `import { Scene } from 'ckrender';
        export default () => {
          const scene = new Scene({ viewport: [8, 1] });
          const { transform } = scene.add({ mesh: 'quad', color: 'red', position: [-3.5, 0] });
          return { scene, stepsPerSecond: 2, update: ({ input }) => transform.translate(input.x, 0) };
        };`,
      'a.input.json': '{ "version": 1, "events": [{ "time": 1, "x": 1 }] }',
    });
    const options = ['--input', 'a.input.json', '--frames', '4', '--fps', '1', '--shard', '2/2', '-o', '%d.png'];
    expect((await ckrender(at(), 'render', 'a.scene.ts', ...options)).status).toBe(0);
    const place = async (name) => (await decodeImage(readFileSync(at(name)), name)).pixels.indexOf(RED);
    expect([await place('2.png'), await place('3.png')]).toEqual([2, 4]);
  });
});

test('a module starts from a scene file, and reports every file that it reads', async () => {
  const at = project({
    'game/a.scene.ts': `import { speed } from './speed';
      import { name } from '../lib/name.js';
      import legacy from './legacy.js';
      export default async ({ load }) => {
        const scene = await load.scene('../level.scene.json');
        const { y } = await load.json('data.json');
        return { scene, stepsPerSecond: 1, update: () => scene.get(name).transform.translate(speed, y, legacy.z) };
      };`,
    'game/speed.ts': 'export const speed: number = 3;',
    'game/legacy.js': 'exports.z = 5;',
    'game/data.json': '{ "y": 4 }',
    'lib/name.ts': 'export const name = "hero";',
    'level.scene.json': '{ "objects": [{ "name": "hero" }] }',
  });
  const read = new Set();
  const { driver } = await loadScene(at('game/a.scene.ts'), { onFile: (path) => read.add(path) });
  for (const time of [2, 1]) {
    expect((await driver.advanceTo(time)).get('hero').transform.position).toEqual([3 * time, 4 * time, 5 * time]);
  }
  const names = [
    'game/a.scene.ts',
    'game/speed.ts',
    'game/legacy.js',
    'game/data.json',
    'lib/name.ts',
    'level.scene.json',
  ];
  expect(read).toEqual(new Set(names.map((name) => at(name))));
});

test('each load reads the module and its imports as they are now', async () => {
  const at = project({
    'a.scene.ts':
      "import { Scene } from 'ckrender';\nimport viewport from './size.ts';\nexport default () => new Scene({ viewport });",
  });
  for (const width of [3, 4]) {
    writeFileSync(at('size.ts'), `export default [${width}, 1];`);
    expect((await loadScene(at('a.scene.ts'))).camera.viewport).toEqual([width, 1]);
  }
});

test('chunks stream from files', async () => {
  const at = project({
    'a.scene.ts': `import { chunkGrid, ChunkStream, GameObject, Scene } from 'ckrender';
      export default ({ load }) => {
        const scene = new Scene({ viewport: [2, 2] });
        const chunks = chunkGrid({ size: [10, 10], origin: [-5, 5], load: async (x) => new GameObject(await load.json(x + '.json')) });
        scene.streams.push(new ChunkStream({ parent: scene.root, chunks }));
        return { scene, stepsPerSecond: 1, update: () => scene.camera.transform.translate(10, 0) };
      };`,
    '0.json': '{ "mesh": "quad", "scale": 10, "color": "black" }',
    '1.json': '{ "mesh": "quad", "scale": 10, "color": "red", "position": [10, 0] }',
  });
  await using renderer = await createRenderer({ threads: 1 });
  const scene = await loadScene(at('a.scene.ts'));
  expect((await renderer.render(scene, { time: 1 })).pixels[0]).toBe(RED);
  expect((await renderer.render(scene, { time: 0 })).pixels[0]).toBe(0xff000000);
  await expect(renderer.render(scene, { time: 2 })).rejects.toThrow('load.json: "2.json" does not exist');
});

describe('a mistake is an InputError with its file and line', () => {
  const inFactory = (line) =>
    `export default async ({ load, spawn }) => { const scene = new ck.Scene();\n${line}\nreturn scene; };`;
  test.each([
    ['syntax', '\nconst = 1;', ':3: SyntaxError'],
    ['an enum', '\nenum A { b }', ':3: SyntaxError'],
    [
      'an import that is not exported',
      "\nimport { Scen } from 'ckrender';",
      ":3: SyntaxError: The requested module 'ckrender' does not provide",
    ],
    ['a missing import', "import './gone.ts';", ': Error [ERR_MODULE_NOT_FOUND]: Cannot find module'],
    ['no default export', '', ': there is no default export'],
    ['a scene in place of a factory', 'export default new ck.Scene();', ': the default export is not a function'],
    ['no result', 'export default () => {};', ': the factory returned no scene'],
    ['a throw in the factory', inFactory('null.x;'), ':3: TypeError'],
    ['a thrown string', inFactory('throw "no";'), ': no.'],
    ['a bad value', inFactory('scene.add({ opacity: 2 });'), ':3: opacity: 2 is not between 0 and 1'],
    ['a missing file', inFactory('await load.texture("gone.png");'), ': load.texture: "gone.png" does not exist'],
    [
      'a misspelt update',
      inFactory('return { scene, updte() {} };'),
      ': game: "updte" is unknown. Did you mean "update"?',
    ],
    ['a path for input', inFactory('return { scene, input: "a.json" };'), ': input: a list of events is needed'],
    ['a misspelt axis', inFactory('return { scene, input: [{ time: 0, X: 1 }] };'), ': input[0]: "X" is unknown'],
    ['no parent', inFactory('spawn({ mesh: "quad" });'), ':3: spawn: the parent is not'],
    ['a throw in update', inFactory('return { scene, update: () => scene.get("x") };'), ':3: there is no object'],
    ['a throw in an animation', inFactory('scene.root.animations = [() => null.x];'), ':3: TypeError'],
    [
      'a throw in a chunk',
      inFactory(
        'scene.streams.push(new ck.ChunkStream({ parent: scene.root, chunks: ck.chunkGrid({ size: [999, 999], load: () => null.x }) }));',
      ),
      ':3: TypeError',
    ],
  ])('%s', async (_, source, message) => {
    const at = project({ 'a.scene.ts': `import * as ck from 'ckrender';\n${source}` });
    await using renderer = await createRenderer({ threads: 1 });
    const error = await loadScene(at('a.scene.ts'))
      .then((scene) => renderer.render(scene, { time: 1 }))
      .catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(`a.scene.ts${message}`);
  });
});
