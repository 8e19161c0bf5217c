// Records draw calls of meshes. Quads are in quad-setup.ts.
import type { Color } from '../math/color.ts';
import { mat4, type Mat4 } from '../math/matrix4.ts';
import { roundUp } from '../math/scalar.ts';
import type { Vec2 } from '../math/vector.ts';
import type { MeshShape } from './draw-state.ts';
import type { Cluster } from './geometry-upload.ts';
import { writeRows } from './pass-setup.ts';
import type { Pipeline } from './pipeline.ts';
import { Draw, Faces, Item, MeshDraw, SUBPIXELS } from './records.ts';
import type { Style } from './style.ts';
import { morphBytes } from './vertex-layout.ts';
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
export function beginDraw(
  { commands, heap }: Pipeline,
  { tint, id }: DrawCall,
  material: number,
  bytes: number,
): number {
  const draw = commands.allocate(bytes);
  const { words, floats } = heap;
  const at = draw >>> 2;
  for (let channel = 0; channel < 4; channel++) floats[at + Draw.tint / 4 + channel] = tint[channel];
  words[at + Draw.material / 4] = material;
  words[at + Draw.id / 4] = id;
  return draw;
}

function facesOf({ toWorld, sides, joints }: MeshCall): number {
  const mirrored = mat4.determinant(joints?.[0] ?? toWorld) < 0;
  const winding = (sides === 'front') === mirrored ? Faces.clockwise : Faces.counterClockwise;
  return (sides === 'both' ? Faces.clockwise | Faces.counterClockwise : winding) | (mirrored ? Faces.mirrored : 0);
}

function writeJoints({ commands, heap }: Pipeline, draw: number, joints: readonly Mat4[]): void {
  const first = commands.allocate(JOINT_BYTES * joints.length);
  joints.forEach((joint, i) => writeRows(heap.floats, first + JOINT_BYTES * i, joint, 3));
  heap.words[(draw + MeshDraw.joints) >>> 2] = first;
}

function writeMorphs(
  { commands, heap }: Pipeline,
  draw: number,
  { layout }: MeshShape,
  weights: readonly number[],
): void {
  const targets = (layout.groupBytes - layout.morphsOffset) / morphBytes(layout);
  let at = commands.allocate(roundUp(MORPH_BYTES * targets, 16));
  heap.words[(draw + MeshDraw.morphs) >>> 2] = at;
  for (let target = 0; target < targets; target++) {
    if (!weights[target]) continue;
    heap.words[at >>> 2] = layout.morphsOffset + target * morphBytes(layout);
    heap.floats[(at + 4) >>> 2] = weights[target];
    at += MORPH_BYTES;
  }
  heap.words[(draw + MeshDraw.morphsEnd) >>> 2] = at;
}

/** Draws some of a geometry's clusters. It keeps nothing of `call`. */
export function drawMesh(pipeline: Pipeline, call: MeshCall, clusters: readonly Cluster[]): void {
  const { commands, heap } = pipeline;
  const { style, uvScale, uvOffset } = call;
  const draw = beginDraw(pipeline, call, style.material(), MeshDraw.bytes + clusters.length * Item.bytes);
  const { words, floats } = heap;
  const at = draw >>> 2;
  words[at + MeshDraw.faces / 4] = facesOf(call);
  words[at + MeshDraw.halfThickness / 4] = Math.round((call.thickness * SUBPIXELS) / 2);
  writeRows(floats, draw + MeshDraw.toWorld, call.toWorld, 3);
  for (let axis = 0; axis < 2; axis++) {
    floats[at + MeshDraw.uvTransform / 4 + axis] = uvScale ? uvScale[axis] : 1;
    floats[at + MeshDraw.uvTransform / 4 + 2 + axis] = uvOffset ? uvOffset[axis] : 0;
  }
  for (let i = 0, item = draw + MeshDraw.bytes; i < clusters.length; i++, item += Item.bytes) {
    const { vertexData, vertexCount, indices, primitiveCount } = clusters[i];
    words[(item + Item.draw) >>> 2] = draw;
    words[(item + Item.vertexData) >>> 2] = vertexData;
    words[(item + Item.vertexCount) >>> 2] = vertexCount;
    words[(item + Item.indices) >>> 2] = indices;
    words[(item + Item.primitiveCount) >>> 2] = primitiveCount;
    commands.append(style.program, item, Item.next, vertexCount, primitiveCount);
  }
  if (call.joints) writeJoints(pipeline, draw, call.joints);
  if (call.morphWeights) writeMorphs(pipeline, draw, style.shape as MeshShape, call.morphWeights);
}
