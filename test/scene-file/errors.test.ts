import { expect, test } from 'vitest';
import { InputError } from '../../src/errors.ts';
import { LIMITS } from '../../src/limits.ts';
import { pngOf } from '../support/samples.ts';
import { keys, load, TERRAIN } from './load.ts';

async function refusal(scene) {
  const error = await load(scene).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  return error.message;
}

const one = (object) => ({ ...TERRAIN, objects: [object] });
const map = (tilemap) => one({ tilemap: { tileset: 'terrain', ...tilemap } });
const mesh = (rest) => ({
  meshes: {
    m: {
      positions: [
        [0, 0],
        [1, 0],
        [0, 1],
      ],
      ...rest,
    },
  },
});

test.each([
  [
    '{\n"objects": [\n{},\n{ "mesh": "quad",\n"colour": "red" }]}',
    'a.scene.json:5: objects[1].colour: this key is unknown. Did you mean "color"?',
  ],
  [
    '{"objects": [{\n"children": [\n{ "mesh": "qaud" }]}]}',
    'a.scene.json:3: objects[0].children[0].mesh: there is no mesh "qaud". Did you mean "quad"?',
  ],
  [
    '{\n"textures": {\n"a": "atlsa.png" }}',
    'a.scene.json:3: textures.a: "atlsa.png" does not exist. Did you mean "atlas.png"?',
  ],
  [
    '{"camera": {"type": "perspective",\n"near": 5,\n"far": 2}}',
    'a.scene.json:3: camera.far: 2 is not beyond the near plane at 5. Raise "far" or lower "near".',
  ],
  [
    '{"meshes": {"a.b": {"positions": [[0, 0]], "indices": [0,\n0,\n7]}}}',
    'a.scene.json:3: meshes.a.b.indices[2]: there is no vertex 7. Vertices are counted from 0 to 0.',
  ],
  ['{"gizmo": true\n"grid": true}', 'a.scene.json:2: a comma is missing before this.'],
  ['{"objects": [],\n"objects": []}', 'a.scene.json:2: the key "objects" is given twice. Keep one of them.'],
  ['{"objects": [\n{', 'a.scene.json:2: the file ends too soon. Close every bracket, or get a whole copy of the file.'],
  ['', 'a.scene.json: the file is empty.'],
])('%j is refused with its line', async (text, message) => {
  expect(await refusal(text)).toBe(message);
});

