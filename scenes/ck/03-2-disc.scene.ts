// A disc as the set of points whose distance from a centre is at most the radius.
import { Scene } from 'ckrender';
import { disc, plot, pointMesh } from './plotting.ts';

export default () => {
  const scene = new Scene({ grid: {} });
  plot(scene, 'disc', pointMesh(disc(50)), { position: [100, 100], color: 'red' });
  return scene;
};
