import { expect, test } from 'vitest';
import { createRenderer, InputError } from '../../src/index.ts';
import { fuzz, mutateJson, mutateText } from '../support/mutate.ts';
import { keys, load } from './load.ts';

const corners = [[0, 0], [9, 0], [0, 9, 1]]; // prettier-ignore
const frames = [{ tile: 1, milliseconds: 40 }];

const FLAT = {
  version: 1,
  viewport: [16, 12],
  background: '#123',
  grid: { spacing: 4, color: 'grey' },
  textures: { atlas: { file: 'atlas.png', filter: 'linear', wrap: ['repeat', 'clamp'] } },
  meshes: { trail: { topology: 'line-loop', positions: corners, colors: ['red', 'blue', [0, 1, 0]] } },
  tilesets: {
    terrain: { texture: 'atlas', tileSize: [4, 4], margin: 0, offset: [1, 1], animations: { 2: frames } },
    props: { tiles: [{ texture: 'atlas', region: [0, 0, 2, 2], size: [4, 4], animation: frames }] },
  },
  camera: {
    follow: { target: 'hero', rate: 3 },
    bounds: { left: -9, bottom: -9, right: 9, top: 9 },
    animate: { zoom: keys(1, 2) },
  },
  objects: [
    { tilemap: { tileset: 'terrain', columns: 2, cells: [1, '2h', 0, 4], origin: [-1, -1] }, parallax: [0.5, 1] },
    { tilemap: { tileset: 'props', cells: [[1], [0]], cellSize: [3, 3] } },
    {
      name: 'hero',
      mesh: 'quad',
      texture: 'atlas',
      scale: 5,
      animate: { loop: true, position: keys([0, 0], [4, 1]), region: keys([0, 0, 4, 4]), opacity: keys(1, 0.5) },
      children: [{ mesh: 'trail', thickness: 2, blend: 'add', rotation: 30, animate: { color: keys('red', 'tan') } }],
    },
  ],
  goldens: [{ name: 'late', time: 1, size: [4, 4] }],
};

const SOLID = {
  viewport: [16, 12],
  samples: 4,
  gizmo: true,
  grid: { cells: 2 },
  meshes: {
    wedge: 'wedge.obj',
    limb: {
      positions: corners,
      indices: [[0, 1, 2]],
      joints: [[0], [0, 1], [1]],
      morphTargets: [{ positions: corners }],
    },
  },
  models: { wedge: { file: 'wedge.obj' } },
  camera: {
    type: 'perspective',
    position: [1, 2, 9],
    lookAt: 'knee',
    near: 1,
    far: 50,
    animate: { fov: keys(40, 50) },
  },
  lights: [
    { type: 'directional', direction: [0, -1, -1], shadows: true, animate: { intensity: keys(1, 0) } },
    { type: 'spot', position: [0, 3, 0], direction: [0, -1, 0], parent: 'hip', range: 9, outerAngle: 30 },
  ],
  objects: [
    { model: 'wedge', shader: 'lambert', rotation: { axis: [0, 1, 0], angle: 20 }, doubleSided: true },
    { mesh: 'cube', shader: 'dissolve', lookAt: [1, 1, 1], animate: { uniforms: { amount: keys(0, 1) } } },
    {
      mesh: 'limb',
      skin: { joints: ['hip', 'knee'] },
      morphWeights: [0.5],
      children: [
        { name: 'hip', animate: { rotation: { slerp: true, keyframes: keys({ yaw: 0 }, [0, 1, 0, 1]) } } },
        {
          name: 'knee',
          animate: {
            scale: [
              { time: 0, value: 1, interpolation: 'cubic', slopeOut: 2 },
              { time: 1, value: [2, 2] },
            ],
          },
        },
      ],
    },
  ],
};

test.each([
  ['2D', FLAT],
  ['3D', SOLID],
])('a damaged %s scene file is drawn, or refused by name', async (_, scene) => {
  await using renderer = await createRenderer({ threads: 1 });
  async function draw(damaged) {
    const loaded = await load(damaged);
    // What only drawing shows has no file in it, until the command adds one.
    await renderer.render(loaded, { time: 0.7, size: [16, 12] }).catch((error) => {
      throw error instanceof InputError ? new InputError({ file: 'drawing', ...error.fault }) : error;
    });
  }
  await draw(scene);
  const text = JSON.stringify(scene, null, 1);
  const { accepted, refused } = await fuzz(
    (seed) => draw(seed % 4 ? mutateJson(scene, seed) : mutateText(text, seed)),
    1000,
  );
  expect(accepted).toBeGreaterThan(50);
  expect(refused).toBeGreaterThan(50);
});
