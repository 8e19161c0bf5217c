// A matrix scales and shears the heart on the left. Its inverse gives back the small one on the right.
import { mat3, Scene, type Mat3 } from 'ckrender';
import { HEART, HEART_HUES, plot, pointMesh } from './plotting.ts';

/** By columns: x stays, and y leans to the right. */
const SHEAR: Mat3 = [1, 0, 0, 0.6, 1, 0, 0, 0, 1];

export default () => {
  const scene = new Scene({ grid: {} });
  const matrix = mat3.multiply(SHEAR, mat3.scaling([10, 10]));
  const inverse = mat3.invert(matrix)!;
  const sheared = HEART.map((point) => mat3.transformPoint(matrix, point));
  const restored = sheared.map((point) => mat3.transformPoint(inverse, point));
  plot(scene, 'sheared', pointMesh(sheared, HEART_HUES), { position: [-200, 0] });
  plot(scene, 'restored', pointMesh(restored, HEART_HUES), { position: [200, 0] });
  return scene;
};
