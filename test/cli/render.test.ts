import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { describe, expect, test, vi } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { BIN, ckrender, run } from '../support/command.ts';
import { SAMPLES } from '../support/samples.ts';
import { scratchFolder } from '../support/scratch.ts';

const RED = [255, 0, 0, 255];
const GREY = [245, 245, 245, 255];
const pixelAt = ({ width, data }, x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x + 1))];

/** A folder with one input of each kind. In a.scene.json, a red square of 8 pixels moves from x = 8 to x = 24 in a second. */
function project(files = {}) {
  const samples = Object.entries(SAMPLES).map(([extension, contents]) => [`a${extension}`, contents]);
  const cwd = scratchFolder({ ...Object.fromEntries(samples), ...files });
  const bytes = (path) => readFileSync(join(cwd, path));
  const attempt = (args) => ckrender(`render ${args}`, { cwd });
  async function render(args) {
    const result = await attempt(args);
    expect(result.status, result.stderr).toBe(0);
    return result;
  }
  const picture = async (args) => PNG.sync.read((await render(`${args} -o -`)).bytes);
  return {
    cwd,
    bytes,
    attempt,
    render,
    picture,
    read: (path) => PNG.sync.read(bytes(path)),
    list: (path) => readdirSync(join(cwd, path)),
  };
}

test('help has examples, and the version is the package’s', async () => {
  expect(await ckrender('--help')).toMatchObject({ status: 0, stdout: expect.stringContaining('Examples:') });
  expect(await ckrender('--version')).toMatchObject({ status: 0, stdout: `${manifest.version}\n` });
  expect((await ckrender([])).status).toBe(2);
});

describe('one picture', () => {
  test('a 3D camera that faces away from everything gets a warning', async () => {
    const scene = (aim) =>
      JSON.stringify({ camera: { type: 'perspective', position: [0, 0, 5], ...aim }, objects: [{ mesh: 'cube' }] });
    const { render } = project({ 'away.json': scene(), 'aimed.json': scene({ lookAt: [0, 0, 0] }) });
    expect((await render('away.json -o out.png')).stderr).toMatch(/^warning: away.json: camera: no object .*lookAt/);
    expect((await render('aimed.json -o out.png')).stderr).toBe('');
    expect((await render('aimed.json -o out.png --region 0,0,2,2')).stderr).toBe('');
  });

  test('a scene becomes a PNG, silently', async () => {
    const { render, read } = project();
    expect(await render('a.scene.json -o new/out.png --time 1')).toMatchObject({ stdout: '', stderr: '' });
    const out = read('new/out.png');
    expect([out.width, out.height, pixelAt(out, 24, 12), pixelAt(out, 8, 12)]).toEqual([32, 24, RED, GREY]);
  });

  test.each([
    ['--size 64x10', [64, 10], [20, 5], RED],
    ['--scale 2', [64, 48], [23, 31], RED],
    ['--region 4,8,3,2', [3, 2], [0, 0], RED],
    ['--hide-layer player --background blue', [32, 24], [8, 12], [0, 0, 255, 255]],
    ['--mode wireframe --no-culling --threads 2', [32, 24], [6, 10], GREY],
    ['--samples 4 --time 0.03125 --background black', [32, 24], [4, 12], [128, 0, 0, 255]],
  ])('%s', async (options, size, [x, y], color) => {
    const out = await project().picture(`a.scene.json ${options}`);
    expect([out.width, out.height]).toEqual(size);
    expect(pixelAt(out, x, y)).toEqual(color);
  });

  test('a per cent sign in a word is no frame number', async () => {
    const { render, list } = project();
    await render('a.scene.json -o out/100%done.png');
    expect(list('out')).toEqual(['100%done.png']);
  });

  test('what a scene module logs stays out of the data', async () => {
    const { render, picture } = project({ 'loud.ts': `console.log('hello');\n${SAMPLES['.scene.ts']}` });
    expect((await picture('loud.ts')).width).toBe(32);
    const { stdout, stderr } = await render('loud.ts -o out.png --json');
    expect([JSON.parse(stdout).errors, stderr]).toEqual([[], 'hello\n']);
  });

  test('a map is scaled once', async () => {
    expect((await project().picture('a.tmx --scale 2')).width).toBe(64);
  });

  test('a picture in bands equals its regions drawn whole', async () => {
    const { picture } = project({
      'big.json': { viewport: [3000, 3000], objects: [{ mesh: 'quad', color: 'teal', scale: 2000, rotation: 20 }] },
    });
    const halves = [
      await picture('big.json --region 0,0,3000,1500'),
      await picture('big.json --region 0,1500,3000,1500'),
    ];
    expect((await picture('big.json')).data.equals(Buffer.concat(halves.map(({ data }) => data)))).toBe(true);
  });

  test('statistics come as text or JSON', async () => {
    const { render } = project({ 'two.json': { objects: [{ mesh: 'quad' }, { mesh: 'quad', position: [9000, 0] }] } });
    expect((await render('two.json -o out.png --stats')).stdout).toContain('1 drawn, 1 culled');
    expect(JSON.parse((await render('two.json -o out.png --json --no-culling')).stdout)).toMatchObject({
      pictures: [{ input: 'two.json', output: 'out.png', width: 800, height: 600, stats: { objectsDrawn: 2 } }],
      errors: [],
    });
  });
});

