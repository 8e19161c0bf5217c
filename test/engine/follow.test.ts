import { describe, expect, test } from 'vitest';
import { followCamera } from '../../src/engine/follow.ts';
import { loadScene } from '../../src/load/load-scene.ts';
import { createRandom } from '../../src/math/random.ts';
import { Camera2D, PerspectiveCamera } from '../../src/scene/camera.ts';
import { Scene } from '../../src/scene/scene.ts';
import { play } from './games.ts';

const closeTo = (vector) => vector.map((value) => expect.closeTo(value, 6));

/** A game whose hero jumps from the origin to x = 100 in the first step. */
const jump = (options, { camera, stepsPerSecond } = {}) =>
  play(() => {
    const scene = new Scene({ camera });
    const hero = scene.add({ name: 'hero' });
    followCamera(scene, { target: 'hero', ...options });
    return { scene, stepsPerSecond, update: () => void (hero.transform.position = [100, 0]) };
  });

describe('in a game', () => {
  test.each([10, 60, 240])('the gap shrinks by e^rate a second at %i steps a second', async (stepsPerSecond) => {
    const at = await jump({ rate: 3 }, { stepsPerSecond });
    expect((await at(1)).camera.eye).toEqual(closeTo([100 - 100 * Math.exp(-3), 0, 0]));
    expect((await at(20)).camera.eye).toEqual([100, 0, 0]);
  });

  test('it starts on the target, wherever the factory left it', async () => {
    const at = await play(() => {
      const scene = new Scene();
      const hero = scene.add({ position: [5, 0], scale: 2 }).add(scene.add({}));
      followCamera(scene, { target: hero, offset: [0, 7] });
      hero.transform.position = [100, 0];
      return { scene, update() {} };
    });
    expect((await at(0)).camera.eye).toEqual([205, 7, 0]);
  });

  test('it glides to a new target, and stays put when that is destroyed', async () => {
    const at = await play(({ destroy }) => {
      const scene = new Scene();
      const [first, second] = [0, 100].map((x) => scene.add({ position: [x, 0] }));
      followCamera(scene, { target: first });
      const update = ({ index }) =>
        index === 0 ? followCamera(scene, { target: second }) : index === 60 && destroy(second);
      return { scene, update };
    });
    for (const time of [1, 5]) expect((await at(time)).camera.eye).toEqual(closeTo([100 - 100 * Math.exp(-2), 0, 0]));
  });

  test.each([
    ['move', undefined, [100, 5, 10]],
    ['turn', undefined, [0, 5, 10]],
    ['move', { min: [-20, 0, 0], max: [20, 9, 99] }, [20, 5, 10]],
  ])('in 3D, %s within %j', async (mode, bounds, eye) => {
    const camera = new PerspectiveCamera({ position: [0, 5, 10] });
    await (
      await jump({ mode, bounds, rate: Infinity, offset: [0, 2, 0] }, { camera })
    )(1);
    expect([camera.eye, camera.lookAt]).toEqual([eye, [100, 2, 0]]);
  });
});

describe('bounds', () => {
  const bounds = { left: -1000, bottom: -200, right: 450, top: 2000 };

  test.each([
    [{}, undefined, [50, 100]],
    [{ zoom: 2 }, undefined, [100, 0]],
    [{ rotation: 90 }, undefined, [100, 200]],
    [{}, [860, 100], [20, 0]],
    [{}, [4000, 100], [-275, 0]],
  ])('allow for the camera %j and the size %j', async (options, viewport, place) => {
    const at = await jump({ bounds, rate: Infinity }, { camera: new Camera2D(options) });
    expect((await at(1, { viewport })).camera.eye).toEqual([...place, 0]);
  });

  test('that are inside out are refused', () => {
    expect(() => followCamera(new Scene(), { bounds: { ...bounds, top: -300 } })).toThrow('+y is up');
  });
});

describe('in a scene file', () => {
  const keyframes = (...values) => values.map((value, time) => ({ time, value }));
  const load = (camera, axes = 2) => {
    const position = keyframes(
      ...[
        [0, 0, 0],
        [900, 300, 50],
        [0, 0, 0],
      ].map((point) => point.slice(0, axes)),
    );
    const objects = [{ name: 'hero', mesh: 'quad', animate: { loop: true, position } }];
    return loadScene(Buffer.from(JSON.stringify({ camera, objects })));
  };
  const bounds = { left: -300, bottom: -300, right: 1000, top: 900 };

  test.each([
    ['2D', { follow: 'hero', bounds }, 2],
    [
      'bounds alone, under a changing zoom',
      { position: [590, 0], bounds, animate: { loop: true, zoom: keyframes(1, 0.5, 1) } },
      2,
    ],
    ['3D', { type: 'perspective', position: [0, 5, 9], lookAt: [0, 0, 0], follow: { target: 'hero', rate: 5 } }, 3],
  ])('%s: the camera at a time is the same however it is reached', async (_, camera, axes) => {
    const { driver } = await load(camera, axes);
    const random = createRandom(2);
    const times = [
      ...Array.from({ length: 50 }, (_, i) => i * 0.93),
      1e9 + 0.5,
      ...Array.from({ length: 20 }, () => 70 * random()),
    ];
    const seen = new Set();
    for (const time of times) {
      const { viewMatrix } = (await driver.advanceTo(time)).camera;
      expect(viewMatrix).toEqual((await (await load(camera, axes)).driver.advanceTo(time)).camera.viewMatrix);
      seen.add(String(viewMatrix));
    }
    expect(seen.size).toBeGreaterThan(40);
  });

  test('it trails a steady target by speed ÷ rate', async () => {
    const { driver } = await load({ follow: { target: 'hero', rate: 10 } });
    const [x] = (await driver.advanceTo(0.9)).camera.eye;
    expect(810 - x).toBeGreaterThan(80); // Whole steps shorten the 90 by half a step's travel.
    expect(810 - x).toBeLessThan(90);
  });
});
