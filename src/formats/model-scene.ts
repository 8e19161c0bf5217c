// The studio in which a model file is shown when it is rendered on its own.
import { checkChoice, checkFinite, checkPositive, checkRange } from '../check.ts';
import { tanDegrees } from '../math/portable.ts';
import { axesOf, type Axes } from '../math/rotation.ts';
import { vector, type Vec2, type Vec3 } from '../math/vector.ts';
import { OrthographicCamera, PerspectiveCamera } from '../scene/camera.ts';
import { GameObject } from '../scene/game-object.ts';
import type { Light } from '../scene/light.ts';
import { Scene } from '../scene/scene.ts';
import { PosedVertices } from './posed-vertices.ts';
import { PROJECTIONS, UP_AXES, VIEW_NAMES, VIEWS, type ViewOptions } from './view-options.ts';

export type { ViewOptions };

/** A long lens, which hardly distorts. */
const FIELD_OF_VIEW = 30;
/** The share of the picture's width or height that the model spans. */
const FILL = 0.88;
/** Between two of these a model reaches out by under 1%, which the margin takes. */
const TURNTABLE_STOPS = 24;

/** The vertex farthest along a direction. Both are in view space: +x right, +y up and +z towards the camera. */
type Farthest = (direction: Vec3) => Vec3;

/** An empty, anti-aliased scene with the size and background that `options` ask for. */
export function createModelScene({ size, background = '#3d434f' }: ViewOptions = {}): Scene {
  return new Scene({ viewport: size, background, samples: 4 });
}

/**
 * Gives the scene a camera that is fitted to its vertices as they are posed at each of `times`.
 * Returns the object that carries the camera. Its axes are those of view space, and lights may ride on it.
 */
export function frameScene(scene: Scene, options: ViewOptions = {}, times: readonly number[] = [0]): GameObject {
  const { size: viewport = scene.camera.viewport, turntable } = options;
  const isPerspective = checkChoice('projection', options.projection ?? 'perspective', PROJECTIONS) === 'perspective';
  const vertices = new PosedVertices(scene, times);
  const { centre, radius } = sphereAround(vertices);
  const { stand, rig, turnTo } = buildRig(centre, options);

  const viewAt = (turns: number): Farthest => {
    turnTo(turns);
    const m = rig.worldMatrix;
    const axes = [0, 4, 8].map((at) => m.slice(at, at + 3)) as unknown as Axes;
    return (direction) => {
      const inWorld = axes.map((axis, i) => vector.scale(axis, direction[i])).reduce(vector.add);
      const offset = vector.subtract(vertices.farthest(inWorld), centre);
      return [vector.dot(axes[0], offset), vector.dot(axes[1], offset), vector.dot(axes[2], offset)];
    };
  };
  const stops = turntable === undefined ? 1 : TURNTABLE_STOPS;
  const views = Array.from({ length: stops }, (_, stop) => viewAt(stop / stops));
  // A turning model is framed as the shape that it sweeps out.
  const farthest: Farthest = (direction) =>
    views
      .map((view) => view(direction))
      .reduce((a, b) => (vector.dot(b, direction) > vector.dot(a, direction) ? b : a));

  const aspect = viewport[0] / viewport[1];
  const front = farthest([0, 0, 1])[2];
  const lens = { viewport, parent: rig, rotation: { yaw: 180 } };
  if (isPerspective) {
    const slope = FILL * tanDegrees(FIELD_OF_VIEW / 2);
    const position = fitEye(farthest, [slope * aspect, slope], front + radius / 4);
    const [near, far] = [(position[2] - front) / 2, position[2] + 2 * radius];
    scene.camera = new PerspectiveCamera({ ...lens, position, near, far, fov: FIELD_OF_VIEW });
  } else {
    const [across, upright] = [0, 1].map((axis) => silhouette(farthest, axis, 0));
    const height = Math.max(upright.width, across.width / aspect) / FILL || radius;
    const position: Vec3 = [across.middle, upright.middle, front + radius];
    scene.camera = new OrthographicCamera({ ...lens, position, height, near: radius / 2, far: 4 * radius });
  }

  turnTo(0);
  if (turntable !== undefined) {
    checkPositive('turntable', turntable);
    stand.animations = [(time) => turnTo(time / turntable)];
  }
  scene.add(stand);
  return rig;
}