describe('several pictures', () => {
  test('a bad input does not stop the others', async () => {
    const { attempt, list } = project({
      'b.obj': SAMPLES['.obj'],
      'c.scene.ts': SAMPLES['.scene.ts'],
      'bad.json': '{"objcts": []}',
    });
    const { status, stdout, stderr } = await attempt('a.tmx bad.json b.obj c.scene.ts -o out --json');
    expect([status, list('out')]).toEqual([2, ['a.png', 'b.png', 'c.png']]);
    expect(stderr).toBe('error: bad.json:1: objcts: this key is unknown. Did you mean "objects"?\n');
    expect(JSON.parse(stdout).errors).toMatchObject([{ file: 'bad.json', line: 1, place: 'objcts' }]);
  });

  test.each(['a.obj', 'a.glb', 'a.glb --shadows', 'a.glb --up z', 'a.obj --up z'])(
    'views of %s from one load equal views from their own',
    async (input) => {
      const { render, read, picture } = project();
      await render(`${input} --size 48x48 --view front,top -o {view}.png`);
      expect(read('top.png').data).toEqual((await picture(`${input} --size 48x48 --view top`)).data);
      expect(read('top.png').data).not.toEqual(read('front.png').data);
    },
  );

  test('frames are the same as numbered files, shards and raw bytes', async () => {
    const { render, read, list, bytes } = project();
    const frames = 'a.scene.json --frames 5 --fps 4';
    await render(`${frames} --shard 2/2 -o f/%02d.png`);
    expect(list('f')).toEqual(['03.png', '04.png']);
    await render(`${frames} --shard 1/2 -o f/%02d.png`);
    const pictures = list('f').map((name) => read(`f/${name}`));
    expect(pictures.map((frame, n) => [pixelAt(frame, 3 + 4 * n, 12), pixelAt(frame, 4 + 4 * n, 12)])).toEqual(
      Array(5).fill([GREY, RED]),
    );
    const raw = Buffer.concat(pictures.map(({ data }) => data));
    expect((await render(`${frames} -o -`)).bytes).toEqual(raw);
    await render(`${frames} -o all.rgba`);
    expect(bytes('all.rgba')).toEqual(raw);
  });

  test('frames under one name make an APNG', async () => {
    const { render, bytes } = project();
    await render('a.obj --size 32x32 --turntable --frames 6 -o turn.png');
    expect(bytes('turn.png').readUInt32BE(bytes('turn.png').indexOf('acTL') + 4)).toBe(6);
  });

  test('a layer that a game may yet add gets a warning', async () => {
    expect((await project().render('a.scene.ts --hide-layer smoke -o out.png')).stderr).toMatch(
      /^warning: a.scene.ts: --hide-layer: .* at the start/,
    );
  });

  test('an option that does not apply gets a warning', async () => {
    expect((await project().render('a.scene.json --view top -o out.png')).stderr).toMatch(
      /^warning: a.scene.json: --view means nothing/,
    );
  });
});

