// A curve from sines and cosines.
import { Scene } from 'ckrender';
import { HEART, plot, pointMesh } from './plotting.ts';

export default () => {
  const scene = new Scene({ grid: {} });
  plot(scene, 'heart', pointMesh(HEART), { scale: 10, color: 'blue' });
  return scene;
};
