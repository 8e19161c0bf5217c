import { describe, expect, test } from 'vitest';
import { Camera2D, mat4, OrthographicCamera, PerspectiveCamera, Scene, vector } from '../../src/index.ts';
import { forSeeds } from '../reference/seeds.ts';
import { checkAgainstReference, colorsOf, draw, expectSamePixels } from './drawing.ts';
import { addMesh, addTexture, deepScene, flatScene, globe, orbitCamera, pose3D, soup, speckles } from './props.ts';

const headOn = (dice, options?) =>
  flatScene(dice, { camera: new PerspectiveCamera({ position: [0, 0, 7], lookAt: [0, 0, 0] }), ...options });

describe('depth', () => {
  test('the nearest of crossing surfaces shows, whatever their order and shader', () =>
    forSeeds(10, (dice) => {
      const scene = deepScene(dice, { lights: [{ type: 'ambient', intensity: 0.8 }] });
      const looks = [
        {},
        { shader: 'lambert' },
        { alphaMode: 'cutout' },
        { texture: addTexture(scene, speckles(dice, [3, 3])) },
      ];
      for (let i = 0; i < 8; i++)
        scene.add({ mesh: 'cube', color: dice.color(), ...dice.pick(looks), ...pose3D(dice) });
      return checkAgainstReference(scene);
    }));

  test('so it does among triangles of about a pixel', () =>
    forSeeds(3, (dice) => {
      const scene = deepScene(dice, { viewport: [40, 36] });
      const ball = globe(30, 20);
      const mesh = addMesh(scene, { ...ball, colors: dice.list(ball.positions.length / 3, () => dice.color()).flat() });
      for (let i = 0; i < 2; i++) scene.add({ mesh, ...pose3D(dice, 1) });
      return checkAgainstReference(scene);
    }));

  test('surfaces a ten-thousandth of their distance apart do not fight, with the default depth range', () =>
    forSeeds(10, async (dice) => {
      const [distance, tilt] = [dice.magnitude(1, 2000), { pitch: dice.between(-20, 20), yaw: 180 }];
      const scene = flatScene(dice, { camera: new PerspectiveCamera({ fov: 20 }) });
      const layers = [
        ['red', 1.0001],
        ['lime', 1],
        ['red', 1.0002],
      ];
      for (const [color, share] of layers)
        scene.add({ mesh: 'quad', color, position: [0, 0, distance * share], rotation: tilt, scale: 3 * distance });
      expect(colorsOf(await draw(scene))).toEqual(['#00ff00ff']);
    }));

  test('blended surfaces are drawn from back to front, and are hidden by solid ones', () =>
    forSeeds(8, (dice) => {
      const scene = headOn(dice);
      for (let i = 0; i < 8; i++) {
        const color = dice.color(dice.pick([0.5, 0.5, 1]));
        scene.add({ mesh: 'quad', color, position: dice.point([5, 2, 3]), rotation: dice.between(0, 90), scale: 5 });
      }
      return checkAgainstReference(scene, { levels: 2.5 });
    }));

  test('the inside of a translucent shell is drawn before its outside', () =>
    forSeeds(4, (dice) => {
      const scene = deepScene(dice);
      scene.add({
        mesh: 'cube',
        texture: addTexture(scene, speckles(dice, [3, 3], [150])),
        doubleSided: true,
        ...pose3D(dice, 0),
      });
      return checkAgainstReference(scene, { levels: 2 });
    }));

  test('a scene ten million units from the origin looks the same', () =>
    forSeeds(3, async (dice) => {
      const scene = headOn(dice, { lights: [{ type: 'directional', direction: [-1, -1, -1] }] });
      const group = scene.add({
        children: dice.list(6, () =>
          scene.add({ mesh: 'cube', shader: 'lambert', ...pose3D(dice), position: dice.point([3, 3, 3], 0.25) }),
        ),
      });
      const near = await draw(scene);
      group.transform.position = scene.camera.lookAt = [1e7, -1e7, 1e7];
      scene.camera.transform.translate(1e7, -1e7, 1e7);
      expectSamePixels(await draw(scene), near);
    }));
});

test('back faces are dropped, and a mirrored parent does not turn a mesh inside out', () =>
  forSeeds(8, (dice) => {
    const scene = deepScene(dice);
    const mesh = addMesh(
      scene,
      soup(dice, 9, () => dice.point([1, 1, 1])),
    );
    const look = () => ({ mesh, alphaMode: dice.pick(['auto', 'cutout']), doubleSided: dice.chance(0.2) });
    const children = dice.list(4, () => scene.add({ ...look(), ...pose3D(dice) }));
    scene.add({ scale: dice.list(3, () => dice.pick([1, -1])), children });
    return checkAgainstReference(scene);
  }));

