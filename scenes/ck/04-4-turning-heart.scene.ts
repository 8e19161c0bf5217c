// Rotation, counter-clockwise.
import { Scene } from 'ckrender';
import { HEART, HEART_HUES, plot, pointMesh } from './plotting.ts';

export default () => {
  const scene = new Scene({ grid: {}, goldens: [{ time: 0.25 }] });
  const heart = plot(scene, 'heart', pointMesh(HEART, HEART_HUES), { scale: 10 });
  heart.animations = [(time) => (heart.transform.angle = 180 * time)];
  return scene;
};
