// Stage 4, fragment shading: runs a shader on four samples of a surface, and gives packed, premultiplied pixels.
import { isOpaque, modulate, packPremultiplied } from '../shaders/rgba.ts';
import { TextureSampler, type Slopes } from '../shaders/sampling.ts';
import type { FragmentInput, UniformDefaults, Varyings } from '../shaders/shader.ts';
import { readUniforms } from '../shaders/uniforms.ts';
import { differentiator } from '../simd/derivative.ts';
import { F32x4 } from '../simd/float-lanes.ts';
import { componentwise, type Shaded } from '../simd/functions.ts';
import type { I32x4 } from '../simd/integer-lanes.ts';
import { Mask } from '../simd/lanes.ts';
import { fixed } from '../simd/memory.ts';
import { coerce, describe } from '../simd/value.ts';
import { vec2, vec4, Vec4x4, vectorOf, type Vec2x4, type Vec3x4 } from '../simd/vectors.ts';
import { drawnTopology, type DrawState } from './draw-state.ts';
import { lightsAt } from './lighting.ts';
import { pass } from './pass-values.ts';
import { Draw, MaterialRecord, Pass } from './records.ts';
import type { Samples, Surface } from './surfaces.ts';
import { customName, type VaryingLayout } from './varyings.ts';

export interface Fragments {
  readonly pixels: I32x4;
  /** The samples that were not discarded, if any can be. */
  readonly kept: Mask | undefined;
  /** Whether alpha is known to be 1. */
  readonly opaque: boolean;
  /** Where alpha rounds to 255. */
  readonly solid: Mask;
  /** Whether the shader itself looks at `uv`. */
  readonly readsUv: boolean;
}

/** An object whose properties are computed when they are first read. */
function lazily<T extends object>(makers: { [K in keyof T]: () => T[K] }): T {
  const values = {} as T;
  for (const [key, make] of Object.entries<() => unknown>(makers)) {
    const get = (): unknown => Object.defineProperty(values, key, { value: make() })[key as keyof T];
    Object.defineProperty(values, key, { get, configurable: true, enumerable: true });
  }
  return values;
}

type Input = FragmentInput<UniformDefaults, Varyings>;

function fragmentInput(
  state: DrawState,
  layout: VaryingLayout,
  surface: Surface,
  samples: Samples,
  discard: Input['discard'],
): Input {
  const { material } = surface;
  const slopes: Slopes = [differentiator(samples.x), differentiator(samples.y)];
  const texture =
    state.texture && new TextureSampler(state.texture, fixed.i32(material, MaterialRecord.texture), slopes);
  const normal = (): Vec3x4 => surface.normal().normalize();
  const varying = (name: string, count: number): Shaded => {
    const floats = surface.varying(customName(name), count);
    return count === 1 ? floats[0] : vectorOf(floats);
  };
  const tintedChannels = { none: 0, color: 3, alpha: 4 }[state.tint];
  const input: Input = lazily<Input>({
    color: () => modulate(modulate(input.tint, input.vertexColor), input.texel),
    tint: () => vec4(1).map((one, i) => (i < tintedChannels ? surface.draw(Draw.tint + 4 * i).as(F32x4) : one)),
    vertexColor: surface.vertexColor,
    texel: () => surface.texel(texture, slopes),
    texture: () => texture,
    uv: surface.uv,
    uv2: surface.uv2,
    position: () => surface.position().add(pass.vec3(Pass.eye)),
    normal,
    tangent: surface.tangent,
    toEye: () => (state.projection === 'perspective' ? surface.position().neg().normalize() : pass.vec3(Pass.toEye)),
    frontFacing: () => surface.frontFacing,
    pixel: () => vec2(samples.x, samples.y).mul(pass.float(Pass.pixelsPerSample)),
    topology: () => drawnTopology(state.shape),
    lights: () => lightsAt(state, surface.position, normal),
    uniforms: () => readUniforms(state.shader, state.switches, material.add(MaterialRecord.uniforms), slopes),
    varyings: () =>
      lazily<Varyings>(
        Object.fromEntries(layout.custom.entries().map(([name, count]) => [name, () => varying(name, count)])),
      ),
    time: () => pass.float(Pass.time),
    discard: () => discard,
    dx: () => componentwise(slopes[0]) as Input['dx'],
    dy: () => componentwise(slopes[1]) as Input['dy'],
  });
  return input;
}

export function shadeFragments(state: DrawState, layout: VaryingLayout, surface: Surface, samples: Samples): Fragments {
  let kept = surface.present;
  const keepOnly = (where: Mask): void => void (kept = kept?.and(where) ?? where);
  let readsUv = false;
  function uv(): Vec2x4 {
    readsUv = true;
    return surface.uv();
  }
  let color = state.shader.fragment(
    fragmentInput(state, layout, { ...surface, uv }, samples, (where) => keepOnly(coerce(Mask, where).not())),
  );
  if (!(color instanceof Vec4x4)) {
    throw new TypeError(
      `The fragment function must return a Vec4x4, such as vec4(rgb, 1), but it returned ${describe(color)}.`,
    );
  }
  const { alphaMode, output } = state;
  if (alphaMode === 'cutout') keepOnly(color.a.ge(fixed.float(surface.material, MaterialRecord.alphaCutoff)));
  if ((alphaMode === 'cutout' || alphaMode === 'opaque') && !isOpaque(color)) color = vec4(color.rgb, 1);
  const opaque = isOpaque(color);
  if (output === 'id' && !opaque) keepOnly(color.a.ge(0.5 / 255));
  return {
    pixels: output === 'id' ? surface.draw(Draw.id) : packPremultiplied(color),
    kept,
    opaque,
    readsUv,
    solid: color.a.ge(254.5 / 255),
  };
}
