import { describe, expect, test } from 'vitest';
import { mat4 } from '../../src/math/matrix4.ts';
import { TileFlip } from '../../src/scene/tile-map.ts';
import { keys, load, TERRAIN } from './load.ts';

const near = (numbers) => numbers.map((number) => expect.closeTo(number, 9));

async function objectAt(time, object, rest = {}) {
  const scene = await load({ ...rest, objects: [object] });
  scene.animate(time);
  return scene.root.children[0];
}

test('an empty file has the defaults', async () => {
  const scene = await load({});
  expect(scene.camera).toMatchObject({ type: '2d', viewport: [800, 600], zoom: 1, eye: [0, 0, 0] });
  expect(scene).toMatchObject({ samples: 1, grid: undefined, gizmo: false, goldens: [{}], lights: [] });
});

test('comments, trailing commas, CRLF and a byte-order mark change nothing', async () => {
  const scene = await load(
    '\uFEFF// A scene\r\n{ "viewport": [3, 4,], /* "a": 1 */\r\n "objects": [{ "name": "a//b:" },], }',
  );
  expect(scene.camera.viewport).toEqual([3, 4]);
  expect(scene.root.children[0].name).toBe('a//b:');
});

test('settings reach the scene and its objects', async () => {
  const look = { mesh: 'quad', texture: 'atlas', region: [0, 4, 4, 4], opacity: 0.5, blend: 'add', parallax: [0.5, 1] };
  const scene = await load({
    background: 'transparent',
    samples: 4,
    grid: { spacing: 5 },
    goldens: [{ name: 'late', time: 2 }],
    textures: { atlas: { file: 'atlas.png', filter: 'mipmap', wrap: ['mirror', 'clamp'] } },
    objects: [{ position: [1, 2], scale: 2, children: [{ name: 'child', position: [3, 0], color: 'red', ...look }] }],
  });
  expect(scene).toMatchObject({
    background: [0, 0, 0, 0],
    samples: 4,
    grid: { spacing: 5 },
    goldens: [{ name: 'late', time: 2 }],
  });
  expect(scene.resources.textures.get('atlas')).toMatchObject({ filter: 'mipmap', wrap: ['mirror', 'clamp'] });
  expect(scene.get('child')).toMatchObject({ ...look, color: [1, 0, 0, 1] });
  expect(mat4.transformPoint(scene.get('child').worldMatrix, [0, 0, 0])).toEqual([7, 2, 0]);
});

test.each([[90], [{ roll: 90 }], [{ axis: [0, 0, 2], angle: 90 }], [[0, 0, 1, 1]]])(
  'the rotation %j is a quarter turn',
  async (rotation) => {
    expect((await objectAt(0, { rotation })).transform.right).toEqual(near([0, 1, 0]));
  },
);

describe('meshes', () => {
  const positions = [
    [0, 0],
    [1, 0],
    [0, 1, 5],
  ];
  const geometryOf = async (mesh) => (await load({ meshes: { mesh } })).resources.meshes.get('mesh').parts[0].geometry;

  test('vertex lists are padded and flattened', async () => {
    const geometry = await geometryOf({ positions, indices: [[2, 1, 0]], colors: ['red', [0, 1, 0], '#0000ff00'] });
    expect([...geometry.positions]).toEqual([0, 0, 0, 1, 0, 0, 0, 1, 5]);
    expect([...geometry.indices]).toEqual([2, 1, 0]);
    expect([...geometry.colors]).toEqual([1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 0]);
  });

  test('strips and loops become lines', async () => {
    expect([...(await geometryOf({ positions, topology: 'line-strip' })).indices]).toEqual([0, 1, 1, 2]);
    expect([...(await geometryOf({ positions, topology: 'line-loop' })).indices]).toEqual([0, 1, 1, 2, 2, 0]);
  });

  test('an OBJ file is a mesh or a model', async () => {
    const scene = await load({
      meshes: { a: 'wedge.obj' },
      models: { b: 'wedge.obj' },
      objects: [{ model: 'b', shader: 'lambert', blend: 'add' }],
    });
    const [part] = scene.root.children[0].children;
    expect(part).toMatchObject({ shader: 'lambert', blend: 'add' });
    expect(scene.resources.meshes.get(part.mesh).bounds).toEqual(scene.resources.meshes.get('a').bounds);
  });

  test('a skin takes the nearest bones, in the pose before animation', async () => {
    const figure = (x) => ({
      mesh: 'limb',
      position: [x, 0],
      skin: { joints: ['hip', 'knee'] },
      children: [{ name: 'hip' }, { name: 'knee', position: [0, 2], animate: { position: keys([9, 9]) } }],
    });
    const limb = { positions, joints: [[0], [0, 1], [1]], weights: [[2], [1, 3], [1]] };
    const scene = await load({ meshes: { limb }, objects: [figure(0), figure(10)] });
    const second = scene.root.children[1];
    expect(second.skin.joints[1]).toBe(second.children[1]);
    expect(mat4.transformPoint(second.skin.inverseBindMatrices[1], [0, 2, 0])).toEqual(near([0, 0, 0]));
    expect([...scene.resources.meshes.get('limb').parts[0].geometry.weights].slice(0, 6)).toEqual([
      1, 0, 0, 0, 0.25, 0.75,
    ]);
  });
});

