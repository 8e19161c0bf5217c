import { describe, expect, test } from 'vitest';
import { createRandom } from '../../src/math/random.ts';
import { startGame } from '../../src/load/start-game.ts';
import { GameObject } from '../../src/scene/game-object.ts';
import { Scene } from '../../src/scene/scene.ts';
import { play } from './games.ts';

/** A ball that wanders at random, so that its place depends on every step before. */
function wander() {
  const scene = new Scene();
  const ball = scene.add({ name: 'ball' });
  const random = createRandom(1);
  return { scene, update: ({ input }) => ball.transform.translate(random() + input.x, random()) };
}
const ballOf = (scene) => scene.get('ball').transform.position;

describe('time', () => {
  test.each([24, 30, 60, 144])('frame n at %i a second has had ⌊60n ÷ fps⌋ steps', async (fps) => {
    let steps = 0;
    const at = await play(() => ({ scene: new Scene(), update: () => void steps++ }));
    for (let frame = 0; frame < 500; frame++) {
      await at(frame / fps);
      expect(steps).toBe(Math.floor((60 * frame) / fps));
    }
  });

  test('a step knows its index, its end and its length, and sees animations at its end', async () => {
    const seen = [];
    const at = await play(() => {
      const scene = new Scene();
      const hand = scene.add({});
      hand.animations = [(time) => (hand.transform.position = [time, 0])];
      const update = ({ index, time, deltaTime }) =>
        void seen.push([index, time, deltaTime, hand.transform.position[0]]);
      return { scene, update, stepsPerSecond: 4 };
    });
    const scene = await at(0.6);
    expect(seen).toEqual([
      [0, 0.25, 0.25, 0.25],
      [1, 0.5, 0.25, 0.5],
    ]);
    expect(scene.root.children[0].transform.position[0]).toBe(0.6);
  });

  test('the state at a time is the same however it is reached', async () => {
    const input = [
      { time: 0.7, x: 1 },
      { time: 2, x: -1 },
    ];
    const seeking = await play(wander, { input });
    const random = createRandom(5);
    for (let i = 0; i < 40; i++) {
      const time = 5 * random() - 0.5;
      expect(ballOf(await seeking(time))).toEqual(ballOf(await (await play(wander, { input }))(time)));
    }
  });

  test('overlapping calls take turns', async () => {
    const at = await play(wander);
    const overlapping = await Promise.all([2, 1].map((time) => at(time).then(ballOf)));
    expect(overlapping).toEqual([ballOf(await at(2)), ballOf(await at(1))]);
  });

  test('a long replay lets the event loop turn, stops when aborted, and can go on', async () => {
    const at = await play(wander);
    await expect(at(160_000, { signal: AbortSignal.timeout(1) })).rejects.toThrow(/timeout/);
    expect(ballOf(await at(1))).toEqual(ballOf(await (await play(wander))(1)));
  });

  test('a time too far away is refused at once', async () => {
    await expect((await play(wander))(1e12)).rejects.toThrow(/limit of 10000000 steps/);
  });

  test('after an error in a step, the game starts afresh', async () => {
    let broken = true;
    const at = await play(() => {
      const game = wander();
      return {
        ...game,
        update(step) {
          game.update(step);
          if (broken && step.index === 10) throw new Error('broken');
        },
      };
    });
    await expect(at(1)).rejects.toThrow('broken');
    broken = false;
    expect(ballOf(await at(1))).toEqual(ballOf(await (await play(wander))(1)));
  });
});

describe('mistakes', () => {
  test('a factory that returns no scene', async () => {
    await expect(startGame(() => undefined)).rejects.toThrow('the factory returned no scene');
  });

  test('an async update', async () => {
    const at = await play(() => ({ scene: new Scene(), async update() {} }));
    await expect(at(1)).rejects.toThrow('update: it is async');
  });

  test('a scene kept outside the factory, which would replay from stale state', async () => {
    const game = wander();
    const at = await play(() => game);
    await at(1);
    await expect(at(0)).rejects.toThrow('Build the scene inside the factory');
  });
});

describe('spawning', () => {
  test('behaviors run in order of spawning, from the step after it', async () => {
    const log = [];
    const at = await play(({ spawn }) => {
      const scene = new Scene();
      const note = (object, { index }) => void log.push(`${object.name}${index}`);
      spawn(scene, { name: 'a' }, (object, step) => {
        note(object, step);
        if (step.index === 0) spawn(object, { name: 'c' }, note);
      });
      return { scene, stepsPerSecond: 1, update: ({ index }) => index === 0 && spawn(scene, { name: 'b' }, note) };
    });
    await at(2);
    expect(log).toEqual(['a0', 'a1', 'b1', 'c1']);
  });

  test('the destroyed and their children never run again, even later in the same step', async () => {
    const log = [];
    const at = await play(({ spawn, destroy }) => {
      const scene = new Scene();
      const note = (object) => void log.push(object.name);
      spawn(scene, { name: 'hunter' }, (hunter) => {
        note(hunter);
        for (const object of [prey, prey, hunter]) destroy(object);
        removed.remove();
      });
      const prey = spawn(scene, { name: 'prey' }, note);
      spawn(prey, { name: 'cub' }, note);
      const removed = spawn(scene, { name: 'removed' }, note);
      spawn(scene, { name: 'bystander' }, note);
      return { scene, stepsPerSecond: 1 };
    });
    const scene = await at(2);
    expect(log).toEqual(['hunter', 'bystander', 'bystander']);
    expect(scene.root.children.map((object) => object.name)).toEqual(['bystander']);
  });

  test('an object spawned again has only its new behavior', async () => {
    const log = [];
    const at = await play(({ spawn }) => {
      const [scene, pooled] = [new Scene(), new GameObject()];
      spawn(scene, pooled, () => void log.push('old'));
      spawn(scene, pooled, () => void log.push('new'));
      return { scene, stepsPerSecond: 1 };
    });
    await at(1);
    expect(log).toEqual(['new']);
  });
});