test.each([
  ['a.scene.json', "required option '-o"],
  ['a.scen.json -o out.png', 'it does not exist. Did you mean "a.scene.json"?'],
  ['a.png -o out.png', 'cannot be rendered'],
  ['a.obj -o out.jpg', '.jpg files cannot be written'],
  ['a.obj -o out.png --size 0x5', 'such as 1920x1080'],
  ['a.obj -o out.png --mode wirefram', 'Did you mean "wireframe"?'],
  ['a.obj -o out.png --time 1,5', 'Give a number'],
  ['a.obj -o out.png --frames 4 --shard 3/2', 'Give I/N'],
  ['a.obj -o out.png --turntable --fps 1e9', 'more than the limit of 1000000 frames'],
  ['a.obj -o out.png --shard 1/2', 'only one picture to share'],
  ['a.obj -o out.png --region 790,0,20,20', 'not within the 800×600 picture'],
  ['a.obj -o out.png --scale 1000', 'scale: '],
  ['a.scene.json -o out.png --hide-layer playr', 'Did you mean "player"?'],
  ['a.scene.ts -o out.png --root .', 'cannot be confined'],
  ['a.obj a.glb -o out.png', 'both a.obj and a.glb would be written here'],
  ['a.obj a.glb -o out/', 'both a.obj and a.glb would be written here'],
  ['a.obj --view top,left -o out.png', 'both a.obj (top) and a.obj (left)'],
])('render %s is refused', async (args, message) => {
  const { attempt, cwd } = project();
  const { status, stderr } = await attempt(args);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(existsSync(join(cwd, 'out.png'))).toBe(false);
});

test.each([
  ['a.scene.json --mode depth', 'a.scene.json: mode: a 2D scene has no depth'],
  ['a.scene.json --hide-layer playr', 'a.scene.json: --hide-layer: there is no object or layer named "playr"'],
  ['a.scene.json --background bleu', 'a.scene.json: background: "bleu" is not a colour'],
  ['unlit.json', 'unlit.json: uniforms.glow: the shader "unlit" has no such uniform'],
  ['tinted.js --frames 3', 'tinted.js: uniforms.amount: it takes a number'],
])('what only drawing shows in %s is refused with the file’s name', async (args, message) => {
  const { attempt, bytes, list } = project({
    'out/old.png': 'old',
    'unlit.json': { objects: [{ mesh: 'quad', uniforms: { glow: 1 } }] },
    'tinted.js': `import { Scene } from 'ckrender';
      import { dissolve } from 'ckrender/shader';
      export default () => {
        const scene = new Scene();
        scene.resources.shaders.set('dissolve', dissolve);
        const quad = scene.add({ mesh: 'quad', shader: 'dissolve' });
        return { scene, update: () => void (quad.uniforms = { amount: 'red' }) };
      };`,
  });
  const { status, stderr } = await attempt(`${args} -o out/old.png`);
  expect([status, stderr]).toEqual([2, expect.stringContaining(`error: ${message}`)]);
  expect([list('out'), String(bytes('out/old.png'))]).toEqual([['old.png'], 'old']);
});

test('a message neither commands nor floods the terminal', async () => {
  const { stderr } = await project({ 'b.json': { objects: [{ mesh: `\x1b[2J${'x'.repeat(1e6)}` }] } }).attempt(
    'b.json -o out.png',
  );
  expect(stderr).toMatch(/^error: b.json:1: .* "\\x1b\[2Jx{1,1000}…x+". Use one of "quad", "cube".\n$/);
});

