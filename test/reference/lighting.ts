import { toColor } from '../../src/math/color.ts';
import { vector } from '../../src/math/vector.ts';
import { weightedSum } from './triangles.ts';

const { dot, length, normalize, scale, subtract } = vector;
const clamp = (value) => Math.min(Math.max(value, 0), 1);
const cosine = (degrees) => Math.cos((degrees * Math.PI) / 180);

/** Range and cone are those of KHR_lights_punctual. */
function shareOf(
  { type, direction, position, range = Infinity, falloff, innerAngle = 0, outerAngle = 45 },
  point,
  normal,
) {
  if (type === 'ambient') return 1;
  const ray = type === 'directional' ? direction : subtract(point, position);
  const facing = Math.max(0, dot(normal, scale(normalize(ray), -1)));
  if (type === 'directional') return facing;
  const reach = clamp(1 - (length(ray) / range) ** 4) / (falloff === 'inverse-square' ? dot(ray, ray) : 1);
  if (type === 'point') return facing * reach;
  const cone =
    (dot(normalize(ray), normalize(direction)) - cosine(outerAngle)) / (cosine(innerAngle) - cosine(outerAngle));
  return facing * reach * clamp(cone) ** 2;
}

/** The light that falls on a point, by Lambert's law. */
export const lightAt = (lights, point, normal) =>
  weightedSum(
    lights.map(({ color = [1, 1, 1] }) => toColor(color).slice(0, 3)),
    lights.map((light) => (light.intensity ?? 1) * shareOf(light, point, normal)),
  );
