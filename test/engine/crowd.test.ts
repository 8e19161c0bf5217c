import { expect, test } from 'vitest';
import { createRandom, createRenderer, Scene, startGame } from '../../src/index.ts';

test('a crowd that moves, rests, leaps, turns, dies and grows is culled without a trace', async () => {
  const game = await startGame(({ spawn, destroy }) => {
    const scene = new Scene({ viewport: [64, 64] });
    const groups = [scene.root, scene.add({ rotation: 30 })];
    const random = createRandom(5);
    const within = (size) => size * (random() - 0.5);
    const anywhere = () => [within(300), within(300)];
    function wander(self, { index }) {
      if (index % 20 >= 12) return;
      const luck = random();
      if (luck < 0.03) destroy(self);
      else if (luck < 0.06) self.transform.scale = 2 + 30 * random();
      else if (luck < 0.09) self.transform.rotate(within(90));
      else if (luck < 0.12) self.transform.position = [1e300, 0];
      else if (luck < 0.3) self.transform.position = anywhere();
      else if (luck < 0.8) self.transform.translate(within(40), within(40));
    }
    function update({ index }) {
      for (let i = index % 25 === 0 ? 400 : 0; i > 0; i--) {
        const color = [random(), random(), random(), 0.5];
        spawn(groups[i % 2], { mesh: 'quad', scale: 6, color, position: anywhere() }, wander);
      }
    }
    return { scene, update, stepsPerSecond: 1 };
  });
  await using renderer = await createRenderer({ threads: 1 });
  for (let time = 1; time < 80; time++) {
    const culled = await renderer.render(game, { time });
    const whole = await renderer.render(game, { time, culling: false });
    expect(culled.pixels, `step ${time}`).toEqual(whole.pixels);
    expect(culled.stats.objectsDrawn).toBeLessThan(whole.stats.objectsDrawn / 4);
  }
});
