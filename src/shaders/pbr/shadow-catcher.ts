import { defineShader, smoothstep, vec3, vec4 } from '../../shader.ts';

/** For a blended quad that shows nothing but the shadow that falls on it, fading out towards its rim. */
export const shadowCatcher = defineShader({
  name: 'shadow catcher',
  /** `unshadowed` is the intensity of the scene's one directional light, which must be white. */
  uniforms: { unshadowed: 1, darkness: 0.5 },
  fragment({ lights, uniforms, uv }) {
    const shadow = lights
      .sum((light) => light.color)
      .g.div(uniforms.unshadowed)
      .oneMinus()
      .max(0);
    const fade = smoothstep(0.5, 0.35, uv.sub(0.5).length());
    return vec4(vec3(0), shadow.mul(fade).mul(uniforms.darkness));
  },
});
