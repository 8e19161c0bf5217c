// Installs the package as a user would, in an empty folder outside the checkout, and uses each part of it.
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { PROJECT, run } from '../support/command.ts';
import { SAMPLES } from '../support/samples.ts';
import { scratchFolder } from '../support/scratch.ts';

const fixture = (name) => readFileSync(join(PROJECT, 'test', 'fixtures', 'image', name));

const INPUTS = {
  'scene.scene.json': SAMPLES['.scene.json'],
  'map.tmx': SAMPLES['.tmx'],
  'model.glb': SAMPLES['.glb'],
  'mesh.obj': SAMPLES['.obj'],
  'module.scene.ts': SAMPLES['.scene.ts'],
  'photos.scene.json': {
    textures: { a: 'baseline.jpg', b: 'large.webp' },
    objects: ['a', 'b'].map((texture, i) => ({ mesh: 'quad', texture, scale: 99, position: [99 * i, 0] })),
  },
};

// The project has no "type", and checks the package's declarations too.
const CONSUMER = {
  ...INPUTS,
  // Their codecs are installed beside the package, and a large picture is decoded by a worker.
  'baseline.jpg': fixture('baseline.jpg'),
  'large.webp': fixture('large.webp'),
  'package.json': { name: 'consumer', private: true },
  'tsconfig.json': {
    compilerOptions: {
      strict: true,
      noEmit: true,
      module: 'nodenext',
      target: 'esnext',
      types: ['node'],
      exactOptionalPropertyTypes: true,
      noUncheckedIndexedAccess: true,
    },
    files: ['library.mts'],
  },
  'tsconfig.vitest.json': {
    extends: './tsconfig.json',
    compilerOptions: { skipLibCheck: true },
    files: ['golden.test.mts'],
  },
  'library.mts': `import { createRenderer, loadScene, type Frame } from 'ckrender';
    import { defineShader, vec4 } from 'ckrender/shader';
    const scene = await loadScene('scene.scene.json');
    scene.resources.shaders.set('blue', defineShader({ fragment: ({ color }) => vec4(0, 0, color.r, 1) }));
    scene.get('player').shader = 'blue';
    await using renderer = await createRenderer({ threads: 2 });
    let frame: Frame | undefined;
    for (let i = 0; i < 20; i++) frame = await renderer.render(scene, { size: [1024, 1024], into: frame });
    console.log(frame?.pixels[512 * 1024 + 504]?.toString(16));
    // @ts-expect-error The types are real.
    export const wrong: string = scene.samples;`,
  'golden.test.mts': `import { createRenderer, loadScene } from 'ckrender';
    import 'ckrender/vitest';
    import { expect, test } from 'vitest';
    test('a frame matches', async () => {
      await using renderer = await createRenderer();
      const frame = await renderer.render(await loadScene('scene.scene.json'), { time: Number(process.env['TIME'] ?? 0) });
      await expect(frame).toMatchGolden('square');
    });`,
};

async function succeed(cwd, program, ...args) {
  const { status, stdout, stderr } = await run(program, args, { cwd });
  expect(status, `${args.join(' ')}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}
const node = (cwd, ...args) => succeed(cwd, process.execPath, ...args);
/** By its script, since Windows cannot start `npm` without a shell. */
const npm = (cwd, ...args) => node(cwd, process.env.npm_execpath, ...args);

/** A repository with the checkout's files as they are now, and nothing built. */
async function freshRepository() {
  const folder = scratchFolder();
  const paths = await succeed(PROJECT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const path of paths.split('\0').filter((name) => name && existsSync(join(PROJECT, name))))
    cpSync(join(PROJECT, path), join(folder, path));
  for (const command of ['init', 'add .', '-c user.name=test -c user.email= commit -m copy'])
    await succeed(folder, 'git', ...command.split(' '));
  return `git+${pathToFileURL(folder)}`;
}

async function tarball() {
  const folder = scratchFolder();
  await npm(PROJECT, 'pack', '--pack-destination', folder);
  return join(folder, readdirSync(folder)[0]);
}

test.each([
  ['the tarball', async () => [await tarball()]],
  ['the tarball, with no scripts', async () => [await tarball(), '--ignore-scripts']],
  ['a git URL', async () => [await freshRepository()]],
])('it installs from %s', async (_, source) => {
  const cwd = scratchFolder(CONSUMER);
  const tools = ['typescript', '@types/node', 'vitest'].map((name) => `${name}@${manifest.devDependencies[name]}`);
  await npm(cwd, 'install', '--prefer-offline', '--no-audit', ...(await source()), ...tools);
  const shipped = readdirSync(join(cwd, 'node_modules', 'ckrender')).filter((name) => name !== 'node_modules');
  expect.soft(shipped).toEqual(['LICENSE', 'README.md', 'bin', 'dist', 'package.json', 'scene.schema.json']);

  await npm(cwd, 'exec', '--no', '--', 'ckrender', 'render', ...Object.keys(INPUTS), '-o', 'out');
  for (const name of Object.keys(INPUTS)) {
    const { data } = PNG.sync.read(readFileSync(join(cwd, 'out', `${name.split('.')[0]}.png`)));
    expect(
      data.some((byte, i) => byte !== data[i % 4]),
      `${name} is not blank`,
    ).toBe(true);
  }

  for (const config of ['tsconfig.json', 'tsconfig.vitest.json'])
    await node(cwd, 'node_modules/typescript/bin/tsc', '-p', config);
  expect(await node(cwd, 'library.mts')).toBe('ffff0000\n');

  const vitest = ['node_modules/vitest/vitest.mjs', 'run'];
  await node(cwd, ...vitest, '--update');
  await node(cwd, ...vitest);
  expect((await run(process.execPath, vitest, { cwd, env: { ...process.env, TIME: '1' } })).status).toBe(1);
});
