// Lines that are not objects: the grid, the axis gizmo, and a wireframe's bones.
import { checkInteger, checkPositive } from '../check.ts';
import { toColor, type Color } from '../math/color.ts';
import { mat4 } from '../math/matrix4.ts';
import { vector, type Vec3 } from '../math/vector.ts';
import { drawMesh } from '../pipeline/draw-calls.ts';
import { Style } from '../pipeline/style.ts';
import type { GameObject } from '../scene/game-object.ts';
import { Geometry } from '../scene/geometry.ts';
import type { Grid } from '../scene/scene.ts';
import { unlit } from '../shaders/built-in.ts';
import type { Canvas } from './canvas.ts';
import { meshShapeOf } from './shapes.ts';
import { wholePicture, worldShown } from './view.ts';

const UNIT_LINE = new Geometry({ topology: 'lines', positions: [0, 0, 0, 1, 0, 0] });
const AXES: readonly Vec3[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const AXIS_COLORS = AXES.map((axis): Color => [...axis, 1]);
const GRID_GREY: Color = [0.8, 0.8, 0.8, 1];
const BONE_COLOR: Color = [1, 0, 0, 1];
/** Closer than this many pixels, a 2D grid shows every tenth line. */
const DENSEST_GRID = 4;
const MOST_FLOOR_CELLS = 10_000;
/** In pixels: the length of the gizmo's axes, and their origin from the picture's bottom left. */
const GIZMO = { length: 50, x: 80, y: 50 };

/** Draws a line between two points in the world. */
type Pen = (from: Vec3, to: Vec3, color: Color) => void;

function penOf(canvas: Canvas, depthTest: boolean): Pen {
  const { pipeline, projection } = canvas;
  const look = {
    shader: unlit,
    texture: undefined,
    uniforms: [],
    tint: 'alpha',
    alphaMode: 'auto',
    alphaCutoff: 0,
    blend: 'normal',
    depthTest,
    doubleSided: true,
  } as const;
  const style = new Style(pipeline, look, meshShapeOf(pipeline, UNIT_LINE, false));
  return (from, to, tint) => {
    const toWorld = mat4.fromColumns(
      vector.subtract(to, from),
      AXES[1],
      AXES[2],
      vector.subtract(from, projection.eye),
    );
    const call = { style, tint, id: 0, toWorld, sides: 'both', thickness: canvas.samplesAcross(1) } as const;
    drawMesh(pipeline, call, UNIT_LINE);
  };
}

function drawPlaneGrid(canvas: Canvas, { spacing = 10 }: Grid, color: Color): void {
  const { projection } = canvas;
  // The lines' ends decide how they snap, so those must not depend on the objects, as `canvas.margin` does.
  const area = worldShown(projection, wholePicture(projection), canvas.marginFor(1));
  if (!area) return;
  const { left, right, bottom, top } = area;
  const pixelsPerUnit = vector.length(projection.toClip.slice(0, 2)) / (1 << projection.samplesLog2);
  let step = checkPositive('grid.spacing', spacing);
  while (step * pixelsPerUnit < DENSEST_GRID && step < Infinity) step *= 10;
  const multiples = (from: number, to: number): number[] =>
    Array.from(
      { length: Math.min(Math.floor((to - from) / step) + 1, 2 * Math.max(...projection.size)) },
      (_, i) => (Math.ceil(from / step) + i) * step,
    );
  const pen = penOf(canvas, false);
  for (const x of multiples(left, right)) pen([x, bottom, 0], [x, top, 0], color);
  for (const y of multiples(bottom, top)) pen([left, y, 0], [right, y, 0], color);
  pen([left, 0, 0], [right, 0, 0], AXIS_COLORS[0]);
  pen([0, bottom, 0], [0, top, 0], AXIS_COLORS[1]);
}

function drawFloor(canvas: Canvas, { spacing = 100, cells = 6 }: Grid, color: Color): void {
  const reach = (checkPositive('grid.spacing', spacing) * checkInteger('grid.cells', cells, 1, MOST_FLOOR_CELLS)) / 2;
  const pen = penOf(canvas, true);
  for (let line = 0; line <= cells; line++) {
    const along = line * spacing - reach;
    pen([along, 0, -reach], [along, 0, reach], color);
    pen([-reach, 0, along], [reach, 0, along], color);
  }
}

/** It goes before the objects. */
export function drawGrid(canvas: Canvas, grid: Grid): void {
  const color = grid.color === undefined ? GRID_GREY : toColor(grid.color, 'grid.color');
  (canvas.projection.kind === 'flat' ? drawPlaneGrid : drawFloor)(canvas, grid, color);
}

/** The world's axes as the camera sees them, with no perspective, in the picture's corner. */
export function drawGizmo(canvas: Canvas): void {
  const { camera } = canvas.job.scene;
  if (camera.type === '2d') return;
  const { eye, toClip, toEye, size, samplesLog2 } = canvas.projection;
  const { scale } = canvas.job;
  const distance = (camera.near + camera.far) / 2;
  const [right, down] = [0, 1].map((row): Vec3 => [toClip[row], toClip[4 + row], toClip[8 + row]]);
  const unitsPerPixel = ((camera.type === 'perspective' ? distance : 1) * (1 << samplesLog2)) / vector.length(right);
  const inWorld = (x: number, y: number): Vec3 =>
    [
      vector.scale(vector.normalize(right), x * unitsPerPixel),
      vector.scale(vector.normalize(down), y * unitsPerPixel),
      vector.scale(toEye, -distance),
    ].reduce<Vec3>(vector.add, eye);
  const [x, y] = [GIZMO.x * scale - size[0] / 2, size[1] / 2 - GIZMO.y * scale];
  const pen = penOf(canvas, false);
  AXES.forEach((_, axis) => {
    const [across, below] = [right, down].map((row) => vector.normalize(row)[axis] * GIZMO.length * scale);
    pen(inWorld(x, y), inWorld(x + across, y + below), AXIS_COLORS[axis]);
  });
}

/** A line from each joint of a skin to its parent, where that is a joint too. */
export function drawBones(canvas: Canvas, skinned: readonly GameObject[]): void {
  const joints = new Set(skinned.flatMap(({ skin }) => skin!.joints));
  if (joints.size === 0) return;
  const positionOf = (joint: GameObject): Vec3 => mat4.column(joint.worldMatrix, 3);
  const pen = penOf(canvas, false);
  for (const joint of joints)
    if (joint.parent && joints.has(joint.parent)) pen(positionOf(joint.parent), positionOf(joint), BONE_COLOR);
}
