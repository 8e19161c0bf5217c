// CK's exercise 9-1, playable: x and y move, w turns, z scales, and the camera follows.
import { createRandom, defineGame, followCamera, Scene } from 'ckrender';

const SPEED = 200;
const DEGREES_PER_SECOND = 180;
const GROWTH_PER_SECOND = 40;
const [SMALLEST, LARGEST] = [16, 96];

export default defineGame(async ({ load }) => {
  // 1. Load resources.
  const scene = new Scene({ grid: {} });
  scene.resources.textures
    .set('player', await load.texture('../assets/player.png'))
    .set('slime', await load.texture('../assets/slime.png'));

  // 2. Build the scene.
  const random = createRandom(9);
  const anywhere = () => Math.round(2000 * random() - 1000);
  for (let i = 0; i < 100; i++) {
    scene.add({ name: `slime ${i}`, mesh: 'quad', texture: 'slime', position: [anywhere(), anywhere()], scale: 32 });
  }
  const { transform } = scene.add({ name: 'player', mesh: 'quad', texture: 'player', scale: 48 });
  followCamera(scene, { target: 'player', bounds: { left: -1050, bottom: -1050, right: 1050, top: 1050 } });

  // 3. Update. The fourth step, rendering, is ckrender's.
  return {
    scene,
    update({ input, deltaTime }) {
      transform.translate(input.x * SPEED * deltaTime, input.y * SPEED * deltaTime);
      transform.rotate(input.w * DEGREES_PER_SECOND * deltaTime);
      const size = transform.scale[0] + input.z * GROWTH_PER_SECOND * deltaTime;
      transform.scale = Math.min(Math.max(size, SMALLEST), LARGEST);
    },
    status: () => ({
      x: transform.position[0],
      y: transform.position[1],
      angle: transform.angle,
      scale: transform.scale[0],
    }),
  };
});
