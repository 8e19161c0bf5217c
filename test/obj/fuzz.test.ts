import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { fuzz, mutateBytes, mutateText } from '../support/mutate.ts';
import { loadAsScene } from './load.ts';

const OBJ = `mtllib m.mtl
v 0 0 0 1 0 0
v 4 0 0.5
v 4 4 0
v 2 1 -1e-2
v 0 4 0
vt 0 0
vt 1 0.5
vn 0 0 1
usemtl wall
s 1
f 1/1 2/2 3/1 4/2 5/1
usemtl glass
s off
f -1//1 -2//1 \\
  -3
l 1 2 3
p 4 5
`;
const MTL = `newmtl wall
Kd 1 0.5 0.25
map_Kd -s 2 2 1 -o 0.5 0 -clamp on t.png
map_d t.png
newmtl glass
d 0.5
Tr 0.5
`;
const TEXTURE = PNG.sync.write({ width: 1, height: 1, data: Buffer.from([1, 2, 3, 4]) });

test.each([
  ['OBJ text', (seed) => [mutateText(OBJ, seed), MTL]],
  ['OBJ bytes', (seed) => [mutateBytes(Buffer.from(OBJ), seed), MTL]],
  ['MTL text', (seed) => [OBJ, mutateText(MTL, seed)]],
])('damaged %s loads or is refused by name', async (_, damage) => {
  const { accepted, refused } = await fuzz((seed) => {
    const [obj, mtl] = damage(seed);
    return loadAsScene(obj, {}, { 'm.mtl': mtl, 't.png': TEXTURE });
  });
  expect(Math.min(accepted, refused)).toBeGreaterThan(10);
});
