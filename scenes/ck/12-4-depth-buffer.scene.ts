// Overlapping heads in no order. --mode depth shows the depth buffer that sorts them out.
import { defineGame } from 'ckrender';
import { scatterHeads } from './heads.ts';

export default defineGame(async (context) => {
  const { scene, camera } = await scatterHeads(context, { count: 101, reach: [250, 180, 130], size: 42 });
  camera.setDepthRange(200, 620);
  scene.goldens = [{}, { name: 'depth', mode: 'depth' }];
  return scene;
});
