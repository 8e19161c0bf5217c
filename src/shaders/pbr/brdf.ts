// Appendix B of the glTF 2.0 specification.
import { float, mix, type F32x4, type IncomingLight, type Vec3x4 } from '../../shader.ts';

/** What a point of a surface does to light. */
export interface Surface {
  readonly normal: Vec3x4;
  readonly toEye: Vec3x4;
  /** The colour of what is scattered under the surface. Black for a metal. */
  readonly diffuse: Vec3x4;
  /** The share that is mirrored when seen head on. */
  readonly f0: Vec3x4;
  /** Roughness squared. */
  readonly alpha: F32x4;
}

/** F0 at an index of refraction of 1.5. */
export const DIELECTRIC_F0 = 0.04;

/** (1 − cos θ)⁵, by which Schlick's Fresnel term rises from F0 to 1. */
export function grazing(cosine: F32x4): F32x4 {
  const x = cosine.abs().min(1).oneMinus();
  const square = x.mul(x);
  return square.mul(square).mul(x);
}

/** The light that leaves towards the eye, given the two kinds that the surface sends there and Schlick's weight. */
export function layer({ diffuse, f0 }: Surface, scattered: F32x4, mirrored: F32x4, edge: F32x4): Vec3x4 {
  const entering = edge.oneMinus().mul(1 - DIELECTRIC_F0);
  return diffuse.mul(scattered.mul(entering)).add(mix(f0, 1, edge).mul(mirrored));
}

/** π · BRDF · cos θ · the light. The π is the scene's unit: a light of intensity 1 turns a white surface white. */
export function reflectLight(surface: Surface, { direction, color }: IncomingLight): Vec3x4 {
  const { normal, toEye, alpha } = surface;
  const half = toEye.add(direction).normalize();
  const [nl, nv, nh] = [normal.dot(direction).max(0), normal.dot(toEye).abs(), normal.dot(half).clamp(0, 1)];
  const alpha2 = alpha.mul(alpha);

  // Trowbridge–Reitz's D = α² ÷ (π · spread²), and Smith's V = 1 ÷ (masking(n · l) · masking(n · v)).
  const spread = mix(float(1), alpha2, nh.mul(nh));
  const masking = (cosine: F32x4): F32x4 => cosine.add(mix(alpha2, 1, cosine.mul(cosine)).sqrt());
  const specular = alpha2.div(spread.mul(spread).mul(masking(nl)).mul(masking(nv)));
  return layer(surface, nl, specular.mul(nl), grazing(toEye.dot(half))).mul(color);
}
