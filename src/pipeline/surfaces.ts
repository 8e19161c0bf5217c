// What each kind of primitive offers the fragment stage at four samples.
import { bytesOfPacked, colorOfTexels } from '../shaders/rgba.ts';
import { LevelRecord, TextureRecord, TextureSampler, type Coordinate, type Slopes } from '../shaders/sampling.ts';
import { F32x4 } from '../simd/float-lanes.ts';
import { select } from '../simd/functions.ts';
import { I32x4 } from '../simd/integer-lanes.ts';
import { Mask } from '../simd/lanes.ts';
import { fixed } from '../simd/memory.ts';
import type { I32 } from '../simd/scalar.ts';
import { inNextStage } from '../simd/stages.ts';
import { vec2, vec3, vec4, vectorOf, type Vec2x4, type Vec3x4, type Vec4x4 } from '../simd/vectors.ts';
import { firstSample, type Bin } from './bin.ts';
import type { DrawState, MeshShape } from './draw-state.ts';
import { floatsAt, interpolator, sameRecord, valueOf, type RecordLanes } from './interpolation.ts';
import { quadOutline } from './outlines.ts';
import { pass } from './pass-values.ts';
import type { Group } from './rasterization.ts';
import { Draw, MaterialRecord, Pass, QuadDraw } from './records.ts';
import type { VaryingLayout } from './varyings.ts';

/** The centres of four samples. */
export interface Samples {
  readonly x: F32x4;
  readonly y: F32x4;
}

/** The functions are called only for what a shader reads. */
export interface Surface {
  readonly draw: RecordLanes;
  /** All four samples have the same one. */
  readonly material: I32;
  readonly depth: F32x4;
  readonly frontFacing: Mask;
  /** Where there is anything to draw, if that is not everywhere. */
  readonly present?: Mask;
  /** In the world, relative to the camera. */
  position(): Vec3x4;
  /** Of any length. */
  normal(): Vec3x4;
  tangent(): Vec4x4 | undefined;
  uv(): Vec2x4;
  uv2(): Vec2x4;
  vertexColor(): Vec4x4;
  texel(texture: TextureSampler | undefined, slopes: Slopes): Vec4x4;
  varying(name: string, count: number): F32x4[];
}

export interface MeshPrimitives {
  readonly vertices: readonly RecordLanes[];
  readonly draw: RecordLanes;
  readonly material: I32;
  readonly backFacing: Mask;
}

export function meshSurface(
  state: DrawState,
  shape: MeshShape,
  layout: VaryingLayout,
  primitives: MeshPrimitives,
  samples: Samples,
): Surface {
  const { vertices, draw, material, backFacing } = primitives;
  const { offsets } = shape.layout;
  const values = interpolator(vertices, samples, state.projection === 'perspective');
  const varying = (name: string, count: number): F32x4[] => layout.offsetsOf(name, count).map(values.at);
  const vector = <T>(name: string, count: number): T => vectorOf(varying(name, count)) as T;
  const atCorner = (name: string, corner: number): Vec3x4 =>
    vectorOf(layout.offsetsOf(name, 3).map((offset) => floatsAt(vertices, offset)[corner])) as Vec3x4;
  const isFlat = state.projection === 'flat';
  const hasBacks = state.doubleSided && !isFlat;
  const uv = (): Vec2x4 => vector('uv', 2);

  function normal(): Vec3x4 {
    if (offsets.normals !== undefined) {
      const isConstant = shape.flatNormals && !state.shader.vertex;
      const given = isConstant ? atCorner('normal', 0) : vector<Vec3x4>('normal', 3);
      const facing = !hasBacks ? given : given.mul(select(backFacing, -1, 1));
      return isConstant ? facing : facing.map(inNextStage);
    }
    if (vertices.length < 3 || isFlat) return pass.vec3(Pass.toEye);
    // The corners run clockwise on the screen, so this points at the camera.
    const [a, b, c] = [0, 1, 2].map((corner) => atCorner('position', corner));
    return c.sub(a).cross(b.sub(a));
  }

  return {
    draw,
    material,
    depth: values.depth,
    frontFacing: hasBacks ? backFacing.not() : Mask.of(1),
    position: () => vector('position', 3),
    normal,
    tangent: () => (offsets.tangents === undefined ? undefined : vector('tangent', 4)),
    uv,
    uv2: () => vector('uv2', 2),
    vertexColor() {
      if (shape.vertexColors === 'none') return vec4(1);
      return shape.vertexColors === 'opaque' ? vec4(vector<Vec3x4>('color', 3), 1) : vector('color', 4);
    },
    texel: (texture) => texture?.sample(uv()) ?? vec4(1),
    varying,
  };
}

/** One of a quad's two texel coordinates. */
export function texelCoordinate(quad: I32, axis: number, samples: Samples): Coordinate {
  const origin = vec2(fixed.float(quad, QuadDraw.anchor), fixed.float(quad, QuadDraw.anchor + 4));
  const [atOrigin, right, down] = [0, 4, 8].map((offset) => fixed.float(quad, QuadDraw.texelMap + 12 * axis + offset));
  return (scale, offset) =>
    valueOf({ origin, atOrigin: atOrigin.mul(scale).add(offset), slope: vec2(right, down).mul(scale) }, samples);
}

export const uvOf = (x: Coordinate, y: Coordinate, size: Vec2x4): Vec2x4 =>
  vec2(x(1, 0).div(size.x), y(1, 0).div(size.y).oneMinus());

export function quadSurface(state: DrawState, quad: I32, samples: Samples): Surface {
  const material = fixed.i32(quad, Draw.material);
  const [x, y] = [0, 1].map((axis) => texelCoordinate(quad, axis, samples));
  const size = (): Vec2x4 =>
    state.texture ? new TextureSampler(state.texture, fixed.i32(material, MaterialRecord.texture)).size : vec2(1);
  const world = (row: number): F32x4 => {
    const [right, down, offset] = [0, 4, 8].map((field) => pass.float(Pass.fromSamples + 12 * row + field));
    return samples.y.mul(down).add(offset).add(samples.x.mul(right));
  };
  return {
    draw: sameRecord(quad),
    material,
    depth: F32x4.of(0),
    frontFacing: Mask.of(1),
    position: () => vec3(world(0), world(1), 0),
    normal: () => vec3(0, 0, 1),
    tangent: () => undefined,
    uv: () => uvOf(x, y, size()),
    uv2: () => vec2(0),
    vertexColor: () => vec4(1),
    texel: (texture) => texture?.sampleTexels(x, y) ?? vec4(1),
    varying: () => [],
  };
}

/** The same for a quad whose texels are its samples, which reads four of them at once. */
export function unscaledSurface(state: DrawState, bin: Bin, quad: I32, group: Group): Surface {
  const surface = quadSurface(state, quad, group);
  const { filter, alpha } = state.texture!;
  const record = fixed.i32(surface.material, MaterialRecord.texture);
  const rowBytes = fixed.i32(record, TextureRecord.levels + LevelRecord.rowBytes);
  const [corner] = quadOutline(quad);
  const border = filter === 'nearest' ? 0 : 1;
  const [column, row] = [bin.left.sub(firstSample(corner.x)), bin.top.add(group.row).sub(firstSample(corner.y))].map(
    (texel) => texel.add(border),
  );
  const rowShift = fixed
    .i32(record, TextureRecord.texels)
    .add(row.mul(rowBytes))
    .sub(bin.address(column.mul(-1), group.row));
  return {
    ...surface,
    texel: () => colorOfTexels(bytesOfPacked(fixed.lanes(I32x4, group.address.add(rowShift))), alpha),
  };
}
