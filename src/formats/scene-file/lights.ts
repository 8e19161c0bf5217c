import { toColor } from '../../math/color.ts';
import { vector, type Vec3 } from '../../math/vector.ts';
import type { Animation } from '../../scene/animation.ts';
import type { SpotLight } from '../../scene/light.ts';
import type { Scene } from '../../scene/scene.ts';
import { Animator, bounded, color, numberList } from './keyframes.ts';
import type { Locator } from './locator.ts';
import type { NameIndex } from './names.ts';
import type { LightData } from './schema.ts';

/** A spot light has all that the other kinds have, but shadows. */
type AnyLightData = Partial<Extract<LightData, { type: 'spot' }>>;

/** Adds the file's lights to the scene, and returns their animations. */
export function addLights(lights: readonly LightData[], scene: Scene, names: NameIndex, locator: Locator): Animation[] {
  const casters = lights.flatMap((light, i) => (light.type === 'directional' && light.shadows ? [i] : []));
  if (casters.length > 1) throw locator.error(['lights', casters[1], 'shadows'], 'only one light may cast shadows');

  return lights.flatMap((data, i) => {
    const path = ['lights', i];
    const { animate: tracks = {}, parent, ...settings } = data as AnyLightData;
    const light = settings as SpotLight;
    if (light.color !== undefined) light.color = locator.within(path, () => toColor(light.color!));
    if (light.direction && vector.length(light.direction) === 0) {
      throw locator.error([...path, 'direction'], '[0, 0, 0] has no direction');
    }
    if (parent !== undefined) light.parent = locator.at([...path, 'parent'], () => names.get(parent));
    scene.lights.push(light);

    const animator = new Animator(locator, path, tracks);
    animator.play('color', tracks.color, color, (value) => (light.color = value));
    animator.play('intensity', tracks.intensity, bounded(0, Infinity), (value) => (light.intensity = value));
    animator.play('position', tracks.position, numberList<Vec3>, (value) => (light.position = value));
    animator.play('direction', tracks.direction, numberList<Vec3>, (value) => (light.direction = value));
    return animator.animations;
  });
}
