// Each point's angle gives its hue.
import { Scene } from 'ckrender';
import { HEART, HEART_HUES, plot, pointMesh } from './plotting.ts';

export default () => {
  const scene = new Scene({ grid: {} });
  plot(scene, 'heart', pointMesh(HEART, HEART_HUES), { scale: 10 });
  return scene;
};