/** Key, fill and rim lights for `lambert` that ride on the camera's rig. White is never burnt out under them. */
export function studioLights(parent: GameObject): Light[] {
  return [
    { type: 'ambient', color: '#eef2ff', intensity: 0.3 },
    { type: 'directional', parent, direction: [0.45, -0.65, -0.62], color: '#fff7ea', intensity: 0.66 },
    { type: 'directional', parent, direction: [-0.85, 0.2, -0.48], color: '#e6eeff', intensity: 0.22 },
    { type: 'directional', parent, direction: [-0.45, -0.45, 0.77], intensity: 0.2 },
  ];
}

/** A stand at the model's centre that is upright as the model is, and on it a rig that swings round. */
function buildRig(centre: Vec3, options: ViewOptions) {
  const view = VIEWS[checkChoice('view', options.view ?? 'three-quarter', VIEW_NAMES)];
  const azimuth = checkFinite('azimuth', options.azimuth ?? view.azimuth);
  const elevation = checkRange('elevation', options.elevation ?? view.elevation, -90, 90);
  const pitch = checkChoice('up', options.up ?? 'y', UP_AXES) === 'z' ? 90 : 0;
  const stand = new GameObject({ position: centre, rotation: { pitch } });
  const rig = stand.add(new GameObject());
  const turnTo = (turns: number): void => {
    rig.transform.rotation = { yaw: azimuth - 360 * turns, pitch: -elevation };
  };
  return { stand, rig, turnTo };
}

/** Through the corners of the vertices' box. A single point gets a radius of 1. */
function sphereAround(vertices: PosedVertices): { centre: Vec3; radius: number } {
  const [min, max] = [-1, 1].map(
    (sign) => axesOf(0).map((axis, i) => vertices.farthest(vector.scale(axis, sign))[i]) as unknown as Vec3,
  );
  return { centre: vector.lerp(min, max, 0.5), radius: vector.distance(min, max) / 2 || 1 };
}

/**
 * Closes two planes on the model from either side of the x or y axis, each leaning in towards the camera by `slope`.
 * `width` and `middle` describe the gap between them at z = 0, and `depth` is the mean z of the vertices touched.
 */
function silhouette(farthest: Farthest, axis: number, slope: number) {
  const [low, high] = [-1, 1].map((side) => farthest(axis === 0 ? [side, 0, slope] : [0, side, slope]));
  const [from, to] = [low[axis] - slope * low[2], high[axis] + slope * high[2]];
  return { width: to - from, middle: (from + to) / 2, depth: (low[2] + high[2]) / 2 };
}

/** The nearest eye, no nearer than `leastZ`, that has the model centred within a frustum whose sides have `slopes`. */
function fitEye(farthest: Farthest, slopes: Vec2, leastZ: number): Vec3 {
  const gaps = slopes.map((slope, axis) => silhouette(farthest, axis, slope));
  const z = Math.max(leastZ, ...gaps.map(({ width }, axis) => width / (2 * slopes[axis])));
  // One axis has room to spare. Newton's method narrows its planes until they too meet at the eye.
  const [x, y] = gaps.map((gap, axis) => {
    let slope = slopes[axis];
    for (let step = 0; step < 4; step++) {
      const spare = (slope * z - gap.width / 2) / (z - gap.depth);
      if (Math.abs(spare) < 1e-4) break;
      slope -= spare;
      gap = silhouette(farthest, axis, slope);
    }
    return gap.middle;
  });
  return [x, y, z];
}
