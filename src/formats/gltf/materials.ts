import type { Geometry } from '../../scene/geometry.ts';
import type { Material, UniformValues } from '../../scene/mesh.ts';
import { lambert, unlit } from '../../shaders/built-in.ts';
import { linearLambert, linearUnlit } from '../../shaders/pbr/linear-base.ts';
import { pbr } from '../../shaders/pbr/pbr.ts';
import type { Finish, TextureMap } from './finishes.ts';
import type { Textures } from './textures.ts';

/** `own` is the file's shading. Under `other`, the objects name a shader themselves. */
export type Shading = 'own' | 'unlit' | 'lambert' | 'other';

export const shadingFor = (shader: string | undefined): Shading =>
  shader === undefined ? 'own' : shader === 'unlit' || shader === 'lambert' ? shader : 'other';

export function materialOf(finish: Finish, geometry: Geometry, shading: Shading, textures: Textures): Material {
  const { common, base, lit } = finish;
  const material = { ...common, texture: base && textures.get(base) };
  if (shading === 'own' && lit) {
    const maps = lit.maps.entries().map(([name, map]) => mapUniformValues(name, map, textures));
    return { ...material, shader: pbr, uniforms: Object.assign({}, lit.factors, ...maps) };
  }
  // With one colour there is no product, and so no need for linear light.
  const isPlain = !geometry.colors && (!base || common.color.slice(0, 3).every((channel) => channel === 1));
  if (shading === 'lambert') return { ...material, shader: isPlain ? lambert : linearLambert };
  return { ...material, shader: isPlain ? unlit : linearUnlit };
}

function mapUniformValues(name: string, { source, set, transform: m }: TextureMap, textures: Textures): UniformValues {
  return {
    [`${name}Map`]: textures.get(source),
    [`${name}OnUv2`]: set === 1,
    ...(m && { [`${name}Moved`]: true, [`${name}Turn`]: [m[0], m[1], m[3], m[4]], [`${name}Shift`]: [m[6], m[7]] }),
  };
}
