// A draw call is recorded, and then submitted, which gives it its place in the order. Quads are recorded in quad-setup.ts.
import type { Color } from '../math/color.ts';
import { mat4, type Mat4 } from '../math/matrix4.ts';
import { roundUp } from '../math/scalar.ts';
import type { Vec2 } from '../math/vector.ts';
import type { MeshShape } from './draw-state.ts';
import type { Cluster } from './geometry-upload.ts';
import { writeRows } from './pass-setup.ts';
import type { Pipeline } from './pipeline.ts';
import type { RecordMemory } from './record-memory.ts';
import { Draw, Faces, Item, MeshDraw, QuadDraw, SUBPIXELS } from './records.ts';
import type { Style } from './style.ts';
import { morphBytes, type GeometrySource } from './vertex-layout.ts';
import { JOINT_BYTES, MORPH_BYTES } from './vertex-transform.ts';

export interface DrawCall {
  style: Style;
  tint: Color;
  /** What an `id` pass writes. */
  id: number;
}

export interface MeshCall extends DrawCall {
  /** From the mesh's space to the world, relative to the camera. */
  toWorld: Mat4;
  sides: 'front' | 'back' | 'both';
  /** Of lines and points, in samples. */
  thickness: number;
  uvScale?: Vec2;
  uvOffset?: Vec2;
  /** For a skinned shape: from the mesh's space to the one that `toWorld` starts from. */
  joints?: readonly Mat4[];
  morphWeights?: readonly number[];
}

/** Takes memory for a record that starts with a `Draw`, and fills in that part. */
export function beginDraw(memory: RecordMemory, { tint, id }: DrawCall, bytes: number): number {
  const draw = memory.allocate(bytes);
  const { words, floats } = memory.heap;
  const at = draw >>> 2;
  for (let channel = 0; channel < 4; channel++) floats[at + Draw.tint / 4 + channel] = tint[channel];
  words[at + Draw.id / 4] = id;
  return draw;
}

function facesOf({ toWorld, sides, joints }: MeshCall): number {
  const mirrored = mat4.determinant(joints?.[0] ?? toWorld) < 0;
  const winding = (sides === 'front') === mirrored ? Faces.clockwise : Faces.counterClockwise;
  return (sides === 'both' ? Faces.clockwise | Faces.counterClockwise : winding) | (mirrored ? Faces.mirrored : 0);
}

function writeJoints(memory: RecordMemory, draw: number, joints: readonly Mat4[]): void {
  const { heap } = memory;
  const first = memory.allocate(JOINT_BYTES * joints.length);
  joints.forEach((joint, i) => writeRows(heap.floats, first + JOINT_BYTES * i, joint, 3));
  heap.words[(draw + MeshDraw.joints) >>> 2] = first;
}

function writeMorphs(memory: RecordMemory, draw: number, { layout }: MeshShape, weights: readonly number[]): void {
  const targets = (layout.groupBytes - layout.morphsOffset) / morphBytes(layout);
  const { heap } = memory;
  let at = memory.allocate(roundUp(MORPH_BYTES * targets, 16));
  heap.words[(draw + MeshDraw.morphs) >>> 2] = at;
  for (let target = 0; target < targets; target++) {
    if (!weights[target]) continue;
    heap.words[at >>> 2] = layout.morphsOffset + target * morphBytes(layout);
    heap.floats[(at + 4) >>> 2] = weights[target];
    at += MORPH_BYTES;
  }
  heap.words[(draw + MeshDraw.morphsEnd) >>> 2] = at;
}

/** Returns the address of a `MeshDraw`. It keeps nothing of `call`. */
export function recordMesh(memory: RecordMemory, call: MeshCall): number {
  const { uvScale, uvOffset } = call;
  const draw = beginDraw(memory, call, MeshDraw.bytes);
  const { words, floats } = memory.heap;
  const at = draw >>> 2;
  words[at + MeshDraw.faces / 4] = facesOf(call);
  words[at + MeshDraw.halfThickness / 4] = (call.thickness * SUBPIXELS + 1) / 2;
  writeRows(floats, draw + MeshDraw.toWorld, call.toWorld, 3);
  for (let axis = 0; axis < 2; axis++) {
    floats[at + MeshDraw.uvTransform / 4 + axis] = uvScale ? uvScale[axis] : 1;
    floats[at + MeshDraw.uvTransform / 4 + 2 + axis] = uvOffset ? uvOffset[axis] : 0;
  }
  if (call.joints) writeJoints(memory, draw, call.joints);
  if (call.morphWeights) writeMorphs(memory, draw, call.style.shape as MeshShape, call.morphWeights);
  return draw;
}

/** Draws some of a geometry's clusters, and returns how many primitives they have. */
export function submitMesh(
  { commands, heap }: Pipeline,
  style: Style,
  draw: number,
  clusters: readonly Cluster[],
): number {
  const material = style.material();
  let item = commands.memory.allocate(clusters.length * Item.bytes);
  let primitives = 0;
  const { words } = heap;
  words[(draw + Draw.material) >>> 2] = material;
  for (let i = 0; i < clusters.length; i++, item += Item.bytes) {
    const { vertexData, vertexCount, indices, primitiveCount } = clusters[i];
    words[(item + Item.draw) >>> 2] = draw;
    words[(item + Item.vertexData) >>> 2] = vertexData;
    words[(item + Item.vertexCount) >>> 2] = vertexCount;
    words[(item + Item.indices) >>> 2] = indices;
    words[(item + Item.primitiveCount) >>> 2] = primitiveCount;
    commands.append(style.program, item, Item.next, vertexCount, primitiveCount);
    primitives += primitiveCount;
  }
  return primitives;
}

/** A chunk gives the record of its tile sheet. */
export function submitQuad({ commands, heap }: Pipeline, style: Style, quad: number, sheet = 0): void {
  const material = style.material(sheet);
  heap.words[(quad + Draw.material) >>> 2] = material;
  commands.append(style.program, quad, QuadDraw.next, 0, 2);
}

/** Records and submits a whole geometry. */
export function drawMesh(pipeline: Pipeline, call: MeshCall, geometry: GeometrySource): void {
  const { clusters } = pipeline.uploads.geometry(geometry, 'use');
  submitMesh(pipeline, call.style, recordMesh(pipeline.commands.memory, call), clusters);
}