test('--root confines references, also through a link', async () => {
  const using = (file) => ({ textures: { a: file } });
  const { attempt, render, cwd } = project({
    'in/b.png': SAMPLES['.png'],
    'in/near.json': using('b.png'),
    'in/far.json': using('../a.png'),
    'in/linked.json': using('up/a.png'),
  });
  symlinkSync(cwd, join(cwd, 'in', 'up'), 'junction');
  await render('in/near.json --root in -o out.png');
  for (const input of ['in/far.json', 'in/linked.json', 'a.obj']) {
    await render(`${input} -o out.png`);
    expect(await attempt(`${input} --root in -o out.png`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('is outside the root folder'),
    });
  }
});

describe('nothing is lost', () => {
  const user = { textures: { a: 'a.png' } };

  test.each([
    'user.json -o a.png',
    'user.json -o link/a.png',
    'a.obj user.json -o {name}.png',
    'user.json -o user.json --format png',
    'module.ts -o a.png',
  ])('render %s leaves its inputs alone', async (args) => {
    const module = `import { loadScene } from 'ckrender';
      export default async () => ({ scene: await loadScene(new URL('user.json', import.meta.url)) });`;
    const { attempt, bytes, cwd } = project({ 'user.json': user, 'module.ts': module });
    symlinkSync(cwd, join(cwd, 'link'), 'junction');
    expect(await attempt(args)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('it is an input, or a file that one uses'),
    });
    expect([bytes('a.png'), JSON.parse(bytes('user.json'))]).toEqual([SAMPLES['.png'], user]);
  });

  test.skipIf(process.platform === 'win32')('Ctrl-C leaves the old file, and no other', async () => {
    const { cwd, list, bytes } = project({ 'out/old.png': 'old' });
    const child = spawn(process.execPath, [BIN, ...'render a.scene.json --frames 1000000 -o out/old.png'.split(' ')], {
      cwd,
    });
    await vi.waitFor(() => expect(list('out')).toHaveLength(2), 30_000).finally(() => child.kill('SIGINT'));
    await once(child, 'close');
    expect([list('out'), String(bytes('out/old.png'))]).toEqual([['old.png'], 'old']);
  });

  test.skipIf(process.platform === 'win32')('running out of room leaves the old file, and no other', async () => {
    const { cwd, list, bytes } = project({ 'out/old.png': 'old' });
    const command = [process.execPath, BIN, ...'render a.scene.json --frames 1000 -o out/old.png'.split(' ')];
    const { status, stderr } = await run('sh', ['-c', 'ulimit -f 8; exec "$@"', 'sh', ...command], { cwd });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^error: out.old.png: it cannot be written: .*\n$/)]);
    expect([list('out'), String(bytes('out/old.png'))]).toEqual([['old.png'], 'old']);
  });

  test('a reader that leaves early gets a message, not a stack trace', async () => {
    const child = spawn(process.execPath, [BIN, ...'render a.scene.json --frames 1000000 -o -'.split(' ')], {
      cwd: project().cwd,
    });
    child.stdout.once('data', () => child.stdout.destroy());
    const [message, [status]] = await Promise.all([child.stderr.toArray(), once(child, 'close')]);
    expect([status, message.join('')]).toEqual([2, 'error: standard output: its reader closed it before the end.\n']);
  });
});

test('a scene file loads no other format’s code, and the compile cache is used', async () => {
  const { cwd } = project();
  const env = { ...process.env, NODE_COMPILE_CACHE: join(cwd, 'cache'), NODE_DEBUG_NATIVE: 'COMPILE_CACHE' };
  const render = () => ckrender('render a.scene.json -o out.png --threads 1', { cwd, env });
  await render();
  const uses = (await render()).stderr
    .matchAll(/([\w-]+)\.js was (accepted|rejected)/g)
    .map(([, name, outcome]) => `${name} ${outcome}`);
  const expected = ['cli-scene', 'command', 'compile-lazily', 'core', 'rolldown-runtime', 'scene-file', 'validation'];
  expect(
    uses
      .filter((use) => !use.startsWith('ckrender'))
      .toArray()
      .sort(),
  ).toEqual(expected.map((name) => `${name} accepted`));
});
