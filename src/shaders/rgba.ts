// Colours as four floats, and packed as four pixels of bytes.
import { F32x4 } from '../simd/float-lanes.ts';
import { I16x8, I32x4, U8x16 } from '../simd/integer-lanes.ts';
import { LANES } from '../simd/lanes.ts';
import { vec3, vec4, Vec4x4, type FloatLike } from '../simd/vectors.ts';

export const OPAQUE_ALPHA = 0xff00_0000;

/**
 * A colour that remembers the forms that it was made from. A shader that returns it unchanged then costs no
 * conversions, since the forms that nothing reads are never emitted.
 */
class Rgba extends Vec4x4 {
  readonly premultiplied: Vec4x4;
  readonly bytes: Bytes | undefined;

  constructor(straight: Vec4x4, premultiplied: Vec4x4, bytes?: Bytes) {
    super(straight.components);
    this.premultiplied = premultiplied;
    this.bytes = bytes;
  }

  /** A shader that tints a texel by hand gets the same quick path as `color`. */
  override mul(factor: this | FloatLike): this {
    if (!this.bytes?.wide || !(factor instanceof Vec4x4)) return super.mul(factor);
    // The product may have passed 1, where bytes stop, so they serve only as the final result.
    const product = modulate(this, factor) as Rgba;
    return new Rgba(product, premultiply(product), product.bytes && { packed: product.bytes.packed }) as this;
  }
}

/** Premultiplied pixels, in both of their integer forms. */
interface Bytes {
  readonly packed: I32x4;
  readonly wide?: WidePixels;
}

export const bytesOfPacked = (packed: I32x4): Bytes => ({ packed, wide: widen(packed) });
export const bytesOfWide = (wide: WidePixels): Bytes => ({ packed: narrow(wide), wide });

export const isOpaque = (color: Vec4x4): boolean => color.a.node.constant === 1;
const isWhite = (color: Vec4x4): boolean => color.components.every((channel) => channel.node.constant === 1);

export const premultiply = (color: Vec4x4): Vec4x4 =>
  color instanceof Rgba ? color.premultiplied : vec4(color.rgb.mul(color.a), color.a);

export const unpremultiply = ({ rgb, a }: Vec4x4): Vec4x4 => vec4(rgb.mul(a.max(1e-6).reciprocal()), a);

/** Factors that scale bytes have this many bits of fraction, which lets them reach 32. */
const FACTOR_BITS = 10;

function scaleBytes(wide: WidePixels, factors: Vec4x4): Bytes {
  const [r, g, b, a] = factors.components.map((factor) =>
    factor
      .mul(1 << FACTOR_BITS)
      .add(0.5)
      .toInteger()
      .clamp(0, 0x7fff),
  );
  const [redBlue, greenAlpha] = [r.or(b.shl(16)), g.or(a.shl(16))].map((pair, i) =>
    wide[i]
      .shl(15 - FACTOR_BITS)
      .mulFraction(pair.as(I16x8))
      .min(255),
  );
  return bytesOfWide([redBlue, greenAlpha]);
}

/** a × b. Texels stay bytes, which is several times quicker than going through floats. */
export function modulate(a: Vec4x4, b: Vec4x4): Vec4x4 {
  if (isWhite(a)) return b;
  if (isWhite(b)) return a;
  const [scaled, factors] = b instanceof Rgba && b.bytes?.wide ? [b, a] : [a, b];
  const wide = scaled instanceof Rgba ? scaled.bytes?.wide : undefined;
  const bytes = wide && scaleBytes(wide, premultiply(factors));
  return new Rgba(vec4(a.rgb, a.a).mul(b), premultiply(a).mul(premultiply(b)), bytes);
}

/** One byte of each pixel, from 0 to 255. */
export const channelOf = (pixels: I32x4, channel: number): I32x4 =>
  pixels.swizzle(LANES.flatMap((lane) => [4 * lane + channel, 128, 128, 128]));

export function unpack(pixels: I32x4): Vec4x4 {
  return vec4(0).map((_, channel) => F32x4.from(channelOf(pixels, channel)).mul(1 / 255));
}

/** Rounds and clamps to bytes. */
export function pack(color: Vec4x4): I32x4 {
  const [r, g, b, a] = color.components.map((channel) => channel.mul(255).add(0.5).toInteger());
  const planes = U8x16.narrow(I16x8.narrow(r, g), I16x8.narrow(b, a));
  return planes.swizzle(LANES.flatMap((lane) => [lane, lane + 4, lane + 8, lane + 12])).as(I32x4);
}

/** How a texture's bytes hold alpha. With `opaque`, it is always 255. */
export type StoredAlpha = 'opaque' | 'premultiplied' | 'straight';

export function colorOfLevels(levels: Vec4x4, alpha: StoredAlpha, bytes?: Bytes): Vec4x4 {
  const stored = alpha === 'opaque' ? vec4(levels.rgb, 1) : levels;
  return alpha === 'straight' ? stored : new Rgba(unpremultiply(stored), stored, bytes);
}

export const colorOfTexels = (texels: Bytes, alpha: StoredAlpha): Vec4x4 =>
  colorOfLevels(unpack(texels.packed), alpha, texels);

export const packPremultiplied = (color: Vec4x4): I32x4 =>
  (color instanceof Rgba && color.bytes?.packed) || pack(premultiply(color));

/** Four pixels with room to compute in: red and blue in one vector, and green and alpha in the other. */
export type WidePixels = readonly [redBlue: I16x8, greenAlpha: I16x8];

export const widen = (pixels: I32x4): WidePixels => [pixels.as(I16x8).and(0xff), pixels.as(I16x8).shrUnsigned(8)];

/** Each colour x as x(x + 1) ÷ 2, which rises about as its light does and just fits 15 bits. Alpha becomes 128x. */
export function widenToLight(pixels: I32x4): WidePixels {
  const [redBlue, greenAlpha] = widen(pixels);
  const factors = greenAlpha.as(I32x4).and(0xffff).add(0x0100_0001).as(I16x8);
  return [redBlue.mul(redBlue.add(1)).shrUnsigned(1), greenAlpha.mul(factors).shrUnsigned(1)];
}

/** Undoes `widenToLight`, into channels from 0 to 1. */
export function levelsOfLight(light: WidePixels): Vec4x4 {
  const [[red, blue], [green, alpha]] = light
    .map((pair) => pair.as(I32x4))
    .map((pair) => [F32x4.from(pair.and(0xffff)), F32x4.from(pair.shrUnsigned(16))]);
  const colors = vec3(red, green, blue).map((channel) => channel.mul(2).add(0.25).sqrt().sub(0.5));
  return vec4(colors.mul(1 / 255), alpha.mul(1 / (128 * 255)));
}

export const narrow = ([redBlue, greenAlpha]: WidePixels): I32x4 => redBlue.interleaveLowBytes(greenAlpha).as(I32x4);
