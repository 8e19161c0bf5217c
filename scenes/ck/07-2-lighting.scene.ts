// Lambert's law in 2D: each point of the disc is as bright as n · l.
import { hsv, portable, Scene, vector, type Color, type Vec2 } from 'ckrender';
import { disc, plot, pointMesh } from './plotting.ts';

const BALL = disc(50);
const PERIOD = 20;

export default () => {
  const scene = new Scene({ background: 'dimgray', goldens: [{ time: 2.5 }] });
  const ball = scene.add({ mesh: 'ball' });
  const lamp = plot(scene, 'lamp', pointMesh(disc(10)));
  ball.animations = [
    (time) => {
      const angle = (360 * time) / PERIOD;
      const light: Vec2 = [200 * portable.cosDegrees(angle), 200 * portable.sinDegrees(angle)];
      const [red, green, blue] = (lamp.color = hsv(angle, 1, 1));
      lamp.transform.position = light;
      const shade = (point: Vec2): Color => {
        const toLight = vector.normalize(vector.subtract(light, point));
        const brightness = Math.max(0, vector.dot(vector.normalize(point), toLight));
        return [red * brightness, green * brightness, blue * brightness, 1];
      };
      scene.resources.meshes.set('ball', pointMesh(BALL, BALL.map(shade)));
    },
  ];
  return scene;
};
