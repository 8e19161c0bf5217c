import { describe, expect, test } from 'vitest';
import { Camera2D, mat4, OrthographicCamera, PerspectiveCamera, Scene } from '../../src/index.ts';
import { forSeeds } from '../reference/seeds.ts';
import { channelsAt, checkAgainstReference, colorsOf, crop, draw, expectSamePixels, inkOf } from './drawing.ts';
import { addMesh, addTexture, deepScene, flatCamera, flatScene, orbitCamera, pose3D, soup, speckles } from './props.ts';

const [RED, GREEN, BLUE] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
];
const CLEAR = [0, 0, 0, 0];
const sketchpad = (options) => new Scene({ viewport: [41, 41], background: 'transparent', ...options });
const channelsOf = (frame, ...places) => places.map(([x, y]) => channelsAt(frame, x, y));

test('depth mode runs from black at the near plane to white at the far one and beyond', () =>
  forSeeds(6, (dice) => {
    const scene = deepScene(dice, { camera: orbitCamera(dice, { near: 3, far: 10 }) });
    for (let i = 0; i < 5; i++) scene.add({ mesh: 'cube', color: dice.color(), ...pose3D(dice) });
    return checkAgainstReference(scene, { mode: 'depth', levels: 0.6 });
  }));

describe('wireframe mode', () => {
  test("draws each triangle's edges as lines, in the object's colour and with no texture", () =>
    forSeeds(8, async (dice) => {
      const scene = dice.seed % 2 ? deepScene(dice) : flatScene(dice, { camera: flatCamera(dice) });
      const vertices = soup(dice, 9, () => dice.point(dice.seed % 2 ? [3, 3, 3] : [60, 30]));
      const texture = addTexture(scene, speckles(dice, [4, 4]));
      const object = scene.add({ mesh: addMesh(scene, vertices), texture, color: 'navy', doubleSided: true });
      const wireframe = await draw(scene, { mode: 'wireframe' });
      const indices = [0, 3, 6].flatMap((first) => [0, 1, 1, 2, 2, 0].map((corner) => first + corner));
      object.mesh = addMesh(scene, { topology: 'lines', positions: vertices.positions, indices });
      object.texture = undefined;
      expectSamePixels(wireframe, await draw(scene));
    }));

  test('leaves out back faces, and shows white as grey', async () => {
    const scene = sketchpad({ camera: new PerspectiveCamera({ position: [0, 0, 2], lookAt: [0, 0, 0] }) });
    const object = scene.add({ mesh: 'cube' });
    const cube = await draw(scene, { mode: 'wireframe' });
    expect(colorsOf(cube)).toEqual(['#00000000', '#696969ff']);
    Object.assign(object, { mesh: 'quad' }).transform.position = [0, 0, 0.5];
    expectSamePixels(cube, await draw(scene, { mode: 'wireframe' }));
  });

  test('shows bones in red', async () => {
    const scene = sketchpad({});
    const hip = scene.add({ position: [-10, 0] });
    const joints = [hip, hip.add(scene.add({ position: [20, 0] }))];
    const rig = { joints: Array(12).fill(0), weights: Array(12).fill(0.25) };
    const mesh = addMesh(scene, { positions: [0, 5, 0, 9, 5, 0, 0, 9, 0], ...rig });
    scene.add({ mesh, skin: { joints, inverseBindMatrices: [mat4.identity, mat4.identity] } });
    const places = [
      [9, 20],
      [10, 20],
      [30, 20],
      [31, 20],
    ];
    expect(channelsOf(await draw(scene, { mode: 'wireframe' }), ...places)).toEqual([CLEAR, RED, RED, CLEAR]);
    expect(channelsAt(await draw(scene), 20, 20)).toEqual(CLEAR);
  });
});

describe('the grid', () => {
  test('in 2D is fixed to the world, has red and green axes, and lies under the objects', async () => {
    const scene = sketchpad({
      camera: new Camera2D({ position: [3, -2], zoom: 2 }),
      grid: { spacing: 5, color: 'blue' },
    });
    scene.add({ mesh: 'quad', color: 'black', position: [5, -5], scale: 2 });
    const frame = await draw(scene);
    const inkInRow = (row) => inkOf(frame).flatMap(([x, y]) => (y === row ? [x] : []));
    expect(inkInRow(0)).toEqual([4, 14, 24, 34]);
    expect(channelsOf(frame, [0, 16], [14, 0], [0, 6], [24, 26])).toEqual([RED, GREEN, BLUE, [0, 0, 0, 255]]);
  });

  test('in 3D is a floor of so many cells, which hides what is under it', async () => {
    const camera = new OrthographicCamera({ position: [0, 9, 0], lookAt: [0, 0, 0] });
    const scene = sketchpad({ camera, grid: { spacing: 10, cells: 2, color: 'blue' } });
    expect(inkOf(await draw(scene)).length).toBe(6 * 21 - 9);
    for (const y of [-3, 3]) scene.add({ mesh: 'cube', color: 'red', position: [2 * y, y, 0], scale: 3 });
    expect(channelsOf(await draw(scene), [14, 20], [14, 21], [26, 20])).toEqual([BLUE, RED, RED]);
  });
});

test.for([
  { position: [0, 0, 9], up: '#00ff00ff', right: '#ff0000ff' },
  { position: [-9, 0, 0], up: '#00ff00ff', right: '#0000ffff' },
])(
  'from $position, the gizmo shows the axes as the camera sees them, over everything',
  async ({ position, up, right }) => {
    const scene = sketchpad({
      viewport: [200, 150],
      gizmo: true,
      camera: new PerspectiveCamera({ position, lookAt: [0, 0, 0] }),
    });
    scene.add({ mesh: 'cube', color: 'black', scale: 17 });
    const frame = await draw(scene);
    const colorsIn = (...region) => colorsOf(crop(frame, region));
    expect(colorsIn(78, 55, 4, 40)).toEqual(['#000000ff', up]);
    expect(colorsIn(85, 98, 40, 4)).toEqual(['#000000ff', right]);
    expect(colorsIn(135, 0, 65, 150)).toEqual(['#000000ff']);
  },
);