test.each(
  [
    ['[]', '[] is not an object'],
    ['null', 'null is not an object'],
    ["{'grid': true}", 'straight double quotes'],
    ['{"__proto__": {"gizmo": true}}', '__proto__: this key is unknown'],
    ['{/**/"textures": {"__proto__": "atlas.png"}}', 'textures.__proto__: this key is reserved'],
    ['{"objects": [{"position": [1e999, 0]}]}', 'objects[0].position[0]: '],
    ['{"objects": [{"rotation": 1e999}]}', 'objects[0].rotation: Infinity is not within ±1e38'],
    ['['.repeat(100_000) + ']'.repeat(100_000), 'nested more than 600 deep'],
    ['['.repeat(100_000), 'nested more than 600 deep'],
    [`{"objects": [${'{"children": ['.repeat(280)}${']}'.repeat(280)}]}`, 'nested more than 256 deep'],
    [{ version: 2 }, 'version: 2 is not a version'],
    [{ viewport: [1e6, 1] }, 'viewport[0]: 1000000 is not between 1 and 131072'],
    [{ background: 'bleu' }, 'background: "bleu" is not a colour'],
    [{ samples: 2 }, 'samples: 2 is unknown. Use one of 1, 4, 16.'],
    [{ camera: { type: 'perspectve' } }, 'camera.type: "perspectve" is unknown. Did you mean "perspective"?'],
    [{ camera: { fov: 40 } }, 'camera.fov: the default type, "2d", has no such key. Add "type": "perspective".'],
    [
      { camera: { follow: 'hero' }, objects: [{ name: 'Hero' }] },
      'camera.follow: there is no object or layer named "hero". Did you mean "Hero"?',
    ],
    [{ camera: { animate: { zoom: keys(1, 0) } } }, 'camera.animate.zoom[1].value: 0 is not greater than 0'],
    [{ lights: [{ direction: [0, 1, 0] }] }, 'lights[0].type: this key is missing'],
    [{ lights: [{ type: 'directional', direction: [0, 0, 0] }] }, 'lights[0].direction: '],
    [{ textures: { a: 'https://localhost/a.png' } }, 'is a URL'],
    [{ textures: { a: 'wedge.obj' } }, 'is not a type of image file'],
    [one({ position: '1, 2' }), 'position: "1, 2" is not [x, y] or [x, y, z]'],
    [one({ rotation: [0, 90, 0] }), 'For angles, write { "yaw"'],
    [one({ color: [255, 0, 0] }), 'For channels up to 255'],
    [one({ texture: 'atlas' }), 'texture: the object draws nothing'],
    [one({ mesh: 'quad', texture: 'atlas', region: [6, 0, 4, 4] }), 'region: [6, 0, 4, 4] is not a block'],
    [one({ mesh: 'quad', shader: 'ton' }), 'Did you mean "toon"?'],
    [one({ mesh: 'quad', shader: 'lambert', uniforms: { a: 1 } }), 'uniforms.a: '],
    [
      one({ mesh: 'quad', shader: 'dissolve', uniforms: { amount: 'red' } }),
      'objects[0].uniforms.amount: it takes a number',
    ],
    [
      one({ mesh: 'quad', shader: 'dissolve', animate: { uniforms: { amount: keys([0, 1]) } } }),
      'objects[0].animate.uniforms.amount: it takes a number',
    ],
    ['// a: b\n{"gizmo": true,\n  // c\n"gizmo": false}', 'a.scene.json:4: the key "gizmo" is given twice'],
    [one({ mesh: 'quad', skin: { joints: [] } }), 'has no "joints"'],
    [one({ model: 'fox' }), 'model: there is no model "fox"'],
    [
      one({ mesh: 'quad', animate: { texture: keys('atlas', 'atlus') } }),
      'animate.texture[1].value: there is no texture "atlus"',
    ],
    [one({ animate: { scale: keys(1, 2).reverse() } }), 'animate.scale[1].time: 0 is before'],
    [one({ animate: { rotation: [] } }), 'animate.rotation: there are no keyframes'],
    [map({ colums: 2 }), 'colums: this key is unknown. Did you mean "columns"?'],
    [map({ columns: 2, cells: [1, 5] }), 'tilemap.cells[1]: there is no tile 5. The tileset has tiles 1 to 4.'],
    [map({ columns: 2, cells: [1, -1] }), 'tilemap.cells[1]: -1 is not a cell'],
    [map({ columns: 2, cells: [1, 1, 1] }), '3 cells do not fill'],
    [map({ cells: [[1, 1], [1]] }), 'tilemap.cells[1]: this is not a row of 2 cells'],
    [mesh({ uvs: [[0, 0]] }), 'meshes.m.uvs: there are 1 for 3 vertices'],
    [mesh({ joints: [[0], [0], [0]], weights: [[1], [0], [1]] }), 'meshes.m.weights[1]: '],
  ].map(([scene, part]) => [part, scene]),
)('a refusal says: %s', async (part, scene) => {
  expect(await refusal(scene)).toContain(part);
});

test('a small file cannot unpack to more than the limits', async () => {
  const sheet = `data:image/png;base64,${pngOf(2100, 2100).toString('base64')}`;
  expect(await refusal({ textures: { sheet }, tilesets: { dots: { texture: 'sheet', tileSize: [1, 1] } } })).toContain(
    'tilesets.dots: with this one, the tilesets pass the limit',
  );
  expect(await refusal(`{"objects": [{"children": [${'0,'.repeat(LIMITS.sceneObjects)}0]}]}`)).toContain(
    'objects: the scene has more objects than the limit',
  );
  expect(await refusal(`[${'[],'.repeat(LIMITS.jsonBrackets)}0]`)).toContain('more lists and objects than the limit');
});
