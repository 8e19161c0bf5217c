// How new pixels combine with those in the framebuffer. Both are packed and premultiplied.
import type { F32x4 } from '../simd/float-lanes.ts';
import { select } from '../simd/functions.ts';
import { I16x8, I32x4, U8x16 } from '../simd/integer-lanes.ts';
import { LANES } from '../simd/lanes.ts';
import { float, vec4 } from '../simd/vectors.ts';
import { narrow, pack, unpack, unpremultiply, widen } from './rgba.ts';
import type { BlendMode } from './surface-modes.ts';

const addBytes = (a: I32x4, b: I32x4): I32x4 => a.as(U8x16).addSaturating(b.as(U8x16)).as(I32x4);

/** source + backdrop · (1 − source alpha). A transparent source leaves the backdrop exactly as it was. */
export function sourceOver(source: I32x4, backdrop: I32x4): I32x4 {
  // A byte in both halves of a 16-bit lane is that byte ÷ 255, as a 16-bit fraction.
  const uncovered = source
    .not()
    .swizzle(LANES.flatMap((lane) => Array(4).fill(4 * lane + 3)))
    .as(I16x8)
    .shrUnsigned(1);
  const [redBlue, greenAlpha] = widen(backdrop);
  return addBytes(source, narrow([redBlue.mulFraction(uncovered), greenAlpha.mulFraction(uncovered)]));
}

type Mixer = (backdrop: F32x4, source: F32x4) => F32x4;

const screen: Mixer = (b, s) => b.add(s).sub(b.mul(s));
const hardLight: Mixer = (b, s) => select(s.le(0.5), b.mul(s).mul(2), screen(b, s.mul(2).sub(1)));

/** B(Cb, Cs) of W3C Compositing and Blending Level 1, section 10.1. */
const MIXERS: Record<Exclude<BlendMode, 'normal' | 'add'>, Mixer> = {
  multiply: (b, s) => b.mul(s),
  screen,
  overlay: (b, s) => hardLight(s, b),
  darken: (b, s) => b.min(s),
  lighten: (b, s) => b.max(s),
  'color-dodge': (b, s) => b.div(s.oneMinus().max(1e-6)).min(1),
  'color-burn': (b, s) => b.oneMinus().sub(1e-6).div(s.max(1e-6)).clamp(0, 1).oneMinus(),
  'hard-light': hardLight,
  'soft-light'(b, s) {
    const lightest = select(b.le(0.25), b.mul(16).sub(12).mul(b).add(4).mul(b), b.sqrt());
    return b.add(
      s
        .mul(2)
        .sub(1)
        .mul(select(s.le(0.5), b.mul(b.oneMinus()), lightest.sub(b))),
    );
  },
  difference: (b, s) => b.sub(s).abs(),
  exclusion: (b, s) => b.add(s).sub(float(2).mul(b).mul(s)),
};

export function blend(mode: BlendMode, source: I32x4, backdrop: I32x4): I32x4 {
  if (mode === 'normal') return sourceOver(source, backdrop);
  if (mode === 'add') return addBytes(source, backdrop);
  const [s, b] = [unpack(source), unpack(backdrop)];
  const [straightSource, straightBackdrop] = [unpremultiply(s).min(1), unpremultiply(b).min(1)];
  const mixed = straightBackdrop.rgb.map((channel, i) => MIXERS[mode](channel, straightSource.components[i]));
  const alone = s.mul(b.a.oneMinus()).add(b.mul(s.a.oneMinus()));
  return pack(alone.add(vec4(mixed, 1).mul(s.a.mul(b.a))));
}
