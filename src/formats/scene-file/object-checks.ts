// Mistakes in an object that would otherwise show only when it is drawn, with no line, or never.
import { InputError, suggest } from '../../errors.ts';
import type { GameObject } from '../../scene/game-object.ts';
import type { UniformValues } from '../../scene/mesh.ts';
import type { ResourceRepository } from '../../scene/resources.ts';
import { checkRegion } from '../../scene/texture.ts';
import type { Shader } from '../../shaders/shader.ts';
import type { ObjectData } from './object-schema.ts';
import { SHIPPED_SHADERS } from './resources.ts';

/** Settings that children do not inherit, so that on a group they would do nothing. */
export const PART_SETTINGS = [
  'texture',
  'region',
  'uvScale',
  'uvOffset',
  'blend',
  'alphaMode',
  'alphaCutoff',
  'doubleSided',
  'thickness',
  'uniforms',
  'morphWeights',
] as const;

/** What an object's keys and values are checked against. */
export interface Lookups {
  readonly resources: ResourceRepository;
  /** Throws for values that the shader does not take. */
  checkUniforms(shader: Shader, uniforms: UniformValues, resources: ResourceRepository): void;
}

function refuse(place: string, problem: string, fix: string): never {
  throw new InputError({ place, problem, fix });
}

export function checkContent(data: ObjectData): void {
  const { mesh, tilemap, model } = data;
  const contents = Number(mesh !== undefined) + Number(tilemap !== undefined) + Number(model !== undefined);
  if (contents > 1) refuse('', 'an object draws just one of "mesh", "tilemap" and "model"', 'Make the other a child');
  if (contents === 0) {
    const idle = data.shader === undefined ? PART_SETTINGS.find((key) => key in data) : 'shader';
    if (idle)
      refuse(idle, 'the object draws nothing, and children do not inherit this', 'Add a mesh, such as "mesh": "quad"');
  }
  if (data.skin && mesh === undefined) refuse('skin', 'there is no mesh for it to move', 'Add a "mesh"');
  if (data.clip !== undefined && model === undefined) refuse('clip', 'only a model has clips', 'Add a "model"');
  if (data.lookAt && data.rotation !== undefined) refuse('lookAt', 'it replaces "rotation"', 'Keep one of them');
}

export function checkReferences(object: GameObject, { resources, checkUniforms }: Lookups): void {
  const { mesh, texture, region, shader, uniforms } = object;
  if (mesh !== undefined) resources.meshes.get(mesh);
  if (texture !== undefined) {
    const picture = resources.textures.get(texture);
    if (region) checkRegion('region', region, picture);
  }
  if (shader !== undefined && !resources.shaders.has(shader)) {
    const known = new Set([...resources.shaders.keys(), ...SHIPPED_SHADERS.keys()]);
    refuse('shader', `there is no shader "${shader}"`, suggest(shader, known)!);
  }
  if (uniforms && shader !== undefined) checkUniforms(resources.shaders.get(shader), uniforms, resources);
}
