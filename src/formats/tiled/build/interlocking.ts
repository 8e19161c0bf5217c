import { defineShader } from '../../../shaders/shader.ts';
import { vec4 } from '../../../simd/vectors.ts';

/**
 * For shrunken diamonds and hexagons. Where two meet, each one's mipmap is half clear, and the background would show
 * through both. So only the colour is filtered, and the outline is that of the full-size tile.
 */
export const interlocking = defineShader({
  name: 'interlocking tiles',
  fragment({ color, tint, texture, uv, dx, dy }) {
    const { size } = texture!;
    // Corners are snapped, so two neighbours may disagree by this much about where their shared outline lies.
    const doubt = dx(uv)
      .abs()
      .add(dy(uv).abs())
      .mul(1 / 256);
    // A rounded UV has no slope, so it reads the first level.
    const [before, after] = [uv.sub(doubt), uv.add(doubt)].map(
      (near) => texture!.sample(near.mul(size).floor().add(0.5).div(size)).a,
    );
    return vec4(color.rgb, tint.a.mul(before.max(after)));
  },
});
