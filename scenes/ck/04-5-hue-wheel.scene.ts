// A square of 801² points in polar coordinates. The angle gives the hue, and the twist grows with the radius.
import { hsv, Mesh, portable, Scene } from 'ckrender';

const { atan2, cosDegrees, sinDegrees, toDegrees } = portable;
const SIDE = 801;
const HALF_DIAGONAL = 500;

function twistedSquare(twist: number): Mesh {
  const positions = new Float32Array(3 * SIDE * SIDE);
  const colors = new Float32Array(4 * SIDE * SIDE);
  for (let i = 0; i < SIDE * SIDE; i++) {
    const x = (i % SIDE) / 4 - 100;
    const y = Math.floor(i / SIDE) / 4 - 100;
    const radius = Math.sqrt(x * x + y * y);
    const hue = toDegrees(atan2(y, x));
    const angle = hue + twist * (1 + (4 * radius) / HALF_DIAGONAL);
    positions[3 * i] = radius * cosDegrees(angle);
    positions[3 * i + 1] = radius * sinDegrees(angle);
    colors.set(hsv(hue, 1, 0.85), 4 * i);
  }
  return new Mesh({ topology: 'points', positions, colors });
}

export default () => {
  const scene = new Scene({ grid: {}, goldens: [{ time: 1 }] });
  const wheel = scene.add({ mesh: 'wheel' });
  wheel.animations = [(time) => scene.resources.meshes.set('wheel', twistedSquare(120 * time))];
  return scene;
};
