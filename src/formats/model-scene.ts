// The studio in which a model file is shown when it is rendered on its own.
import { checkChoice, checkFinite, checkPositive, checkRange } from '../check.ts';
import { mat4 } from '../math/matrix4.ts';
import { tanDegrees } from '../math/portable.ts';
import { vector, type Vec2, type Vec3 } from '../math/vector.ts';
import { OrthographicCamera, PerspectiveCamera } from '../scene/camera.ts';
import { GameObject } from '../scene/game-object.ts';
import type { Light } from '../scene/light.ts';
import { Scene } from '../scene/scene.ts';
import { PosedVertices } from './posed-vertices.ts';
import { PROJECTIONS, UP_AXES, VIEW_NAMES, VIEWS, type ViewOptions } from './view-options.ts';

/** A long lens, which hardly distorts. */
const FIELD_OF_VIEW = 30;
/** The share of the picture's width or height that the model spans. */
const FILL = 0.88;
/** Between two of these a model reaches out by under 1%, which the margin takes. */
const TURNTABLE_STOPS = 24;

/** The vertex farthest along a direction. Both are in view space: +x right, +y up and +z towards the camera. */
type Farthest = (direction: Vec3) => Vec3;

interface Studio {
  readonly vertices: PosedVertices;
  /** A sphere around the vertices. A single point gets a radius of 1. */
  readonly centre: Vec3;
  readonly radius: number;
  /** At the centre, and upright as the model is. */
  readonly stand: GameObject;
  /** Swings round on the stand, and carries the camera. */
  readonly rig: GameObject;
}

const studios = new WeakMap<Scene, Studio>();

/** An empty, anti-aliased scene with the size and background that `options` ask for. */
export function createModelScene({ size, background = '#3d434f' }: ViewOptions = {}): Scene {
  return new Scene({ viewport: size, background, samples: 4 });
}

/**
 * Gives the scene a camera that is fitted to its vertices as they are posed at each of `times`.
 * Returns the object that carries the camera. Its axes are those of view space, and lights may ride on it.
 * A later call gives another view of what the first call found, and moves the same object.
 */
export function frameScene(scene: Scene, options: ViewOptions = {}, times: readonly number[] = [0]): GameObject {
  const { size: viewport = scene.camera.viewport, turntable } = options;
  if (turntable !== undefined) checkPositive('turntable', turntable);
  const isPerspective = checkChoice('projection', options.projection ?? 'perspective', PROJECTIONS) === 'perspective';
  const studio = studios.getOrInsertComputed(scene, () => buildStudio(scene, times));
  const { vertices, centre, radius, stand, rig } = studio;
  const turnTo = aim(studio, options);

  const viewAt = (turns: number): Farthest => {
    turnTo(turns);
    const toWorld = rig.worldMatrix;
    const along = (axis: number, offset: Vec3): number => vector.dot(mat4.column(toWorld, axis), offset);
    return (direction) => {
      const offset = vector.subtract(vertices.farthest(mat4.transformDirection(toWorld, direction)), centre);
      return [along(0, offset), along(1, offset), along(2, offset)];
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
  stand.animations = turntable === undefined ? [] : [(time) => turnTo(time / turntable)];
  return rig;
}

/** Key, fill and rim lights for `lambert` that ride on the camera's rig. White is never burnt out under them. */
export function studioLights(parent: GameObject): Light[] {
  return [
    { type: 'ambient', color: '#eef2ff', intensity: 0.42 },
    { type: 'directional', parent, direction: [0.45, -0.58, -0.68], color: '#fff7ea', intensity: 0.58 },
    { type: 'directional', parent, direction: [-0.85, 0.2, -0.48], color: '#e6eeff', intensity: 0.22 },
    { type: 'directional', parent, direction: [-0.45, -0.45, 0.77], intensity: 0.2 },
  ];
}

function buildStudio(scene: Scene, times: readonly number[]): Studio {
  const vertices = new PosedVertices(scene, times);
  const { min, max } = vertices.bounds;
  const centre = vector.lerp(min, max, 0.5);
  const stand = scene.add({ position: centre });
  return { vertices, centre, radius: vector.distance(min, max) / 2 || 1, stand, rig: stand.add(new GameObject()) };
}

/** Sets the stand upright, and returns a function that swings the rig to a number of turns past the view. */
function aim({ stand, rig }: Studio, options: ViewOptions): (turns: number) => void {
  const view = VIEWS[checkChoice('view', options.view ?? 'three-quarter', VIEW_NAMES)];
  const azimuth = checkFinite('azimuth', options.azimuth ?? view.azimuth);
  const elevation = checkRange('elevation', options.elevation ?? view.elevation, -90, 90);
  stand.transform.rotation = { pitch: checkChoice('up', options.up ?? 'y', UP_AXES) === 'z' ? 90 : 0 };
  return (turns) => (rig.transform.rotation = { yaw: azimuth - 360 * turns, pitch: -elevation });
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
