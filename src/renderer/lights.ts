import { checkChoice, checkPositive, checkRange, checkVector } from '../check.ts';
import { InputError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { toColor } from '../math/color.ts';
import { mat4 } from '../math/matrix4.ts';
import { cosDegrees } from '../math/portable.ts';
import { vector, type Vec3 } from '../math/vector.ts';
import type { Lighting, LightValues } from '../pipeline/pass-setup.ts';
import type { DirectionalLight, Light, PointLight, SpotLight } from '../scene/light.ts';

export const NO_LIGHTS: Lighting = { ambient: [0, 0, 0], directional: [], lamps: [] };

const LIGHT_TYPES: readonly Light['type'][] = ['ambient', 'directional', 'point', 'spot'];

function glowOf({ color, intensity = 1 }: Light): Vec3 {
  const [red, green, blue] = color === undefined ? [1, 1, 1] : toColor(color, 'lights.color');
  return vector.scale([red, green, blue] as const, checkRange('lights.intensity', intensity, 0, 1e30));
}

/** A unit vector in the world, against the way that a light travels. */
export function towards({ direction, parent }: DirectionalLight | SpotLight): Vec3 {
  checkVector('lights.direction', direction, 3);
  return vector.scale(
    vector.normalize(parent ? mat4.transformDirection(parent.worldMatrix, direction) : direction),
    -1,
  );
}

function coneOf(light: PointLight | SpotLight): LightValues {
  if (light.type === 'point') return { toLight: [0, 0, 0], coneScale: [0], coneOffset: [1] };
  const inner = cosDegrees(checkRange('lights.innerAngle', light.innerAngle ?? 0, 0, 180));
  const outer = cosDegrees(checkRange('lights.outerAngle', light.outerAngle ?? 45, 0, 180));
  const scale = 1 / Math.max(0.001, inner - outer);
  return { toLight: towards(light), coneScale: [scale], coneOffset: [-outer * scale] };
}

function lampOf(light: PointLight | SpotLight, eye: Vec3): LightValues {
  const { parent, range = Infinity, falloff = 'none' } = light;
  const position = checkVector('lights.position', light.position, 3);
  return {
    color: glowOf(light),
    position: vector.subtract(parent ? mat4.transformPoint(parent.worldMatrix, position) : position, eye),
    inverseRange: [range === Infinity ? 0 : 1 / checkPositive('lights.range', range)],
    falloff: [checkChoice('lights.falloff', falloff, ['none', 'inverse-square']) === 'inverse-square' ? 1 : 0],
    ...coneOf(light),
  };
}

export const shadowCasterOf = (lights: readonly Light[]): DirectionalLight | undefined =>
  lights.filter((light) => light.type === 'directional').find((light) => light.shadows);

/** The light that casts shadows comes first. */
export function lightingOf(lights: readonly Light[], eye: Vec3): Lighting {
  if (lights.length > LIMITS.lights) {
    throw new InputError({
      place: 'lights',
      problem: `${lights.length} lights are more than the limit of ${LIMITS.lights}`,
    });
  }
  for (const { type } of lights) checkChoice('lights.type', type, LIGHT_TYPES);
  const caster = shadowCasterOf(lights);
  const directional = lights
    .filter((light) => light.type === 'directional')
    .sort((a, b) => Number(b === caster) - Number(a === caster));
  return {
    ambient: lights
      .filter((light) => light.type === 'ambient')
      .reduce((sum, light) => vector.add(sum, glowOf(light)), NO_LIGHTS.ambient),
    directional: directional.map((light) => ({ color: glowOf(light), toLight: towards(light) })),
    lamps: lights.filter((light) => light.type === 'point' || light.type === 'spot').map((light) => lampOf(light, eye)),
  };
}
