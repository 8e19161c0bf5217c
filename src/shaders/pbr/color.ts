// Between stored colours and linear light.
import { float, mix, vec3, type F32x4, type Vec3x4, type Vec4x4 } from '../../shader.ts';

/** Where sRGB's straight toe meets its power curve. */
const Toe = { encoded: 0.04045, linear: 0.0031308, slope: 12.92 } as const;

// Minimax fits of the power curves. Each is within 0.07 of an 8-bit level, at a fifth of the cost of `pow`.
const DECODING = [0, 0.07667951, 0.62197302, 0.50704784, -0.11483883];
const ENCODING = [-0.07230024, 0.25944243, 0.94526355, -0.13240598];

const polynomial = (x: F32x4, coefficients: readonly number[]): F32x4 =>
  coefficients.reduceRight((sum, coefficient) => sum.mul(x).add(coefficient), float(0));

export const decodeSrgb = (encoded: Vec3x4): Vec3x4 =>
  encoded.map((x) => {
    const toe = x.min(Toe.encoded);
    return toe.mul(1 / Toe.slope).add(polynomial(x.sub(toe), DECODING));
  });

export const encodeSrgb = (linear: Vec3x4): Vec3x4 =>
  linear.map((x) => x.mul(Toe.slope).min(polynomial(x.clamp(Toe.linear, 1).sqrt().sqrt(), ENCODING)));

/** glTF's base colour, in linear light. Its vertex colours are linear already. */
export const baseColor = (tint: Vec4x4, vertexColor: Vec4x4, texel: Vec4x4): Vec3x4 =>
  decodeSrgb(tint.rgb).mul(vertexColor.rgb).mul(decodeSrgb(texel.rgb));

export const brightest = ({ r, g, b }: Vec3x4): F32x4 => r.max(g).max(b);

const FRESNEL_90 = 0.04;
const COMPRESSION_START = 0.8 - FRESNEL_90;
const DESATURATION = 0.15;

/** Khronos PBR Neutral, which shows a base colour as it is under even white light, and rolls highlights off to white. */
export function toneMap(radiance: Vec3x4): Vec3x4 {
  const darkest = radiance.r
    .min(radiance.g)
    .min(radiance.b)
    .min(2 * FRESNEL_90);
  const color = radiance.sub(darkest.sub(darkest.mul(darkest).mul(1 / (4 * FRESNEL_90))));
  // Under the start of compression both peaks are the start, which leaves the colour alone.
  const peak = brightest(color).max(COMPRESSION_START);
  const room = 1 - COMPRESSION_START;
  const newPeak = float(room * room)
    .div(peak.add(room - COMPRESSION_START))
    .oneMinus();
  const saturation = peak.sub(newPeak).mul(DESATURATION).add(1).reciprocal();
  return mix(vec3(newPeak), color.mul(newPeak.div(peak)), saturation);
}
