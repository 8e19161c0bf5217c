// What chapters 3 to 7 share. They draw with points and lines.
import {
  hsv,
  Mesh,
  portable,
  type Color,
  type GameObject,
  type GameObjectOptions,
  type Scene,
  type Vec2,
} from 'ckrender';

const { sin, cos } = portable;

export function pointMesh(points: readonly Vec2[], colors?: readonly Color[]): Mesh {
  return new Mesh({ topology: 'points', positions: points.flatMap(([x, y]) => [x, y, 0]), colors: colors?.flat() });
}

/** A line between each pair of `ends`. */
export function lineMesh(ends: readonly Vec2[]): Mesh {
  return new Mesh({ topology: 'lines', positions: ends.flatMap(([x, y]) => [x, y, 0]) });
}

/** Adds an object with a mesh of its own, whose key is the object's name. */
export function plot(scene: Scene, name: string, mesh: Mesh, options: GameObjectOptions = {}): GameObject {
  scene.resources.meshes.set(name, mesh);
  return scene.add({ name, mesh: name, ...options });
}

/** The points with whole coordinates that are within `radius` of the origin. */
export function disc(radius: number): Vec2[] {
  const points: Vec2[] = [];
  for (let y = -radius; y <= radius; y++) {
    for (let x = -radius; x <= radius; x++) if (x * x + y * y <= radius * radius) points.push([x, y]);
  }
  return points;
}

const ANGLES = Array.from({ length: 6284 }, (_, step) => step / 1000);

/** A heart that is 32 units across. */
export const HEART = ANGLES.map((t): Vec2 => [
  16 * sin(t) * sin(t) * sin(t),
  13 * cos(t) - 5 * cos(2 * t) - 2 * cos(3 * t) - cos(4 * t),
]);
export const HEART_HUES = ANGLES.map((t) => hsv(portable.toDegrees(t), 1, 0.85));
