// A pixel depends on the scene and its own place, and on nothing else.
import { afterAll, describe, expect, test } from 'vitest';
import { Camera2D, createRenderer, Scene } from '../../src/index.ts';
import { forSeeds } from '../reference/seeds.ts';
import { colorsOf, createBusyRenderer, crop, draw, expectSamePixels } from './drawing.ts';
import { addMesh, addTexture, soup, speckles } from './props.ts';
import { rich2D, RICH_SCENES } from './rich-scenes.ts';

const teams = await Promise.all([2, 5].map((threads) => createBusyRenderer(threads)));
afterAll(() => Promise.all(teams.map((team) => team.dispose())));

const modeOf = (dice, { camera }) => ({ 3: 'wireframe', 4: camera.type === '2d' ? 'normal' : 'depth' })[dice.seed % 5];

function regionIn(dice, size) {
  const [x, y] = size.map((side) => dice.whole(0, side - 1));
  return [x, y, dice.whole(1, size[0] - x), dice.whole(1, size[1] - y)];
}

describe.for(RICH_SCENES)('a rich %s scene', ([, build]) => {
  test('has the same pixels on 1, 2 and 5 threads', async () => {
    let mostThreads = 0;
    await forSeeds(8, async (dice) => {
      const { scene } = build(dice);
      const options = { mode: modeOf(dice, scene), scale: 2 };
      const alone = await draw(scene, options);
      expect(colorsOf(alone).length).toBeGreaterThan(1);
      for (const team of teams) {
        const shared = await team.render(scene, options);
        mostThreads = Math.max(mostThreads, shared.stats.threads);
        expectSamePixels(shared, alone, `${shared.stats.threads} threads`);
      }
    });
    expect(mostThreads).toBeGreaterThan(1);
  });

  test('has regions that equal its crops', () =>
    forSeeds(10, async (dice) => {
      const { scene } = build(dice);
      const options = { mode: modeOf(dice, scene), scale: dice.pick([1, 1.37]) };
      const whole = await draw(scene, options);
      for (const region of dice.list(4, () => regionIn(dice, [whole.width, whole.height]))) {
        expectSamePixels(await draw(scene, { ...options, region }), crop(whole, region), `region ${region}`);
      }
    }));

  test('does so at the far end of a picture 44,000 pixels wide', () =>
    forSeeds(3, async (dice) => {
      const { scene } = build(dice);
      const { camera } = scene;
      camera.viewport = [44_000, 20];
      scene.samples = dice.pick([1, 4]);
      // Each brings the middle of the scene to the right end of the picture.
      if (camera.type === '2d')
        camera.transform.translate(...camera.transform.right.map((along) => (-21_900 * along) / camera.zoom));
      else Object.assign(camera, camera.type === 'perspective' ? { fov: 0.004 } : { height: 0.001 });
      const region = [43_701, 3, 299, 15];
      expectSamePixels(await draw(scene, { region }), crop(await draw(scene), region));
    }));

  test('looks the same to a fresh renderer as to one that has drawn others', () =>
    forSeeds(2, async (dice) => {
      await using fresh = await createRenderer({ threads: 1 });
      const { scene } = build(dice);
      expectSamePixels(await draw(scene), await fresh.render(scene));
    }));
});

test('what is drawn 44,000 pixels from the left is as exact as what is drawn at the centre', () =>
  forSeeds(6, async (dice) => {
    const scene = new Scene({ viewport: [200, 60], camera: new Camera2D() });
    const texture = addTexture(scene, speckles(dice, [16, 16]));
    scene.add({
      mesh: addMesh(scene, { positions: soup(dice, 12, () => dice.point([90, 30], 0.5)).positions }),
      color: 'navy',
    });
    scene.add({ mesh: 'quad', texture, position: dice.point([80, 10], 1), scale: 32 });
    const centered = await draw(scene);
    scene.camera.transform.position = [-21_900, 0];
    expectSamePixels(await draw(scene, { size: [44_000, 60], region: [43_800, 0, 200, 60] }), centered);
  }));

test('`size` shows more of the world, `scale` magnifies it, and `samples` replaces the scene’s', () =>
  forSeeds(3, async (dice) => {
    const { scene } = rich2D(dice);
    const [width, height] = scene.camera.viewport;
    const drawn = await draw(scene, { size: [width + 31, height - 9], samples: 4 });
    Object.assign(scene, { samples: 4 }).camera.viewport = [width + 31, height - 9];
    expectSamePixels(drawn, await draw(scene), 'size');

    // Lines are left out: their thickness is in pixels.
    scene.grid = undefined;
    for (const object of scene.root.walk()) object.thickness = 0;
    const scaled = await draw(scene, { scale: 2 });
    scene.camera.viewport = [scaled.width, scaled.height];
    scene.camera.zoom *= 2;
    expectSamePixels(scaled, await draw(scene), 'scale');
  }));
