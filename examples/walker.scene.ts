// CK's walking figure, playable: y walks, x turns, and the camera stays where it is and watches.
// It starts from a scene file, and swaps the keyframes of the limbs for a stride that follows the ground covered.
import { defineGame, followCamera, portable, vector } from 'ckrender';

const SPEED = 400;
const DEGREES_PER_SECOND = 180;
/** Units covered by a step of each leg. */
const STRIDE = 280;
const SWINGS = { 'left arm': -30, 'right arm': 30, 'left leg': 30, 'right leg': -30 };

export default defineGame(async ({ load }) => {
  const scene = await load.scene('../scenes/ck/17-3-walking-figure.scene.json');
  const { transform } = scene.get('player');
  const limbs = Object.entries(SWINGS).map(([name, degrees]) => ({ bone: scene.get(name), degrees }));
  for (const { bone } of limbs) bone.animations = [];
  function swingLimbs(swing: number): void {
    for (const { bone, degrees } of limbs) bone.transform.rotation = { pitch: degrees * swing };
  }
  swingLimbs(0);
  followCamera(scene, { target: 'player', mode: 'turn', offset: [0, 150, 0], rate: 6 });
  scene.goldens = [
    { name: 'walking', time: 1.8 },
    { name: 'bones', time: 0.7, mode: 'wireframe' },
  ];

  let [covered, pace] = [0, 0];
  return {
    scene,
    input: [
      { time: 0.1, y: 1 },
      { time: 0.4, x: -1 },
      { time: 2.4, x: 0, y: 0 },
    ],
    update({ input, deltaTime }) {
      pace += (input.y - pace) * 10 * deltaTime;
      covered += pace * SPEED * deltaTime;
      transform.rotate({ yaw: -input.x * DEGREES_PER_SECOND * deltaTime });
      transform.translate(...vector.scale(transform.forward, pace * SPEED * deltaTime));
      swingLimbs(Math.abs(pace) * portable.sinDegrees((360 * covered) / STRIDE));
    },
  };
});
