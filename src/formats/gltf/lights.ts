import { toDegrees } from '../../math/portable.ts';
import { vector, type Vec3 } from '../../math/vector.ts';
import type { GameObject } from '../../scene/game-object.ts';
import type { Light } from '../../scene/light.ts';
import type { Item } from './schema.ts';

const ALONG_NODE: Vec3 = [0, 0, -1];

/** A light of KHR_lights_punctual. Ours turn a white surface white at an intensity of 1, which takes π lux. */
export function lightOf({ type, color, intensity, range, spot }: Item<'lights'>, parent: GameObject): Light {
  const peak = Math.max(1, ...color);
  const glow = { parent, color: vector.scale(color, 1 / peak), intensity: (peak * intensity) / Math.PI };
  if (type === 'directional') return { type, ...glow, direction: ALONG_NODE };
  const lamp = { ...glow, position: [0, 0, 0], range: range || undefined, falloff: 'inverse-square' } as const;
  if (type === 'point') return { type, ...lamp };
  const [innerAngle, outerAngle] = [Math.min(spot.innerConeAngle, spot.outerConeAngle), spot.outerConeAngle].map(
    toDegrees,
  );
  return { type, ...lamp, direction: ALONG_NODE, innerAngle, outerAngle };
}
