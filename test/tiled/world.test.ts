import { expect, test } from 'vitest';
import { Camera2D, PerspectiveCamera } from '../../src/scene/camera.ts';
import { Scene } from '../../src/scene/scene.ts';
import { draw, layer, modelOf, render, rowsOf, sceneOf, tileset, tmx } from './maps.ts';

const room = (cell, name = 'Ground') => tmx({}, tileset(), layer(cell, { name }));
const pattern = (regexp) => ({ type: 'world', patterns: [{ regexp, multiplierX: 2, multiplierY: 2, offsetX: 1 }] });

test('listed maps are drawn in order, and then those that patterns find', async () => {
  const world = {
    ...pattern('r_(-?\\d+)_(-?\\d+)'),
    maps: [{ fileName: 'a.tmx', x: 0, y: 0, width: 999, height: 999 }],
  };
  const files = {
    'a.tmx': room(1),
    'r_0_0.tmx': room(2),
    'r_-1_1.tmx': room(3, 'Cellar'),
    'r_5_5.tmx.png': 'not a map',
  };
  expect(await draw(world, { files })).toEqual(['.aef', '.cgh', 'ij..', 'kl..']);
  expect(await draw(world, { files, hideLayers: ['cellar'] })).toEqual(['.aef', '.cgh', '....', '....']);
});

test('in a scene, a map is only read when the camera nears it', async () => {
  const maps = ['near.tmx', 'far.tmx', 'lost.tmx'].map((fileName, i) => ({
    fileName,
    x: 9000 * i,
    y: 0,
    width: 2,
    height: 2,
  }));
  const model = await modelOf({ maps }, { files: { 'near.tmx': room(1), 'far.tmx': room(2) } });
  const scene = new Scene({ background: 'transparent', camera: new Camera2D({ viewport: [2, 2] }) });
  const group = scene.add(model.instantiate(scene));
  group.transform.position = [0, 5000];
  const lookAt = async (x) => {
    scene.camera.transform.position = [x + 1, 4999];
    return [rowsOf(await render(scene))[0], group.children.map(({ name }) => name)];
  };
  expect(await lookAt(0)).toEqual(['ab', ['near.tmx']]);
  expect(await lookAt(9000)).toEqual(['ef', ['far.tmx']]);
  await expect(lookAt(18_000)).rejects.toThrow(/maps\[2\]\.fileName: "lost.tmx"/);
});

test('a world is refused in 3D, where nothing would load it', async () => {
  const model = await modelOf({ maps: [{ fileName: 'a.tmx' }] }, { files: { 'a.tmx': room(1) } });
  expect(() => model.instantiate(new Scene({ camera: new PerspectiveCamera() }))).toThrow(/only for a 2D camera/);
});

test.for([
  [{ maps: [] }, /has no maps/],
  [{ maps: [{ fileName: 'gone.tmx' }] }, /level.tmx:4: maps\[0\].fileName: "gone.tmx"/],
  [{ maps: [{ fileName: 'self.json' }] }, /self.json: the file is a world, not a Tiled map/],
  [pattern('('), /is not a regular expression/],
  [pattern('(a+)'), /does not capture two whole numbers/],
  [pattern('(a*)*(a*)*b'), /takes too long/],
])('%j is refused', async ([world, message]) => {
  const files = { 'self.json': { maps: [{ fileName: 'self.json' }] }, [`${'a'.repeat(80)}.tmx`]: room(1) };
  await expect(sceneOf(world, { files })).rejects.toThrow(message);
});
