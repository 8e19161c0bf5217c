import { expect, test } from 'vitest';
import { LIMITS } from '../../src/limits.ts';
import { load, TRIANGLE } from './load.ts';

test.each([
  ['f 1 2 4\nf 1 2 3', '4: there is no vertex 4: the file has 3 "v" lines.'],
  ['f 1 2 -4', '4: there is no vertex -4: only 3 "v" lines come before.'],
  ['vt 0 0\r\n\r\nf 1/1 2/2 3/1', '6: there is no texture coordinate 2: the file has 1 "vt" lines.'],
  ['vn 0 0 1\rf 1//1 2//7 3//1', '5: there is no normal 7'],
  ['f 0 1 2', '4: "0" does not name a vertex. Write v, v/vt, v//vn or v/vt/vn, counted from 1.'],
  ['f 1 2.5 3', '4: "2.5" does not name a vertex'],
  ['f 1 2 3/1/1/1', '4: "3/1/1/1" does not name a vertex'],
  ['f 1 2 4294967297', '4: "4294967297" is too large.'],
  ['f 1 2', '4: a face needs 3 or more vertices, but has 2. The file seems to be cut short.'],
  ['l 1\n', '4: a line needs 2 or more vertices, but has 1.'],
  ['v 1 2\nv 1 2 3', '4: a number is missing.'],
  ['v 1 nan 3', '4: "nan" is not a finite number.'],
  ['v 1 -1.#IND00 3', '4: "-1.#IND00" is not a finite number.'],
  ['vn 0 up 0', '4: "up" is not a finite number.'],
  ['v 1 - 3', '4: "-" is not a finite number.'],
  ['v 1 2e 3', '4: "2e" is not a finite number.'],
  ['v 1 1e39 3', '4: "1e39" is too large.'],
  ['v 1,5 2,0 3,0', '4: "1,5" is not a finite number. Write "." before decimals, and spaces between numbers.'],
  [`v 1 2 ${'x'.repeat(999)}`, `4: "${'x'.repeat(40)}…" is not`],
  ['surf 0 1 0 1 1 2 3', '4: free-form curves and surfaces are not drawn. Export the model as polygons.'],
])('refuses case %#', async (statements, message) => {
  await expect(load(TRIANGLE + statements)).rejects.toThrow(`model.obj:${message}`);
});

test.each(['nan', '-NaN', '-nan(ind)', '-1.#IND00', '1.#QNAN0'])('%s in a normal or a UV reads as 0', async (nan) => {
  const model = (word) => load(`${TRIANGLE}vn ${word} ${word} ${word}\nvt ${word} 1\nf 1/1/1 2/1/1 3/1/1`);
  const [{ geometry }, { geometry: clean }] = [await model(nan), await model('0')];
  expect([geometry.normals, geometry.uvs]).toEqual([clean.normals, clean.uvs]);
  expect([...geometry.uvs.subarray(0, 2)]).toEqual([0, 1]);
});

test('a face past the limit is refused', async () => {
  const face = `f${' 1'.repeat(LIMITS.faceCorners + 1)}`;
  await expect(load(TRIANGLE + face)).rejects.toThrow(
    'model.obj:4: there are more corners in this face than the limit',
  );
});

test('a file of another kind is named as such, and not quoted', async () => {
  const noVertices = 'model.obj: there are no vertices. A Wavefront OBJ file has lines such as "v 0 1 0".';
  await expect(load('')).rejects.toThrow(noVertices);
  await expect(load('version 1\noid sha256:4d7a\nsize 12345\n')).rejects.toThrow(noVertices);
  await expect(load(Buffer.from(`\ufeff${TRIANGLE}`, 'utf16le'))).rejects.toThrow('it is binary, or UTF-16 text');
});
