import {
  defineShader,
  mix,
  select,
  vec3,
  vec4,
  type FragmentInput,
  type Lights,
  type Vec3x4,
  type Vec4x4,
} from '../../shader.ts';
import { DIELECTRIC_F0, reflectLight, type Surface } from './brdf.ts';
import { baseColor, brightest, decodeSrgb, encodeSrgb, toneMap } from './color.ts';
import { mapUniforms, mapUv, sampleMap } from './maps.ts';
import { mappedNormal } from './normal-map.ts';
import { reflectStudio } from './studio.ts';

const UNIFORMS = {
  metallic: 0,
  roughness: 0.5,
  /** Green multiplies `roughness`, and blue `metallic`. */
  ...mapUniforms('surface'),
  /** Whether `specular` takes the place of `metallic`. The surface map then holds it, with glossiness as alpha. */
  specularGlossiness: false,
  specular: [1, 1, 1],
  ...mapUniforms('normal'),
  normalScale: 1,
  ...mapUniforms('occlusion'),
  /** Whether occlusion is the surface map's red, which saves sampling it twice. */
  occlusionPacked: false,
  occlusionStrength: 1,
  /** In linear light. */
  emissive: [0, 0, 0],
  ...mapUniforms('emissive'),
} as const;

type Input = FragmentInput<typeof UNIFORMS, Record<never, never>>;

/** Any smoother, and a light's highlight would be too narrow for 32-bit floats. */
const LEAST_ROUGHNESS = 0.045;

function surfaceOf(input: Input, base: Vec3x4, texel: Vec4x4): Surface {
  const { uniforms, toEye } = input;
  const bumps = sampleMap(input, 'normal');
  const normal = bumps ? mappedNormal(input, bumps.rgb, mapUv(input, 'normal'), uniforms.normalScale) : input.normal;
  const roughness = (
    uniforms.specularGlossiness ? mix(1, uniforms.roughness, texel.a) : uniforms.roughness.mul(texel.g)
  ).clamp(LEAST_ROUGHNESS, 1);
  const shape = { normal, toEye, alpha: roughness.mul(roughness) };
  if (uniforms.specularGlossiness) {
    const f0 = uniforms.specular.mul(decodeSrgb(texel.rgb));
    return { ...shape, f0, diffuse: base.mul(brightest(f0).oneMinus()) };
  }
  const metallic = uniforms.metallic.mul(texel.b);
  return { ...shape, f0: mix(DIELECTRIC_F0, base, metallic), diffuse: base.mul(metallic.oneMinus()) };
}

/** Ambient light comes from the studio. A scene with no light at all gets it at full strength. */
const studioLevel = ({ ambient, count }: Lights): Vec3x4 =>
  count > 0 ? ambient : select(brightest(ambient).gt(0), ambient, vec3(1));

/** glTF's metallic-roughness model, in linear light and tone-mapped. */
export const pbr = defineShader({
  name: 'pbr',
  uniforms: UNIFORMS,
  fragment(input) {
    const { uniforms, lights } = input;
    const base = baseColor(input.tint, input.vertexColor, input.texel);
    const glowMap = sampleMap(input, 'emissive');
    const glow = glowMap ? uniforms.emissive.mul(decodeSrgb(glowMap.rgb)) : uniforms.emissive;
    if (input.topology !== 'triangles') return vec4(encodeSrgb(base.add(glow)), input.color.a);

    const texel = sampleMap(input, 'surface') ?? vec4(1);
    const surface = surfaceOf(input, base, texel);
    const occlusion = uniforms.occlusionPacked ? texel : sampleMap(input, 'occlusion');
    const openness = occlusion ? mix(1, occlusion.r, uniforms.occlusionStrength) : 1;
    const ambient = reflectStudio(surface).mul(studioLevel(lights)).mul(openness);
    const direct = lights.sum((light) => reflectLight(surface, light));
    return vec4(encodeSrgb(toneMap(ambient.add(direct).add(glow))), input.color.a);
  },
});