describe('clipping', () => {
  test.for([
    { kind: 'cross the near and far planes', reach: 6, range: { near: 5, far: 9 } },
    { kind: "cross the camera's plane", reach: 20, range: { near: 0.01, far: 100 } },
    { kind: 'are huge', reach: 3000, range: { near: 0.1, far: 5000 } },
  ])('triangles that $kind', ({ reach, range }) =>
    forSeeds(12, (dice) => {
      const scene = deepScene(dice, { camera: orbitCamera(dice, range) });
      const mesh = addMesh(
        scene,
        soup(dice, 15, () => dice.point([reach, reach, reach])),
      );
      scene.add({ mesh, doubleSided: dice.chance(), alphaMode: dice.pick(['auto', 'cutout']) });
      return checkAgainstReference(scene);
    }),
  );

  test('a textured floor that runs from behind the camera to the horizon', () =>
    forSeeds(6, (dice) => {
      const rotation = { yaw: dice.between(0, 360), pitch: dice.between(0, 25), roll: dice.between(-20, 20) };
      const scene = flatScene(dice, { camera: new PerspectiveCamera({ position: [0, 2, 0], rotation }) });
      const texture = addTexture(scene, speckles(dice, [4, 4]), { filter: 'mipmap', wrap: 'repeat' });
      scene.add({ mesh: 'quad', texture, uvScale: [50, 50], rotation: { pitch: -90 }, scale: 2000 });
      return checkAgainstReference(scene, { levels: 3.5 });
    }));

  test("a corner exactly on the camera's plane, or on the near one", () =>
    forSeeds(8, (dice) => {
      const scene = flatScene(dice, { camera: new PerspectiveCamera({ near: 1 }) });
      scene.add({
        mesh: addMesh(
          scene,
          soup(dice, 12, (i) => [...dice.point([6, 3]), dice.pick(i % 3 ? [1.5, 4] : [0, 1])]),
        ),
        doubleSided: true,
      });
      return checkAgainstReference(scene);
    }));

  test('2D triangles and sprites that reach a million pixels out', () =>
    forSeeds(12, (dice) => {
      const [scene, reach] = [flatScene(dice), dice.magnitude(1e4, 1e6)];
      scene.add({
        mesh: addMesh(
          scene,
          soup(dice, 9, (i) => dice.point(i % 3 ? [reach, reach] : [50, 15])),
        ),
      });
      scene.add({
        mesh: 'quad',
        color: dice.color(),
        position: dice.point([50, 15]),
        rotation: dice.between(0, 360),
        scale: [reach, 9],
      });
      return checkAgainstReference(scene);
    }));

  test.for([
    ['2D', new Camera2D({ zoom: 10 })],
    ['3D', new OrthographicCamera({ position: [0, 0, 9], lookAt: [0, 0, 0], height: 6 })],
  ])('in %s, what has no area draws nothing', async ([, camera]) => {
    const scene = new Scene({ viewport: [61, 61], background: 'black', camera });
    const mesh = addMesh(scene, {
      positions: [-2, -2, 0, 0, 0, 0, 2, 2, 0, 0, 1, 0],
      indices: [0, 1, 2, 1, 1, 1, 1, 3, 3],
    });
    for (const shape of [{ mesh }, { mesh: 'quad', scale: [0, 3] }, { mesh: 'cube', scale: 0 }])
      scene.add({ ...shape, doubleSided: true });
    expect(colorsOf(await draw(scene))).toEqual(['#000000ff']);
  });
});

test.for(['skinning', 'morphing', 'skinning and morphing'])('%s moves positions and normals', (kind) =>
  forSeeds(5, (dice) => {
    const lights = [
      { type: 'ambient', intensity: 0.3 },
      { type: 'directional', direction: dice.point([1, 1, 1]) },
    ];
    const scene = deepScene(dice, { lights });
    const offsets = (reach) => Float32Array.from(dice.point(Array(45).fill(reach)));
    const shares = () => vector.normalize(dice.list(4, () => dice.between(0, 1))).map((root) => root * root);
    const mesh = addMesh(scene, {
      ...soup(dice, 15, () => dice.point([3, 3, 3])),
      joints: dice.list(60, () => dice.whole(0, 2)),
      weights: dice.list(15, shares).flat(),
      morphTargets: dice.list(2, () => ({ positions: offsets(1), normals: offsets(0.3) })),
    });
    const joints = dice.list(3, () =>
      scene.add({ position: dice.point([1, 1, 1]), rotation: { axis: dice.point([1, 1, 1]), angle: 30 } }),
    );
    joints[0].add(joints[1]);
    const skin = { joints, inverseBindMatrices: joints.map(() => mat4.translation(dice.point([1, 1, 1]))) };
    scene.add({
      mesh,
      shader: 'lambert',
      doubleSided: true,
      position: dice.point([1, 1, 1]),
      rotation: dice.turn(),
      skin: kind.includes('skinning') ? skin : undefined,
      morphWeights: kind.includes('morphing') ? dice.point([1, 1]) : undefined,
    });
    return checkAgainstReference(scene);
  }),
);
