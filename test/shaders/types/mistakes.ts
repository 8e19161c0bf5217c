// Each marked line must be a compile error, and no other line may be.
import { defineShader, mix, select, sin, vec2, vec3, vec4 } from 'ckrender/shader';

defineShader({
  uniforms: { gain: 1, shift: [0, 0], ink: '#000000', map: 'texture', fancy: true },
  vertex: ({ position }) => ({ varyings: { height: position.y, flat: position.xy } }),
  fragment({ uv, color, normal, uniforms, varyings, discard }) {
    uv.add(uniforms.shift).add(varyings.flat).mul(uniforms.gain).mul(2);
    // @ts-expect-error Vectors of different sizes.
    uv.add(normal);
    // @ts-expect-error A float cannot take a vector.
    varyings.height.mul(uv);
    // @ts-expect-error An operator.
    void (uv.x * 2);
    // @ts-expect-error Math.
    Math.abs(uv.x);
    // @ts-expect-error No such uniform.
    sin(uniforms.gian);
    // @ts-expect-error No such varying.
    sin(varyings.width);
    // @ts-expect-error No such component.
    sin(uv.z);
    // @ts-expect-error Too few components.
    vec4(uv, 1);
    // @ts-expect-error The texture may not have been given.
    uniforms.map.sample(uv);
    // @ts-expect-error Not a mask.
    discard(uv.x);
    // @ts-expect-error Not a mask.
    select(uniforms.fancy, 0, 1);
    return uniforms.fancy ? mix(color, uniforms.ink, varyings.height) : color;
  },
});

// @ts-expect-error A colour has four channels.
defineShader({ fragment: () => vec3(1) });

// @ts-expect-error A position has three components.
defineShader({ vertex: () => ({ position: vec2(0) }), fragment: ({ color }) => color });
