// A sine of the time swings the scale between 5 and 20.
import { portable, Scene } from 'ckrender';
import { HEART, HEART_HUES, plot, pointMesh } from './plotting.ts';

const PERIOD = 1.5;

export default () => {
  const scene = new Scene({ grid: {}, goldens: [{ time: 1 }] });
  const heart = plot(scene, 'heart', pointMesh(HEART, HEART_HUES));
  heart.animations = [(time) => (heart.transform.scale = 12.5 + 7.5 * portable.sinDegrees((360 * time) / PERIOD))];
  return scene;
};
