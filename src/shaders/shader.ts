import type { F32x4 } from '../simd/float-lanes.ts';
import type { Shaded } from '../simd/functions.ts';
import type { Mask } from '../simd/lanes.ts';
import type { Vec2x4, Vec3x4, Vec4x4 } from '../simd/vectors.ts';

/**
 * A uniform's default, which also gives its type: a float, a vector, a CSS hex colour (a Vec4x4), or `'texture'`.
 * A boolean stays a boolean, so each choice compiles to its own kernel.
 */
export type UniformDefault = number | boolean | 'texture' | `#${string}` | Tuple2 | Tuple3 | Tuple4;
export type UniformDefaults = Readonly<Record<string, UniformDefault>>;

type Tuple2 = readonly [number, number];
type Tuple3 = readonly [number, number, number];
type Tuple4 = readonly [number, number, number, number];

/** What a shader's functions see of its uniforms. A texture that was not given is undefined. */
export type Uniforms<Defaults extends UniformDefaults> = {
  readonly [K in keyof Defaults]: Defaults[K] extends number
    ? F32x4
    : Defaults[K] extends boolean
      ? boolean
      : Defaults[K] extends 'texture'
        ? Sampler | undefined
        : Defaults[K] extends Tuple2
          ? Vec2x4
          : Defaults[K] extends Tuple3
            ? Vec3x4
            : Vec4x4;
};

/** Values that the vertex function hands to the fragment function, interpolated across each triangle. */
export type Varyings = Readonly<Record<string, Shaded>>;

export interface Sampler {
  /** The colour at `uv`, by the texture's filter and wrap. Any `uv` gets the right mipmap level. */
  sample(uv: Vec2x4): Vec4x4;
  /** Width and height in texels. */
  readonly size: Vec2x4;
}

/** One light, as it arrives at the pixel. */
export interface IncomingLight {
  /** A unit vector towards the light. */
  readonly direction: Vec3x4;
  /** Its colour times its intensity, after falloff and shadow. */
  readonly color: Vec3x4;
}

export interface Lights {
  /** The sum of the ambient lights. */
  readonly ambient: Vec3x4;
  /** How many other lights there are. */
  readonly count: number;
  /** Adds up what each of those gives. */
  sum(shade: (light: IncomingLight) => Vec3x4): Vec3x4;
}

interface SharedInput<U extends UniformDefaults> {
  readonly uniforms: Uniforms<U>;
  /** The object's texture. */
  readonly texture: Sampler | undefined;
  /** Seconds. */
  readonly time: F32x4;
}

/** Four vertices, after morphing and skinning. */
export interface VertexInput<U extends UniformDefaults> extends SharedInput<U> {
  /** In the object's own space. */
  readonly position: Vec3x4;
  /** In the object's own space; +z where the mesh has none. */
  readonly normal: Vec3x4;
  readonly uv: Vec2x4;
  readonly vertexColor: Vec4x4;
  /** Takes a point of the object's space to the world's. */
  readonly toWorld: (position: Vec3x4) => Vec3x4;
}

/** What is left out stays as it came in. */
export interface VertexOutput<V extends Varyings> {
  readonly position?: Vec3x4;
  readonly normal?: Vec3x4;
  readonly uv?: Vec2x4;
  readonly varyings?: V;
}

/** Four pixels. Only what the shader reads is computed. Colours run from 0 to 1, and alpha is not premultiplied. */
export interface FragmentInput<U extends UniformDefaults, V extends Varyings> extends SharedInput<U> {
  /** `tint` × `vertexColor` × `texel`. */
  readonly color: Vec4x4;
  /** The colours of the object and its material, with its opacity. */
  readonly tint: Vec4x4;
  /** White where the mesh has none. */
  readonly vertexColor: Vec4x4;
  /** The object's texture at `uv`, or its tile; white where it has neither. */
  readonly texel: Vec4x4;
  readonly uv: Vec2x4;
  readonly uv2: Vec2x4;
  /** In the world. */
  readonly position: Vec3x4;
  /** In the world, of unit length, and turned round on a back face. A mesh without normals gives each triangle's. */
  readonly normal: Vec3x4;
  /** In the world, with the bitangent's sign as w; undefined where the mesh has none. */
  readonly tangent: Vec4x4 | undefined;
  /** A unit vector towards the camera. */
  readonly toEye: Vec3x4;
  readonly frontFacing: Mask;
  /** The place in the whole picture, in pixels from its top left. */
  readonly pixel: Vec2x4;
  /** What is being drawn. Lines and points have no surface to light. */
  readonly topology: 'triangles' | 'lines' | 'points';
  readonly lights: Lights;
  readonly varyings: V;
  /** Leaves out the pixels where the mask is true. */
  readonly discard: (where: Mask) => void;
  /** How much a value changes from one sample to the next on the right. It is exact, by the chain rule. */
  readonly dx: <T extends Shaded>(value: T) => T;
  /** The same, to the next sample down. */
  readonly dy: <T extends Shaded>(value: T) => T;
}

export interface ShaderDefinition<U extends UniformDefaults, V extends Varyings> {
  /** For messages. */
  readonly name?: string;
  readonly uniforms?: U;
  readonly vertex?: (input: VertexInput<U>) => VertexOutput<V>;
  /** The farthest that `vertex` moves a vertex, in the object's units. Without it, the object is never culled. */
  readonly displacement?: number;
  /** Returns the pixels' colours. */
  readonly fragment: (input: FragmentInput<U, V>) => Vec4x4;
}

/** A shader, ready to go in a scene's resources. */
export interface Shader extends ShaderDefinition<UniformDefaults, Varyings> {
  /** @internal */
  readonly identity: number;
  readonly uniforms: UniformDefaults;
  readonly displacement: number;
}

let shaderCount = 0;

/** The functions run once for each kernel that is built from them, and not for each pixel. */
export function defineShader<
  const U extends UniformDefaults = Record<never, never>,
  V extends Varyings = Record<never, never>,
>(definition: ShaderDefinition<U, V>): Shader {
  return {
    ...(definition as unknown as ShaderDefinition<UniformDefaults, Varyings>),
    identity: ++shaderCount,
    uniforms: definition.uniforms ?? {},
    displacement: definition.displacement ?? (definition.vertex ? Infinity : 0),
  };
}
