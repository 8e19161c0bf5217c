// A frame should cost what is in view, whatever lies outside it.
import { createRenderer, type Scene } from 'ckrender';
import { addMap, plane, spread, texture, times } from './features/parts.ts';
import { steadyFrames } from './support/frames.ts';
import { median } from './support/median.ts';

const ROUNDS = 5;
const inView = times(1000, (): [number, number] => [spread(900), spread(500)]);

function sprites(outOfView: number): Scene {
  const scene = plane();
  scene.resources.textures.set('disc', texture(32, { disc: 32 }));
  const every = outOfView / inView.length;
  for (const position of inView) {
    scene.add({ mesh: 'quad', texture: 'disc', position, scale: 32 });
    for (let added = 0; added < every;) {
      const [x, y] = [spread(30_000), spread(17_000)];
      if (Math.abs(x) < 1100 && Math.abs(y) < 600) continue;
      scene.add({ mesh: 'quad', texture: 'disc', position: [x, y], scale: 32 });
      added++;
    }
  }
  return scene;
}

/** The two take turns, so that noise hits both alike. */
async function compare(name: string, scenes: Scene[]): Promise<void> {
  const totals = scenes.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [i, scene] of scenes.entries()) {
      await using renderer = await createRenderer();
      totals[i].push((await steadyFrames(renderer, scene)).total);
    }
  }
  const [small, large] = totals.map(median);
  console.log(`${name}: ${large.toFixed(3)} ms against ${small.toFixed(3)} ms, ${(large / small).toFixed(2)}×`);
}

await compare(
  'A 4000×4000 map against a 100×100 one',
  [100, 4000].map((side) => addMap(plane(), side, texture(256))),
);
await compare('A million still sprites against the 1,000 in view', [0, 999_000].map(sprites));