describe('tiles', () => {
  test('cells come in one list or in rows, with flips', async () => {
    for (const cells of [
      { columns: 2, cells: [1, '2hd', 0, 4] },
      {
        cells: [
          [1, '2hd'],
          [0, 4],
        ],
      },
    ]) {
      const { tilemap } = await objectAt(0, { tilemap: { tileset: 'terrain', ...cells } }, TERRAIN);
      expect([tilemap.get(0, 0), tilemap.get(1, 0), tilemap.get(0, 1), tilemap.get(1, 1)]).toEqual([
        1,
        2 + TileFlip.horizontal + TileFlip.diagonal,
        0,
        4,
      ]);
    }
  });

  test('a tileset has animations, or a list of tiles', async () => {
    const animation = [{ tile: 1, milliseconds: 50 }];
    const { resources } = await load({
      ...TERRAIN,
      tilesets: {
        a: { ...TERRAIN.tilesets.terrain, animations: { 2: animation } },
        b: { tiles: [{ texture: 'atlas' }] },
      },
    });
    expect(resources.tilesets.get('a').tiles.map((tile) => tile.animation)).toEqual([
      undefined,
      animation,
      undefined,
      undefined,
    ]);
    expect(resources.tilesets.get('b').tileSize).toEqual([8, 8]);
  });
});

describe('animate', () => {
  test.each([
    [{ position: keys([0, 0], [8, 0]) }, 0.25, 2],
    [{ position: keys([0, 0], [8, 0]) }, 5, 8],
    [{ loop: true, position: keys([0, 0], [8, 0]) }, 5.5, 4],
    [{ loop: true, position: { loop: false, keyframes: keys([0, 0], [8, 0]) } }, 5.5, 8],
    [{ interpolation: 'step', position: keys([0, 0], [8, 0]) }, 0.9, 0],
    [{ position: { interpolation: 'smooth', keyframes: keys([0, 0], [8, 0]) } }, 0.25, 1.25],
    [
      {
        position: [
          { time: 0, value: [0, 0], interpolation: 'cubic', slopeOut: 8 },
          { time: 1, value: [0, 0] },
        ],
      },
      0.5,
      1,
    ],
  ])('%j at %d s puts x at %d', async (animate, time, x) => {
    expect((await objectAt(time, { animate })).transform.position[0]).toBe(x);
  });

  test.each([
    [keys(0, 360), [0, 1, 0]],
    [keys({ roll: 0 }, { roll: 360 }), [0, 1, 0]],
    [keys({ axis: [0, 0, 1], angle: 0 }, { axis: [0, 0, 1], angle: 360 }), [0, 1, 0]],
    [{ slerp: true, keyframes: keys(0, 240) }, [Math.sqrt(0.75), -0.5, 0]],
    [keys([0, 0, 0, 1], 120), [Math.sqrt(0.75), 0.5, 0]],
  ])('a quarter of the way through %j, right is %j', async (rotation, right) => {
    expect((await objectAt(0.25, { animate: { rotation } })).transform.right).toEqual(near(right));
  });

  test('colours mix, and sprites and visibility step', async () => {
    const animate = {
      color: keys('black', 'white'),
      region: keys([0, 0, 4, 4], [4, 0, 4, 4]),
      visible: keys(true, false),
    };
    const sprite = { mesh: 'quad', texture: 'atlas', animate };
    expect(await objectAt(0.5, sprite, TERRAIN)).toMatchObject({
      color: [0.5, 0.5, 0.5, 1],
      region: [0, 0, 4, 4],
      visible: true,
    });
    expect(await objectAt(1, sprite, TERRAIN)).toMatchObject({ region: [4, 0, 4, 4], visible: false });
  });

  test('the camera and lights play after the objects that they name', async () => {
    const scene = await load({
      camera: { type: 'perspective', lookAt: 'ball', animate: { fov: keys(20, 40) } },
      lights: [{ type: 'point', position: [0, 1, 0], parent: 'ball', animate: { intensity: keys(0, 2) } }],
      objects: [{ name: 'ball', animate: { position: keys([0, 0, 0], [2, 4, 6]) } }],
    });
    scene.animate(0.5);
    expect(scene.camera).toMatchObject({ fov: 30, lookAt: [1, 2, 3] });
    expect(scene.lights[0].intensity).toBe(1);
    expect(scene.lights[0].parent).toBe(scene.get('ball'));
  });

  test('a camera follows within its bounds', async () => {
    const scene = await load({
      viewport: [20, 20],
      camera: { follow: 'ball', bounds: { left: -50, bottom: -50, right: 50, top: 50 } },
      objects: [{ name: 'ball', position: [100, 7] }],
    });
    expect((await scene.driver.advanceTo(1)).camera.eye).toEqual([40, 7, 0]);
  });
});

test('a shipped shader is there only if it is named', async () => {
  const { resources } = await load({ objects: [{ children: [{ mesh: 'cube', shader: 'toon' }] }] });
  expect([...resources.shaders.keys()]).toEqual(['unlit', 'lambert', 'toon']);
});
