import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/scratch.ts';

const INEXACT_CODE = `export const a = Math.sin(1);
export const b = 2 ** 0.5;
export const { hypot, sqrt } = Math;
export const c = globalThis.Math['random']();
export const d = (x) => (x **= 2);
export const exact = Math.sqrt(2) * Math.round(Math.PI);
`;

test('the linter forbids inexact maths wherever it can reach a pixel, and only there', () => {
  const folders = ['src', 'scenes', 'examples', 'bench'];
  const root = scratchFolder(Object.fromEntries(folders.map((folder) => [`${folder}/deep/code.ts`, INEXACT_CODE])));
  for (const name of ['.oxlintrc.json', 'lint']) cpSync(name, join(root, name), { recursive: true });
  const { stdout } = spawnSync(process.execPath, [resolve('node_modules/oxlint/bin/oxlint'), '--format=json'], {
    cwd: root,
  });
  const found = JSON.parse(String(stdout)).diagnostics.filter(({ code }) => code.includes('exact-maths'));
  expect(found.map(({ filename, labels }) => `${filename.split(/[\\/]/)[0]}:${labels[0].span.line}`).sort()).toEqual(
    ['examples', 'scenes', 'src'].flatMap((folder) => [1, 2, 3, 4, 5].map((line) => `${folder}:${line}`)),
  );
});
