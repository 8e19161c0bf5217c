import { describe, expect, test } from 'vitest';
import { Camera2D, OrthographicCamera, PerspectiveCamera, vector } from '../../src/index.ts';
import { forSeeds } from '../reference/seeds.ts';
import { checkAgainstReference, colorsOf, draw, expectSamePixels } from './drawing.ts';
import { addMesh, deepScene, flatCamera, flatScene, globe, orbitCamera, sheet } from './props.ts';

const EXACT = { slack: 0, levels: 0.51 };
/** Half pixels send edges through sample centres, where only the fill rule decides. */
const STEPS = [0.5, 0.5, 1 / 8, 1 / 256];
/** Half-transparent white, blended over black just once. */
const ONE_COAT = { color: '#ffffff80' };
const COATED = ['#808080ff'];

function addTriangles(dice, scene, count, corner) {
  for (let i = 0; i < count; i++) {
    const center = dice.point([60, 20], 1);
    const positions = dice.list(3, () => [...vector.add(center, corner()), 0]).flat();
    scene.add({ mesh: addMesh(scene, { positions }), color: dice.color(), position: [0, 0, i], doubleSided: true });
  }
}

/** Opaque triangles take another path in 3D. This camera gives a unit to each pixel, as 2D does. */
const anyFlatView = (dice) =>
  dice.seed % 2 ? new OrthographicCamera({ position: [0, 0, 99], lookAt: [0, 0, 0] }) : new Camera2D();

describe('coverage is exactly that of the reference', () => {
  test.for([
    { kind: 'tiny triangles', count: 60, reach: [1.5, 1.5] },
    { kind: 'slivers', count: 20, reach: [200, 1] },
    { kind: 'middling triangles', count: 20, reach: [25, 25] },
    { kind: 'triangles far larger than the picture', count: 3, reach: [3000, 3000] },
  ])('for $kind', ({ count, reach }) =>
    forSeeds(16, (dice) => {
      const [scene, step] = [flatScene(dice, { camera: anyFlatView(dice) }), dice.pick(STEPS)];
      addTriangles(dice, scene, count, () => dice.point(reach, step));
      return checkAgainstReference(scene, EXACT);
    }),
  );

  test('for corners that must be snapped', () =>
    forSeeds(8, (dice) => {
      const scene = flatScene(dice, { camera: anyFlatView(dice) });
      addTriangles(dice, scene, 20, () => vector.add(dice.point([12, 12], 0.5), dice.point([0.4 / 256, 0.4 / 256])));
      return checkAgainstReference(scene, EXACT);
    }));

  test('for sprites that are mirrored, quarter-turned and sheared', () =>
    forSeeds(12, (dice) => {
      const scene = flatScene(dice, {
        camera: new Camera2D({ rotation: 90 * dice.whole(0, 3), zoom: dice.pick([1, 2]) }),
      });
      for (let i = 0; i < 15; i++) {
        const sprite = { mesh: 'quad', color: dice.color(), position: dice.point([30, 30], 0.5) };
        scene.add({ ...sprite, rotation: 90 * dice.whole(0, 3), scale: dice.point([20, 20], 1) });
        // Scaled by √2, an eighth of a turn puts the corners back on the grid.
        const shear = scene.add({ position: sprite.position, scale: vector.scale(dice.point([2, 2], 1), Math.SQRT2) });
        shear.add(scene.add({ mesh: 'quad', color: dice.color(), rotation: 45, scale: dice.point([6, 6], 1) }));
      }
      return checkAgainstReference(scene, EXACT);
    }));

  test.for([4, 16])('for %d samples a pixel', (samples) =>
    forSeeds(2, (dice) => {
      const scene = flatScene(dice, { samples, camera: anyFlatView(dice) });
      addTriangles(dice, scene, 8, () => dice.point([25, 25], 1 / 8));
      return checkAgainstReference(scene, { slack: 0, levels: 1.01 });
    }),
  );
});

