import { vec4 } from '../simd/vectors.ts';
import { modulate } from './rgba.ts';
import { defineShader } from './shader.ts';

/** Colour × vertex colour × texture. */
export const unlit = defineShader({ name: 'unlit', fragment: ({ color }) => color });

/** That × (ambient + Σ light · max(0, n · l)), on the stored values with no gamma conversion, as CK treats colour. */
export const lambert = defineShader({
  name: 'lambert',
  fragment({ color, normal, lights, topology }) {
    if (topology !== 'triangles') return color;
    const direct = lights.sum((light) => light.color.mul(normal.dot(light.direction).max(0)));
    return modulate(color, vec4(lights.ambient.add(direct), 1));
  },
});
