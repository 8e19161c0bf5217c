// Overlapping heads in no order. --mode depth shows the depth buffer that sorts them out.
import { defineGame } from 'ckrender';
import { scatterHeads } from './heads.ts';

export default defineGame(async (context) => {
  const { scene, camera } = await scatterHeads(context, { count: 101, reach: [280, 200, 180], size: 70 });
  camera.setDepthRange(5.5, 700);
  scene.goldens = [{}, { name: 'depth', mode: 'depth' }];
  return scene;
});
