import type { F32x4 } from '../../simd/float-lanes.ts';
import { mix, step } from '../../simd/functions.ts';
import { vec4 } from '../../simd/vectors.ts';
import { defineShader } from '../shader.ts';

/** Light in flat bands, with a hard highlight and an inked edge where the surface turns away. */
export const toon = defineShader({
  name: 'toon',
  uniforms: {
    /** Levels of light on the lit side. */
    bands: 3,
    /** The highlight's size, from 0 for none to 1. */
    highlight: 0.015,
    /** The edge's width, from 0 for none to 1. */
    outline: 0.3,
    ink: '#1d1a2b',
  },
  fragment({ color, normal, toEye, lights, topology, uniforms: { bands, highlight, outline, ink } }) {
    if (topology !== 'triangles') return color;
    const above = (limit: F32x4, value: F32x4): F32x4 => step(value, limit).oneMinus();
    const direct = lights.sum((light) => {
      const level = normal.dot(light.direction).clamp(0, 1).mul(bands).ceil().div(bands.max(1)).min(1);
      const mirrored = normal.dot(light.direction.add(toEye).normalize()).min(1);
      const glint = above(highlight.oneMinus(), mirrored).mul(level);
      return light.color.mul(color.rgb.mul(level).add(glint.mul(0.6)));
    });
    const inked = above(normal.dot(toEye).abs(), outline).mul(ink.a);
    return vec4(mix(color.rgb.mul(lights.ambient).add(direct), ink.rgb, inked), color.a);
  },
});
