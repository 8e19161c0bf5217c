// Lint forbids circles of files. This holds the folders to one direction, types included.
import { globSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { expect, test } from 'vitest';
import { PROJECT } from './support/command.ts';

const SOURCE = join(PROJECT, 'src');

/** What each folder may import, besides the files at the top of src/. Each names only those above it. */
const MAY_IMPORT = {
  math: [],
  simd: [],
  image: ['math', 'simd'],
  shaders: ['math', 'simd'],
  pipeline: ['math', 'simd', 'shaders'],
  scene: ['math', 'image', 'shaders'],
  culling: ['math', 'scene'],
  renderer: ['math', 'image', 'shaders', 'pipeline', 'scene', 'culling'],
  engine: ['math', 'scene'],
  formats: ['math', 'simd', 'image', 'shaders', 'scene'],
  load: ['math', 'image', 'scene', 'renderer', 'engine', 'formats'],
  output: ['math', 'image', 'scene', 'renderer'],
  golden: ['math', 'image', 'scene', 'renderer', 'load', 'output'],
  preview: ['math', 'image', 'scene', 'renderer', 'engine', 'load'],
  cli: ['math', 'image', 'scene', 'renderer', 'formats', 'load', 'output', 'golden', 'preview'],
};

const folderOf = (path) => dirname(path).split(sep)[0];
const importsOf = (path) =>
  Array.from(readFileSync(join(SOURCE, path), 'utf8').matchAll(/(?:from |import[ (])'([^']+)'/g), ([, name]) => name);
const files = globSync('*/**/*.ts', { cwd: SOURCE });

test('a folder imports only from those that it may', () => {
  const crossings = files.flatMap((file) =>
    importsOf(file)
      .filter((name) => name.startsWith('.') && name.endsWith('.ts'))
      .map((name) => ({ file, target: join(dirname(file), name) }))
      .filter(({ target }) => !['.', folderOf(file)].includes(folderOf(target))),
  );
  expect(crossings.length).toBeGreaterThan(100);
  expect(crossings.filter(({ file, target }) => !MAY_IMPORT[folderOf(file)].includes(folderOf(target)))).toEqual([]);
});

test('the formats reach files only through load/', () => {
  const reaching = (file) => importsOf(file).some((name) => /^node:(?:fs|http|net|child_process)/.test(name));
  expect(files.filter(reaching).map(folderOf)).toContain('load');
  expect(files.filter(reaching).map(folderOf)).not.toContain('formats');
});
