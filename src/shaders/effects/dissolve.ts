import { mix, smoothstep } from '../../simd/functions.ts';
import { vec4 } from '../../simd/vectors.ts';
import { lambert } from '../built-in.ts';
import { defineShader } from '../shader.ts';
import { noise } from './noise.ts';

/** Burns a surface away in patches with glowing rims. It is lit like `lambert` where the scene has lights. */
export const dissolve = defineShader({
  name: 'dissolve',
  uniforms: {
    /** From 0, which is whole, to 1, which is gone. */
    amount: 0.5,
    /** Patches across the texture. */
    grain: 6,
    /** The rim's width, as a share of `amount`'s range. */
    edgeWidth: 0.08,
    edgeColor: '#ff7a1a',
  },
  fragment(input) {
    const { amount, grain, edgeWidth, edgeColor } = input.uniforms;
    const point = input.uv.mul(grain);
    const fuel = mix(noise(point), noise(point.mul(2.7).add(31)), 0.3);
    // The front starts a rim's width below all of the fuel, so that nothing glows at 0.
    const width = edgeWidth.max(1e-6);
    const left = fuel.sub(mix(width.neg(), 1, amount));
    input.discard(left.le(0));

    const surface = input.lights.count > 0 ? lambert.fragment(input) : input.color;
    const heat = smoothstep(0, width, left).oneMinus();
    const flame = mix(edgeColor.rgb, 1, heat.mul(heat).mul(heat).mul(0.7));
    return vec4(mix(surface.rgb, flame, heat.mul(2).min(1).mul(edgeColor.a)), surface.a);
  },
});
