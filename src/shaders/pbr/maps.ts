// A material's textures other than its base colour, and where each is sampled.
import { vec2, type FragmentInput, type Vec2x4, type Vec4x4 } from '../../shader.ts';

export type MapName = 'surface' | 'normal' | 'occlusion' | 'emissive';

const MAP_UNIFORMS = {
  Map: 'texture',
  /** Whether it is sampled at `uv2`. */
  OnUv2: false,
  /** Whether it is sampled at ((u, v) · `Turn` + `Shift`), where `Turn` is a 2×2 matrix by columns. */
  Moved: false,
  Turn: [1, 0, 0, 1],
  Shift: [0, 0],
} as const;

type MapUniforms<Name extends MapName> = {
  readonly [K in keyof typeof MAP_UNIFORMS as `${Name}${K}`]: (typeof MAP_UNIFORMS)[K];
};

/** A map's uniforms: `normalMap`, `normalOnUv2` and so on. */
export const mapUniforms = <Name extends MapName>(name: Name): MapUniforms<Name> =>
  Object.fromEntries(Object.entries(MAP_UNIFORMS).map(([key, value]) => [name + key, value])) as MapUniforms<Name>;

type Input = Pick<FragmentInput<MapUniforms<MapName>, Record<never, never>>, 'uniforms' | 'uv' | 'uv2'>;

export function mapUv(input: Input, name: MapName): Vec2x4 {
  const { uniforms } = input;
  const uv = uniforms[`${name}OnUv2`] ? input.uv2 : input.uv;
  if (!uniforms[`${name}Moved`]) return uv;
  const turn = uniforms[`${name}Turn`];
  return turn.xy.mul(uv.x).add(vec2(turn.z, turn.w).mul(uv.y)).add(uniforms[`${name}Shift`]);
}

/** Undefined where the material has no such map. */
export const sampleMap = (input: Input, name: MapName): Vec4x4 | undefined =>
  input.uniforms[`${name}Map`]?.sample(mapUv(input, name));
