// Checks what an object gives for a shader's uniforms, and puts it in the form that the pipeline takes.
import { checkFinite, checkVector } from '../check.ts';
import { InputError, suggest } from '../errors.ts';
import type { Region } from '../math/bounds.ts';
import { toColor, type Color } from '../math/color.ts';
import type { Look, UniformData } from '../pipeline/style.ts';
import type { TextureView } from '../pipeline/texture-upload.ts';
import type { UniformValue, UniformValues } from '../scene/mesh.ts';
import type { ResourceRepository } from '../scene/resources.ts';
import { checkRegion, Texture } from '../scene/texture.ts';
import type { Shader, UniformDefault } from '../shaders/shader.ts';

export interface ViewOptions {
  readonly region?: Region;
  /** Whether UVs leave the texture, which decides how it wraps unless it says so itself. */
  readonly repeats: boolean;
  /** Whether alpha is ignored, so that the colour under it must be kept. */
  readonly opaque?: boolean;
}

export function viewOf(texture: Texture, { region, repeats, opaque }: ViewOptions): TextureView {
  const wrap = repeats ? 'repeat' : 'clamp';
  return {
    source: texture,
    region: region ? checkRegion('region', region, texture) : [0, 0, texture.image.width, texture.image.height],
    filter: texture.filter,
    rules: texture.rules,
    wrap: texture.wrap ?? [wrap, wrap],
    premultiply: texture.premultiply && !opaque,
  };
}

function dataOf(
  place: string,
  declared: UniformDefault,
  given: UniformValue | undefined,
  resources: ResourceRepository,
): UniformData {
  const refuse = (wanted: string): never => {
    throw new InputError({ place, problem: `it takes ${wanted}` });
  };
  if (declared === 'texture') {
    const texture = typeof given === 'string' ? resources.textures.get(given) : given;
    if (texture === undefined) return undefined;
    return texture instanceof Texture ? viewOf(texture, { repeats: true }) : refuse('a texture, or the key of one');
  }
  const value = given ?? declared;
  if (typeof declared === 'boolean') return typeof value === 'boolean' ? value : refuse('true or false');
  if (typeof declared === 'number') return typeof value === 'number' ? [checkFinite(place, value)] : refuse('a number');
  const length = typeof declared === 'string' ? 4 : declared.length;
  if (typeof value === 'string') return toColor(value, place).slice(0, length);
  if (!Array.isArray(value)) return refuse(`${length} numbers or a colour`);
  return typeof declared === 'string' ? toColor(value as unknown as Color, place) : checkVector(place, value, length);
}

/** The object's own values must be the shader's. A material's need not be, as an object may replace its shader. */
export function uniformData(
  shader: Shader,
  own: UniformValues | undefined,
  inherited: UniformValues | undefined,
  resources: ResourceRepository,
): Look['uniforms'] {
  if (!shader.identity)
    throw new InputError({ place: 'shader', problem: 'it is not a shader', fix: 'Make it with defineShader' });
  const names = Object.keys(shader.uniforms);
  const unknown = own && Object.keys(own).find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const problem = `the shader "${shader.name ?? 'unnamed'}" has no such uniform`;
    throw new InputError({ place: `uniforms.${unknown}`, problem, fix: suggest(unknown, names) ?? 'It takes none' });
  }
  return names.map((name) => [
    name,
    dataOf(`uniforms.${name}`, shader.uniforms[name], own?.[name] ?? inherited?.[name], resources),
  ]);
}
