// Every 3 seconds the camera turns to a new orientation, at a steady rate and by the shortest arc.
import { createRandom, defineGame, quaternion, type Quaternion } from 'ckrender';
import { scatterHeads } from './heads.ts';

const SECONDS_A_TURN = 3;

function orientation(turn: number): Quaternion {
  const random = createRandom(turn);
  return quaternion.from({ yaw: 360 * random(), pitch: 120 * random() - 60, roll: 120 * random() - 60 });
}

export default defineGame(async (context) => {
  const { scene, camera } = await scatterHeads(context, { count: 500, reach: [3000, 3000, 3000], size: 160 });
  scene.goldens = [{ time: 1.5 }];
  scene.root.animations = [
    (time) => {
      const turns = time / SECONDS_A_TURN;
      const done = Math.floor(turns);
      camera.transform.rotation = quaternion.slerp(orientation(done), orientation(done + 1), turns - done);
    },
  ];
  return scene;
});
