// What `ckrender render assets/cottage.obj` draws.
import { defineGame } from 'ckrender';

export default defineGame(async ({ load }) => {
  const scene = await load.scene('../../assets/cottage.obj');
  scene.goldens = [{ scale: 0.5 }];
  return scene;
});
