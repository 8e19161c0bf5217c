import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/limits.ts';

test('docs/limits.md gives every limit', () => {
  const page = readFileSync(new URL('../../docs/limits.md', import.meta.url), 'utf8');
  const rows = page
    .matchAll(/^\| `(\w+)` +\| +([\d,]+) \|/gm)
    .map(([, name, limit]) => [name, Number(limit.replaceAll(',', ''))]);
  expect(Object.fromEntries(rows)).toEqual(LIMITS);
});
