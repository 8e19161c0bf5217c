// The entry point `ckrender/shader`: all that a shader is written with.
export {
  defineShader,
  type FragmentInput,
  type IncomingLight,
  type Lights,
  type Sampler,
  type Shader,
  type ShaderDefinition,
  type Uniforms,
  type VertexInput,
  type VertexOutput,
} from './shaders/shader.ts';
export type { F32x4 } from './simd/float-lanes.ts';
export {
  atan2,
  cos,
  exp,
  exp2,
  fract,
  log,
  log2,
  mix,
  mod,
  pow,
  reflect,
  select,
  sign,
  sin,
  smoothstep,
  step,
} from './simd/functions.ts';
export type { Mask } from './simd/lanes.ts';
export { float, vec2, vec3, vec4, type FloatLike, type Vec2x4, type Vec3x4, type Vec4x4 } from './simd/vectors.ts';
export { dissolve } from './shaders/effects/dissolve.ts';
export { noise } from './shaders/effects/noise.ts';
export { toon } from './shaders/effects/toon.ts';
export { water } from './shaders/effects/water.ts';
