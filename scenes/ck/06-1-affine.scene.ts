// M = T·R·S: the heart is scaled, then turned, then moved.
import { Scene } from 'ckrender';
import { HEART, HEART_HUES, plot, pointMesh } from './plotting.ts';

export default () => {
  const scene = new Scene({ grid: {} });
  plot(scene, 'heart', pointMesh(HEART, HEART_HUES), { position: [150, 80], rotation: 30, scale: 10 });
  return scene;
};
