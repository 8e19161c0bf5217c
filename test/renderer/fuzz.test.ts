// Geometry from 1e-30 to 1e30 must never trap or hang. For a long run, set FUZZ_RUNS and pass --testTimeout 0.
import { expect, test } from 'vitest';
import { Camera2D, GameObject, mat4, OrthographicCamera, PerspectiveCamera, Scene } from '../../src/index.ts';
import { crop, draw, expectSamePixels } from '../pipeline/drawing.ts';
import { addMesh, addTexture, ANY_ALPHA, FILTERS, randomMap, speckles, WRAPS } from '../pipeline/props.ts';
import { forSeeds } from '../reference/seeds.ts';

function extremeScene(dice) {
  const wildness = dice.pick([0.05, 0.2, 0.6]);
  const size = (tame) =>
    dice.chance(wildness)
      ? dice.pick([dice.magnitude(1e-30, 1e30), dice.magnitude(1e-9, 1e9), 2 ** dice.whole(14, 33)])
      : tame;
  const number = (reach) => (dice.chance(wildness / 3) ? 0 : size(dice.between(0, reach)) * dice.pick([1, -1]));
  const numbers = (count, reach) => dice.list(count, () => number(reach));
  const rotation = () => dice.pick([0, number(360), dice.turn()]);

  const near = size(0.1);
  const lens = { position: numbers(3, 30), lookAt: numbers(3, 5), near, far: near * (1.001 + size(1000)) };
  const camera = dice.pick([
    () => new Camera2D({ position: numbers(2, 30), rotation: number(360), zoom: size(1) }),
    () => new PerspectiveCamera({ ...lens, fov: dice.pick([0.001, 60, 60, 179.999]) }),
    () => new OrthographicCamera({ ...lens, height: size(50) }),
  ])();
  const lights = [
    { type: 'directional', direction: [1, ...numbers(2, 1)], intensity: size(1), shadows: dice.chance(0.1) },
    { type: 'point', position: numbers(3, 30), range: size(50), falloff: 'inverse-square' },
  ];
  const grid = dice.chance(0.2) ? { spacing: size(10) } : undefined;
  const scene = new Scene({
    viewport: [dice.whole(1, 150), dice.whole(1, 50)],
    samples: dice.pick([1, 1, 4, 16]),
    camera,
    lights,
    grid,
    gizmo: dice.chance(0.1),
  });

  // A filter goes with one wrap and one shader, which bounds the kernels that a run compiles.
  const variant = dice.whole(0, 2);
  const texture = addTexture(
    scene,
    speckles(
      dice,
      dice.pick([
        [1, 1],
        [7, 16],
      ]),
      ANY_ALPHA,
    ),
    { filter: FILTERS[variant], wrap: WRAPS[(variant + (dice.seed >> 6)) % 3] },
  );
  const pose = () => ({ position: numbers(3, 30), rotation: rotation(), scale: numbers(3, 9) });
  const vertices = (topology) => ({
    topology,
    positions: numbers(36, 5),
    uvs: numbers(24, 2),
    normals: numbers(36, 1),
    colors: numbers(48, 1),
  });
  const rigged = () => ({
    ...vertices('triangles'),
    joints: Array(48).fill(0),
    weights: numbers(48, 0.5),
    morphTargets: [{ positions: Float32Array.from(numbers(36, 1)) }],
  });
  const shapes = [
    () => ({ mesh: 'quad', texture }),
    () => ({ mesh: 'cube', texture, alphaMode: 'opaque' }),
    () => ({ mesh: addMesh(scene, vertices('triangles')), texture, shader: variant ? 'unlit' : 'lambert' }),
    () => ({ mesh: addMesh(scene, vertices(dice.pick(['lines', 'points']))), thickness: dice.pick([0, 1e-9, 1, 256]) }),
    () => ({
      mesh: addMesh(scene, rigged()),
      morphWeights: numbers(1, 1),
      skin: { joints: [scene.add(pose())], inverseBindMatrices: [mat4.identity] },
    }),
    () => ({
      tilemap: randomMap(dice, scene, { filter: FILTERS[variant], tileSize: [8, 8] }),
      parallax: dice.pick([undefined, numbers(2, 1)]),
    }),
  ];
  const parents = [scene.root];
  for (let i = 0; i < 6; i++) {
    const settings = {
      ...dice.pick(shapes)(),
      ...pose(),
      uvScale: numbers(2, 2),
      uvOffset: numbers(2, 2),
      doubleSided: true,
    };
    parents.push(dice.pick([scene.root, dice.pick(parents)]).add(new GameObject(settings)));
  }
  return scene;
}

test('extreme geometry gives a picture, whose regions equal its crops, and leaves the renderer sound', async () => {
  const witness = new Scene({ viewport: [150, 50] });
  witness.add({ mesh: 'cube', color: 'teal', scale: 30, rotation: { yaw: 30, roll: 30 } });
  const before = await draw(witness);
  await forSeeds(60, async (dice) => {
    const scene = extremeScene(dice);
    const options = {
      mode: dice.pick(['normal', 'normal', 'normal', 'wireframe', scene.camera.type === '2d' ? 'normal' : 'depth']),
      culling: dice.chance(),
    };
    const whole = await draw(scene, options);
    expect([whole.width, whole.height]).toEqual(scene.camera.viewport);
    if (!options.culling) {
      const region = [whole.width >> 1, whole.height >> 1, (whole.width + 1) >> 1, (whole.height + 1) >> 1];
      expectSamePixels(await draw(scene, { ...options, region }), crop(whole, region));
    }
    expectSamePixels(await draw(witness), before, 'the next frame');
  });
});
