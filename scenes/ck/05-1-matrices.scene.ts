// One matrix, the product of a rotation and a scaling, moves every point.
import { mat3, Scene } from 'ckrender';
import { HEART, HEART_HUES, plot, pointMesh } from './plotting.ts';

export default () => {
  const scene = new Scene({ grid: {} });
  const matrix = mat3.multiply(mat3.rotation(-30), mat3.scaling([13, 13]));
  plot(
    scene,
    'heart',
    pointMesh(
      HEART.map((point) => mat3.transformPoint(matrix, point)),
      HEART_HUES,
    ),
  );
  return scene;
};
