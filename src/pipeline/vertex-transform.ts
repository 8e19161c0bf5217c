// Stage 1, vertex transform: from an object's space to clip space, v_clip = P·V·M·v, four vertices at a time.
import { TextureSampler } from '../shaders/sampling.ts';
import type { VertexOutput, Varyings } from '../shaders/shader.ts';
import { readUniforms } from '../shaders/uniforms.ts';
import { forRange, Variable } from '../simd/control.ts';
import { F32x4 } from '../simd/float-lanes.ts';
import { select, type Shaded } from '../simd/functions.ts';
import { building, Graph } from '../simd/graph.ts';
import { LANES, Mask, transpose } from '../simd/lanes.ts';
import { fixed, store } from '../simd/memory.ts';
import { I32 } from '../simd/scalar.ts';
import { describe } from '../simd/value.ts';
import {
  float,
  vec2,
  vec3,
  vec4,
  vectorOf,
  VectorLanes,
  type Vec2x4,
  type Vec3x4,
  type Vec4x4,
} from '../simd/vectors.ts';
import type { DrawState, MeshShape } from './draw-state.ts';
import type { KernelSources } from './kernel-library.ts';
import { applyRows, composeRows, forEachLinked, pass, readRows, type MatrixRow } from './pass-values.ts';
import { Draw, Item, MaterialRecord, MeshDraw, Pass, Workspace } from './records.ts';
import { customName, type VaryingLayout } from './varyings.ts';
import type { Attribute } from './vertex-layout.ts';
import { isInside, projectVertices } from './vertex-processing.ts';

export const JOINT_BYTES = 48;
export const MORPH_BYTES = 8;

/** A vertex's place, and the directions that turn with it. */
interface Frame {
  readonly position: Vec3x4;
  readonly normal: Vec3x4;
  readonly tangent: Vec4x4;
}

const readVector = <T extends VectorLanes>(like: T, group: I32, offset: number): T =>
  like.map((_, i) => fixed.lanes(F32x4, group, offset + 16 * i));

function transformFrame(rows: readonly MatrixRow[], { position, normal, tangent }: Frame): Frame {
  const [a, b, c] = rows.map((row) => row.linear);
  // Normals go by the cofactors, which keep them upright under uneven scale, but turn them inwards in a mirror.
  const cofactors = [b.cross(c), c.cross(a), a.cross(b)];
  const handedness = select(a.dot(cofactors[0]).lt(0), -1, 1);
  return {
    position: vectorOf(applyRows(rows, position)) as Vec3x4,
    normal: normal.map((_, i) => cofactors[i].mul(handedness).dot(normal)),
    tangent: tangent.map((_, i) => (i < 3 ? rows[i].linear.dot(tangent.xyz) : tangent.w.mul(handedness))),
  };
}

function morph(frame: Frame, { layout }: MeshShape, draw: I32, group: I32): Frame {
  const moved = layout.morphsNormals ? [frame.position, frame.normal] : [frame.position];
  const sums = moved.flatMap((vector) => vector.components).map((component) => new Variable(component));
  forRange(fixed.i32(draw, MeshDraw.morphs), fixed.i32(draw, MeshDraw.morphsEnd), MORPH_BYTES, (target) => {
    const [offsets, weight] = [group.add(fixed.i32(target)), fixed.float(target, 4)];
    sums.forEach((sum, i) => sum.update((value) => value.add(fixed.lanes(F32x4, offsets, 16 * i).mul(weight))));
  });
  const [position, normal = frame.normal] = moved.map((vector, n) => vector.map((_, i) => sums[3 * n + i].get()));
  return { ...frame, position, normal };
}

/** Each vertex's matrix for linear-blend skinning: Σ weight · joint. */
function blendJoints({ layout: { offsets } }: MeshShape, draw: I32, group: I32): MatrixRow[] {
  const joints = readVector(vec4(0), group, offsets.joints!).components.map((index) =>
    index
      .toInteger()
      .mul(JOINT_BYTES)
      .lanes()
      .map((offset) => offset.add(fixed.i32(draw, MeshDraw.joints))),
  );
  return [0, 1, 2].map((row) => {
    const weighted = (vertex: number, joint: number): F32x4 =>
      fixed
        .lanes(F32x4, joints[joint][vertex], 16 * row)
        .mul(fixed.float(group, offsets.weights! + 16 * joint + 4 * vertex));
    const [x, y, z, offset] = transpose(
      LANES.map((vertex) => LANES.reduce((sum, joint) => sum.add(weighted(vertex, joint)), float(0))),
    );
    return { linear: vec3(x, y, z), offset };
  });
}

function floatsOf(name: string, value: Shaded): readonly F32x4[] {
  if (value instanceof VectorLanes) return value.components;
  if (value instanceof F32x4) return [value];
  throw new TypeError(`${name} must be a float or a vector, but it is ${describe(value)}.`);
}

