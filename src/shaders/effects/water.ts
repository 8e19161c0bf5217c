import type { F32x4 } from '../../simd/float-lanes.ts';
import { cos, mix, pow, select, sin, smoothstep } from '../../simd/functions.ts';
import { float, vec2, vec3, vec4, type Vec2x4, type Vec3x4 } from '../../simd/vectors.ts';
import { defineShader } from '../shader.ts';
import { noise } from './noise.ts';

/** Directions are unit vectors, and frequencies are relative to the longest wave. No two share a period. */
const WAVES = [
  { direction: [0.96, 0.28], frequency: 1, share: 0.42 },
  { direction: [-0.6, 0.8], frequency: 1.53, share: 0.27 },
  { direction: [0.28, -0.96], frequency: 2.71, share: 0.16 },
  { direction: [-0.936, -0.352], frequency: 4.37, share: 0.1 },
  { direction: [0.6, 0.8], frequency: 7.19, share: 0.05 },
] as const;

/** The height from −1 to 1, and its slope, at a point in wavelengths and a time in periods. */
function surfaceAt(point: Vec2x4, periods: F32x4): { height: F32x4; slope: Vec2x4 } {
  let [height, slope] = [float(0), vec2(0)];
  // Plain sines make a grid. To hide it, noise bends the waves, and the longer ones push the shorter ones about.
  const bent = point.add(vec2(0.9, -0.7).mul(noise(point.mul(0.45))));
  for (const { direction, frequency, share } of WAVES) {
    const along = vec2(direction[0], direction[1]);
    // In deep water a wave's own frequency goes with the root of its wave number.
    const turns = bent
      .dot(along)
      .mul(frequency)
      .sub(periods.mul(Math.sqrt(frequency)));
    const phase = turns.mul(2 * Math.PI).add(height.mul(4));
    height = height.add(sin(phase).mul(share));
    slope = slope.add(along.mul(cos(phase).mul(share * frequency)));
  }
  return { height, slope };
}

/** Water lies in the xz plane in 3D, and in the xy plane in 2D. */
const isLevel = (normal: Vec3x4) => normal.y.abs().gt(0.5);

/** Waves that are fixed to the world, so that pieces of water join. The object's texture shows through, rippled. */
export const water = defineShader({
  name: 'water',
  uniforms: {
    /** Of the longest wave, in world units. */
    wavelength: 120,
    /** Periods of that wave a second. */
    speed: 0.4,
    /** How far level water's vertices rise and fall, in the object's units, up to 1. */
    swell: 0,
    deep: '#0d4f86',
    shallow: '#35b6cc',
    sky: '#d8f0ff',
  },
  displacement: 1,
  vertex({ position, normal, toWorld, time, uniforms: { wavelength, speed, swell } }) {
    const { height } = surfaceAt(toWorld(position).xz.div(wavelength), time.mul(speed));
    return { position: position.add(normal.mul(select(isLevel(normal), height.mul(swell.clamp(0, 1)), 0))) };
  },
  fragment({ position, normal, toEye, lights, texture, uv, tint, time, uniforms }) {
    const { wavelength, speed, deep, shallow, sky } = uniforms;
    const level = isLevel(normal);
    const point = select(level, position.xz, position.xy).div(wavelength);
    const { height, slope } = surfaceAt(point, time.mul(speed));
    const tilt = select(level, vec3(slope.x, 0, slope.y), vec3(slope, 0));
    const facing = normal.sub(tilt.mul(0.2)).normalize();

    const body = mix(deep.rgb, shallow.rgb, height.mul(0.4).add(slope.y.mul(0.12)).add(0.5));
    const seen = texture ? mix(body, texture.sample(uv.add(slope.mul(0.012))).rgb, 0.35) : body;
    const fresnel = pow(facing.dot(toEye).max(0).oneMinus(), 4);
    // Foam is a lace along the middle contour of some noise, which thickens towards a crest.
    const lace = noise(point.mul(16).add(slope.mul(0.3)))
      .sub(0.5)
      .abs();
    const foam = smoothstep(0, 0.1, height.sub(0.25).mul(0.3).sub(lace));
    const glints = lights.sum((light) => light.color.mul(pow(facing.dot(light.direction.add(toEye).normalize()), 300)));
    return vec4(mix(seen, sky.rgb, fresnel.max(foam.mul(0.7))).add(glints), 1).mul(tint);
  },
});
