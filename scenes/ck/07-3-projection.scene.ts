// An orbiting point, and its projection on a line.
import { portable, Scene, vector, type Vec2 } from 'ckrender';
import { disc, lineMesh, plot, pointMesh } from './plotting.ts';

const START: Vec2 = [-330, -160];
const END: Vec2 = [340, 40];

export default () => {
  const scene = new Scene({ goldens: [{ time: 1.75 }] });
  plot(scene, 'line', lineMesh([START, END]), { color: 'black' });
  scene.add({ mesh: 'joins', color: 'darkgray' });
  const point = plot(scene, 'point', pointMesh(disc(5)), { color: 'red' });
  const foot = plot(scene, 'foot', pointMesh(disc(5)), { color: 'magenta' });
  const along = vector.normalize(vector.subtract(END, START));
  point.animations = [
    (time) => {
      const at: Vec2 = [250 * portable.cosDegrees(36 * time), 250 * portable.sinDegrees(36 * time)];
      const projected = vector.add(START, vector.scale(along, vector.dot(vector.subtract(at, START), along)));
      point.transform.position = at;
      foot.transform.position = projected;
      scene.resources.meshes.set('joins', lineMesh([START, at, at, projected]));
    },
  ];
  return scene;
};