test('within rounding, so it is through any hierarchy and 2D camera', () =>
  forSeeds(10, (dice) => {
    const scene = flatScene(dice, { camera: flatCamera(dice) });
    const pose = () => ({ position: dice.point([20, 20]), rotation: dice.between(0, 360) });
    const wedge = addMesh(scene, { positions: [0, 0, 0, 1, 0, 0, 0, 1, 0] });
    for (let i = 0; i < 12; i++) {
      const child = scene.add({
        ...pose(),
        mesh: dice.pick(['quad', wedge]),
        color: dice.color(),
        scale: dice.point([40, 40]),
      });
      scene.add({ ...pose(), color: dice.color(), scale: dice.point([2, 2]), visible: i > 0, children: [child] });
    }
    return checkAgainstReference(scene);
  }));

describe.for([1, 4, 16])('with %d samples, each is covered exactly once', (samples) => {
  const blackPlane = (dice) =>
    flatScene(dice, { samples, background: 'black', camera: dice.chance() ? flatCamera(dice) : undefined });

  test('by triangles that tile the picture', () =>
    forSeeds(20, async (dice) => {
      const scene = blackPlane(dice);
      const [cell, step] = [dice.pick([3, 20, 500]), dice.pick(STEPS)];
      const count = 2 * Math.ceil(140 / cell) + 2;
      const corner = (...place) => place.map((i) => (i - count / 2) * cell + dice.point([cell / 6], step)[0]);
      scene.add({ mesh: addMesh(scene, sheet(count, count, corner)), ...ONE_COAT });
      expect(colorsOf(await draw(scene))).toEqual(COATED);
    }));

  test('by sprites that lie side by side', () =>
    forSeeds(20, async (dice) => {
      const scene = blackPlane(dice);
      const side = dice.pick([13, dice.between(13, 30)]);
      for (let x = -11; x <= 11; x++) {
        for (let y = -11; y <= 11; y++)
          scene.add({ mesh: 'quad', position: [x * side, y * side], scale: side, ...ONE_COAT });
      }
      expect(colorsOf(await draw(scene))).toEqual(COATED);
    }));

  test.for([
    { look: ONE_COAT, colors: COATED },
    { look: {}, colors: ['#ffffffff'] },
  ])('by a closed mesh of $colors, from any camera inside it', ({ look, colors }) =>
    forSeeds(30, async (dice) => {
      const pose = { position: dice.point([0.25, 0.25, 0.25]), rotation: dice.turn() };
      const camera = new PerspectiveCamera({ ...pose, fov: dice.magnitude(1, 150), near: dice.magnitude(1e-5, 1e-3) });
      const scene = flatScene(dice, { samples, background: 'black', camera });
      const mesh = dice.chance(0.3) ? 'cube' : addMesh(scene, globe(dice.whole(5, 60), dice.whole(4, 40)));
      scene.add({
        mesh,
        doubleSided: true,
        rotation: dice.turn(),
        scale: dice.list(3, () => dice.magnitude(1, 5)),
        ...look,
      });
      expect(colorsOf(await draw(scene))).toEqual(colors);
    }),
  );
});

test('from outside, a closed mesh hides all that is in it', () =>
  forSeeds(40, async (dice) => {
    const scene = deepScene(dice, { camera: orbitCamera(dice, { lookAt: dice.point([1, 1, 1]) }) });
    const mesh = addMesh(scene, globe(dice.whole(5, 200), dice.whole(4, 100)));
    const shell = scene.add({
      mesh,
      rotation: dice.turn(),
      scale: dice.list(3, () => dice.pick([1, -1]) * dice.between(2, 4)),
    });
    const hollow = await draw(scene);
    shell.add(scene.add({ mesh, color: 'red', scale: 0.95, doubleSided: true }));
    expect(colorsOf(hollow)).toContain('#ffffffff');
    expectSamePixels(await draw(scene), hollow);
  }));
