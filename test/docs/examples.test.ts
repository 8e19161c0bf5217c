// Runs the examples of each page in a project of its own. A block that starts with `// NAME.EXT` is saved as that.
import { cpSync, existsSync, globSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ckrender, PROJECT, run } from '../support/command.ts';
import { SAMPLES } from '../support/samples.ts';
import { scratchFolder, writeFiles } from '../support/scratch.ts';

const PAGES = globSync(['README.md', 'docs/*.md'], { cwd: PROJECT });
const COPIED_FOLDERS = ['assets', 'examples', 'scenes'];
const EXTENSIONS = { ts: '.ts', js: '.js', jsonc: '.scene.json' };
const COMMAND = /^(?:(?:npx )?ckrender|node bin\/ckrender\.js) ([^|#>\n]*)/gm;
const COMPILER_OPTIONS = {
  strict: true,
  noEmit: true,
  module: 'nodenext',
  target: 'esnext',
  types: ['node'],
  allowImportingTsExtensions: true,
  skipLibCheck: true,
};

const textOf = (page) => readFileSync(join(PROJECT, page), 'utf8');
const node = (args, cwd) => run(process.execPath, args, { cwd });

function blocksOf(page) {
  return Array.from(textOf(page).matchAll(/^```(ts|js|jsonc|sh)\n([^]*?)^```/gm), ([, language, code], i) => {
    const name = /^\/\/ ([\w./-]+\.\w+)\n/.exec(code)?.[1] ?? `example-${i + 1}${EXTENSIONS[language] ?? '.sh'}`;
    return { language, code, name };
  });
}

function createProject(blocks) {
  const cwd = scratchFolder({
    'package.json': { type: 'module' },
    'tsconfig.json': {
      compilerOptions: COMPILER_OPTIONS,
      files: blocks.map(({ name }) => name).filter((name) => name.endsWith('.ts')),
    },
  });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(PROJECT, join(cwd, 'node_modules', 'ckrender'), 'junction');
  for (const name of ['@types', 'vitest'])
    symlinkSync(join(PROJECT, 'node_modules', name), join(cwd, 'node_modules', name), 'junction');
  for (const name of COPIED_FOLDERS) cpSync(join(PROJECT, name), join(cwd, name), { recursive: true });
  for (const { code } of blocks) {
    // The reader's own files get stand-ins. Those said to be in the project must really be there.
    for (const [path] of code.matchAll(/(?<![\w./{}%*-])\w[\w./-]*\.\w+/g)) {
      const extension = Object.keys(SAMPLES).find((ending) => path.endsWith(ending));
      if (extension && !COPIED_FOLDERS.includes(path.split('/')[0])) writeFiles(cwd, { [path]: SAMPLES[extension] });
    }
  }
  writeFiles(cwd, Object.fromEntries(blocks.map(({ name, code }) => [name, code])));
  return cwd;
}

/** What shows that a block works: functions that each run a program. */
function checksOf({ language, code, name }, cwd) {
  if (language === 'sh') {
    return Array.from(code.replaceAll('\\\n', ' ').matchAll(COMMAND), ([, line]) => {
      const args = Array.from(line.matchAll(/(['"])(.*?)\1|\S+/g), ([word, , quoted]) => quoted ?? word).flatMap(
        (word) => (word.includes('*') ? globSync(word, { cwd }) : word),
      );
      // The preview never ends. Its help comes only once its options have been read.
      return () => ckrender(args[0] === 'preview' ? [...args, '--help'] : args, { cwd });
    });
  }
  if (/\.scene\.\w+$/.test(name))
    return [() => ckrender(['render', name, '--time', '0.5', '-o', 'example.png'], { cwd })];
  if (/\.test\.\w+$/.test(name))
    return [() => node([join(PROJECT, 'node_modules/vitest/vitest.mjs'), 'run', name, '--update'], cwd)];
  return language === 'jsonc' ? [] : [() => node([name], cwd)];
}

describe.each(PAGES)('%s', (page) => {
  const blocks = blocksOf(page);

  test.runIf(blocks.length > 0)('its examples work', async () => {
    const cwd = createProject(blocks);
    const expectSuccess = ({ status, stdout, stderr }, what) =>
      expect.soft(status, `${what}\n${stdout.slice(-2000)}${stderr}`).toBe(0);
    if (blocks.some(({ language }) => language === 'ts')) {
      expectSuccess(await node([join(PROJECT, 'node_modules/typescript/bin/tsc')], cwd), 'the type check');
    }
    for (const block of blocks) for (const check of checksOf(block, cwd)) expectSuccess(await check(), block.code);
  });

  test('its links lead somewhere', () => {
    const targets = Array.from(textOf(page).matchAll(/(?:\]\(|src=")(?!\w+:)([^)"#]+)/g), ([, target]) => target);
    expect(targets.filter((target) => !existsSync(join(PROJECT, dirname(page), target)))).toEqual([]);
  });
});
