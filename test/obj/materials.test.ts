import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { corners, load, TRIANGLE } from './load.ts';

const png = (...pixels) => PNG.sync.write({ width: pixels.length, height: 1, data: Buffer.from(pixels.flat()) });
const texels = ({ texture }) => [...new Uint8Array(texture.image.pixels.slice().buffer)];
const RED = [255, 0, 0, 255];
const FACE = `${TRIANGLE}vt 0 0\nvt 1 0\nvt 0 1\nusemtl a\nf 1/1 2/2 3/3\n`;
const withMtl = (statements, files) => load(`mtllib m.mtl\n${FACE}`, { 'm.mtl': `newmtl a\n${statements}`, ...files });

test('each material gets one part, and a face before any has none', async () => {
  const obj = `mtllib one.mtl my two.mtl\n${TRIANGLE}f 1 2 3\nusemtl brick #2\nf 1 2 3\nusemtl __proto__\nf 1 2 3\nusemtl brick #2 # again\nf 3 2 1\nusemtl (null)\nf 1 2 3`;
  const { parts, warnings } = await load(obj, {
    'one.mtl': '\ufeffnewmtl\tbrick #2\t\r\n  Kd 1 0.5 0\r\n',
    'my two.mtl': 'newmtl __proto__\nkd 0.25\nnewmtl unused\nmap_Kd gone.png',
  });
  expect(parts.map(({ geometry, material }) => [geometry.indices.length / 3, material?.color])).toEqual([
    [2, undefined],
    [2, [1, 0.5, 0, 1]],
    [1, [0.25, 0.25, 0.25, 1]],
  ]);
  expect(warnings).toEqual([]);
});

test.each([
  ['d 0.25', 0.25],
  ['d -halo 0.25', 0.25],
  ['Tr 0.25', 0.75],
  ['d 0.5\nTr 0.9', 0.5],
  ['Tr 1', 1],
  ['d 0', 1],
])('%j gives an alpha of %d', async (statements, alpha) => {
  expect((await withMtl(statements)).material.color[3]).toBe(alpha);
});

test.each([
  'tex/my wall.png',
  '.\\tex\\my wall.png',
  '"tex/my wall.png"',
  'TEX\\My Wall.PNG',
  '-bm 1 -blendu off tex/my wall.png',
])('a texture may be named as %s', async (reference) => {
  const { material, warnings } = await withMtl(`Kd 0.5 1 1\nmap_Kd ${reference}`, { 'tex/my wall.png': png(RED) });
  expect([texels(material), material.color, material.texture.filter]).toEqual([RED, [0.5, 1, 1, 1], 'mipmap']);
  expect(warnings).toEqual([]);
});

test('a texture is relative to its MTL file, and is shared', async () => {
  const { parts } = await load(`mtllib art\\m.mtl\n${FACE}usemtl b\nf 1 2 3`, {
    'art/m.mtl': 'newmtl a\nmap_Kd 1.png\nnewmtl b\nmap_Kd 1.png',
    'art/1.png': png(RED),
  });
  expect(texels(parts[0].material)).toEqual(RED);
  expect(parts[1].material.texture).toBe(parts[0].material.texture);
});

test('black does not hide a texture', async () => {
  expect((await withMtl('Kd 0 0 0\nmap_Kd t.png', { 't.png': png(RED) })).material.color).toEqual([1, 1, 1, 1]);
  expect((await withMtl('Kd 0 0 0')).material.color).toEqual([0, 0, 0, 1]);
});

test("a map's options scale, move and clamp it", async () => {
  const { geometry, material } = await withMtl('map_Kd -s 2 4 1 -o 0.5 -clamp on 2.png', { '2.png': png(RED) });
  expect(corners(geometry, 'uvs')).toEqual([
    [0.5, 0],
    [2.5, 0],
    [0.5, 4],
  ]);
  expect(material.texture.wrap).toEqual(['clamp', 'clamp']);
});

test.each([
  ['grey level', png([10, 10, 10, 255], [200, 200, 200, 255])],
  ['own alpha', png([0, 0, 0, 10], [0, 0, 0, 200])],
])('map_d gives its %s as alpha', async (_, mask) => {
  const { material } = await withMtl('map_Kd t.png\nmap_d mask.png', { 't.png': png(RED), 'mask.png': mask });
  expect(texels(material)).toEqual([255, 0, 0, 10, 255, 0, 0, 200]);
});

test('an opaque picture named as both maps stays opaque', async () => {
  expect(texels((await withMtl('map_Kd t.png\nmap_d t.png', { 't.png': png(RED) })).material)).toEqual(RED);
});

test('a missing MTL file gives one warning and grey', async () => {
  const { material, warnings } = await load(`mtllib gone.mtl\n${FACE}`);
  expect(material.color).toEqual([0.8, 0.8, 0.8, 1]);
  expect(warnings).toEqual([expect.stringMatching(/^model.obj:1: "gone.mtl" does not exist, so the model is drawn/)]);
});

test('an unknown material suggests the nearest', async () => {
  const { warnings } = await load(`mtllib m.mtl\n${FACE}`, { 'm.mtl': 'newmtl A' });
  expect(warnings).toEqual(['model.obj:8: there is no material "a", so grey is used. Did you mean "A"?']);
});

test.each([
  ['gone.png', 'does not exist'],
  ['t.tga', 'is not a type of image file'],
])('the texture %s gives a warning and the plain colour', async (reference, cause) => {
  const { material, warnings } = await withMtl(`Kd 0 1 0\nmap_Kd ${reference}`, { 't.tga': 'x' });
  expect(material).toEqual({ color: [0, 1, 0, 1] });
  expect(warnings).toEqual([expect.stringContaining(`m.mtl:3: "${reference}" ${cause}`)]);
});

test('a damaged texture or MTL file is refused', async () => {
  await expect(withMtl('map_Kd t.png', { 't.png': png(RED).subarray(0, 40) })).rejects.toThrow(/^t\.png: /);
  await expect(withMtl('Kd 1 x 1')).rejects.toThrow('m.mtl:2: "x" is not a finite number.');
});

test('names that are not UTF-8 stay apart', async () => {
  const [obj, mtl] = [
    `mtllib m.mtl\n${TRIANGLE}usemtl é\nf 1 2 3\nusemtl ü\nf 1 2 3`,
    'newmtl é\nKd 0\nnewmtl ü\nKd 1',
  ];
  const { parts } = await load(Buffer.from(obj, 'latin1'), { 'm.mtl': Buffer.from(mtl, 'latin1') });
  expect(parts.map(({ material }) => material.color[0])).toEqual([0, 1]);
});
