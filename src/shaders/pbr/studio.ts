// A white photographic studio, as a formula: a cyclorama and round softboxes. Each shape is blurred in closed
// form for any roughness, so there is no cube map to load or prefilter.
import { vector, type Vec3 } from '../../math/vector.ts';
import { float, mix, reflect, smoothstep, vec3, type F32x4, type Vec3x4 } from '../../shader.ts';
import { grazing, layer, type Surface } from './brdf.ts';

/** Radiance just under and just over the horizon, and how it changes from there to straight up. */
const Room = { floor: 0.15, wall: 0.52, rise: -0.16 } as const;

/**
 * Key, fill, back, left, and a low one for upright metal to mirror. From the default view they give a cube three tones,
 * and none glares off its top. `power` is the radiance of a white matte surface that faces the box.
 */
const SOFTBOXES: readonly { readonly towards: Vec3; readonly power: number }[] = [
  { towards: vector.normalize<Vec3>([-0.25, 0.68, 0.69]), power: 0.62 },
  { towards: vector.normalize<Vec3>([0.97, 0.05, 0.2]), power: 0.11 },
  { towards: vector.normalize<Vec3>([0.3, 0.6, -0.74]), power: 0.32 },
  { towards: vector.normalize<Vec3>([-0.95, 0.25, -0.15]), power: 0.22 },
  { towards: vector.normalize<Vec3>([-0.2, -0.3, 0.93]), power: 0.09 },
];

/** 1 − the cosine of a softbox's angular radius. */
const CAP = 0.06;

/** The studio's radiance about a unit direction, averaged over a lobe: 0 is a mirror's, and 1 a matte surface's. */
function radiance(direction: Vec3x4, alpha: F32x4): F32x4 {
  const horizon = alpha.mul(1.4).add(0.03);
  // Averaging over a cosine lobe leaves two thirds of a linear term.
  const slope = alpha
    .mul(-1 / 3)
    .add(1)
    .mul(Room.rise);
  const room = mix(Room.floor, Room.wall, smoothstep(horizon.neg(), horizon, direction.y)).add(direction.y.mul(slope));

  // Solid angle is even in cos θ, so a ramp in cos θ keeps its power as it widens, once it is dimmed to match.
  const blur = alpha.add(0.004);
  const [outside, inside] = [float(1 - CAP).sub(blur), blur.add(1 - CAP).min(1)];
  const perCosine = inside.sub(outside).reciprocal();
  const boxes = SOFTBOXES.map(({ towards, power }) =>
    smoothstep(
      0,
      1,
      direction
        .dot(vec3(...towards))
        .sub(outside)
        .mul(perCosine),
    ).mul(power),
  );
  return room.add(boxes.reduce((sum, box) => sum.add(box)).div(blur.max(CAP).add(CAP)));
}

/** The studio's light that a surface sends to the eye, by the split-sum approximation. No energy is lost. */
export function reflectStudio(surface: Surface): Vec3x4 {
  const { normal, toEye, alpha } = surface;
  // A rough lobe leans from the mirror direction towards the normal.
  const lobe = mix(reflect(toEye.neg(), normal), normal, alpha).normalize();
  // A fit to the Fresnel weight's mean over the lobe.
  const edge = grazing(normal.dot(toEye)).div(alpha.mul(10).add(1));
  return layer(surface, radiance(normal, float(1)), radiance(lobe, alpha), edge);
}
