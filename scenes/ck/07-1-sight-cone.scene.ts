// A dot product tells whether the target is within 30° of where the player faces. The arrow keys move the player.
import { defineGame, portable, Scene, vector } from 'ckrender';
import { disc, lineMesh, plot, pointMesh } from './plotting.ts';

const { cosDegrees, sinDegrees } = portable;
const HALF_ANGLE = 30;
const REACH = 300;

export default defineGame(() => {
  const scene = new Scene({ goldens: [{}, { name: 'seen', time: 3 }] });
  const [x, y] = [REACH * sinDegrees(HALF_ANGLE), REACH * cosDegrees(HALF_ANGLE)];
  const cone = plot(
    scene,
    'cone',
    lineMesh([
      [0, 0],
      [-x, y],
      [0, 0],
      [x, y],
      [0, 0],
      [0, 40],
    ]),
    { color: 'gray' },
  );
  const player = plot(scene, 'player', pointMesh(disc(5)), { color: 'gray' });
  const target = plot(scene, 'target', pointMesh(disc(5)), { color: 'blue', position: [250, 180] });
  return {
    scene,
    update({ time, deltaTime, input }) {
      player.transform.translate(100 * input.x * deltaTime, 100 * input.y * deltaTime);
      cone.transform.position = player.transform.position;
      target.transform.position = [250 * cosDegrees(25 * time), 180];
      const toTarget = vector.normalize(vector.subtract(target.transform.position, player.transform.position));
      const isSeen = vector.dot(player.transform.up, toTarget) >= cosDegrees(HALF_ANGLE);
      player.color = isSeen ? 'red' : 'gray';
      target.color = isSeen ? 'red' : 'blue';
    },
  };
});