/** Four vertices in the world, relative to the camera, with all that could be handed to the fragment stage. */
function transformGroup(state: DrawState, shape: MeshShape, draw: I32, group: I32): Map<string, readonly F32x4[]> {
  const attribute = <T extends VectorLanes>(name: Attribute, absent: T): T => {
    const offset = shape.layout.offsets[name];
    return offset === undefined ? absent : readVector(absent, group, offset);
  };
  let frame: Frame = {
    position: attribute('positions', vec3(0)),
    normal: attribute('normals', vec3(0, 0, 1)),
    tangent: attribute('tangents', vec4(0)),
  };
  if (shape.morphed) frame = morph(frame, shape, draw, group);
  if (shape.skinned) frame = transformFrame(blendJoints(shape, draw, group), frame);

  const [scale, shift] = [0, 8].map((offset) =>
    vec2(0).map((_, i) => fixed.float(draw, MeshDraw.uvTransform + offset + 4 * i)),
  );
  const uv: Vec2x4 = attribute('uvs', vec2(0)).mul(scale).add(shift);
  const vertexColor = attribute('colors', vec4(1));
  const toWorld = readRows(draw, MeshDraw.toWorld, 3);
  const material = fixed.i32(draw, Draw.material);
  const shaded: VertexOutput<Varyings> =
    state.shader.vertex?.({
      position: frame.position,
      normal: frame.normal,
      uv,
      vertexColor,
      toWorld: (point) => pass.vec3(Pass.eye).add(vectorOf(applyRows(toWorld, point)) as Vec3x4),
      uniforms: readUniforms(state.shader, state.switches, material.add(MaterialRecord.uniforms)),
      texture: state.texture && new TextureSampler(state.texture, fixed.i32(material, MaterialRecord.texture)),
      time: pass.float(Pass.time),
    }) ?? {};

  const position = vec3(shaded.position ?? frame.position);
  const clip = applyRows(composeRows(pass.rows(Pass.toClip, 4), toWorld), position);
  const world = transformFrame(toWorld, {
    position,
    normal: vec3(shaded.normal ?? frame.normal),
    tangent: frame.tangent,
  });
  const outputs = {
    ...world,
    clip: vec4(clip[0], clip[1], clip[2], clip[3]),
    uv: vec2(shaded.uv ?? uv),
    uv2: attribute('uvs2', vec2(0)),
    color: vertexColor,
  };
  return new Map([
    ...Object.entries(outputs).map(([name, vector]) => [name, vector.components] as const),
    ...Object.entries(shaded.varyings ?? {}).map(
      ([name, value]) => [customName(name), floatsOf(customName(name), value)] as const,
    ),
  ]);
}

/** Runs the vertex shader with no kernel to emit, to learn the size of each varying of its own. */
export function customVaryings(state: DrawState): Map<string, number> {
  const { shape, shader } = state;
  if (shape.kind !== 'mesh' || !shader.vertex) return new Map();
  const outputs = building(new Graph([]), () => transformGroup(state, shape, I32.of(0), I32.of(0)));
  const prefix = customName('');
  return new Map(
    outputs
      .entries()
      .filter(([name]) => name.startsWith(prefix))
      .map(([name, floats]) => [name.slice(prefix.length), floats.length]),
  );
}

/** `transform(workspace, firstItem, vertices)` writes a batch's `Vertex`es, and returns whether all are inside. */
export function vertexKernel(state: DrawState, shape: MeshShape, varyings: VaryingLayout): KernelSources {
  const { vertexBytes } = varyings;
  const { groupBytes } = shape.layout;
  return {
    transform(workspace: I32, firstItem: I32, vertices: I32): I32 {
      const allInside = new Variable(Mask.of(1));
      const [nextVertex, nextClip] = [new Variable(vertices), new Variable(workspace.add(Workspace.clipPositions))];
      forEachLinked(firstItem, Item.next, (item) => {
        const [draw, data] = [fixed.i32(item, Item.draw), fixed.i32(item, Item.vertexData)];
        forRange(data, data.add(fixed.i32(item, Item.vertexCount).shr(2).mul(groupBytes)), groupBytes, (group) => {
          const outputs = transformGroup(state, shape, draw, group);
          const clip = outputs.get('clip')!;
          const [vertex, clipAt] = [nextVertex.get(), nextClip.get()];

          clip.forEach((component, i) => store.lanes(clipAt, component, 16 * i));
          const floats = [
            ...projectVertices(clip, state.projection),
            ...varyings.used.flatMap(([name, count]) => outputs.get(name)!.slice(0, count)),
          ];
          for (let first = 0; first < floats.length; first += 4) {
            const rows = transpose(LANES.map((i) => floats[first + i] ?? floats[first]));
            rows.forEach((row, lane) => store.lanes(vertex, row, lane * vertexBytes + 4 * first));
          }
          allInside.update((soFar) => soFar.and(isInside(clip)));
          nextVertex.set(vertex.add(4 * vertexBytes));
          nextClip.set(clipAt.add(64));
        });
      });
      return allInside.get().all();
    },
  };
}
