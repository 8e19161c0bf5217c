import { select, type F32x4, type FragmentInput, type Vec2x4, type Vec3x4 } from '../../shader.ts';

type Input = Pick<
  FragmentInput<Record<never, never>, Record<never, never>>,
  'normal' | 'tangent' | 'position' | 'frontFacing' | 'dx' | 'dy'
>;

/** The ways in which u and v grow across the surface, at no particular length. */
function tangentsFromUv({ position, dx, dy }: Input, uv: Vec2x4): [Vec3x4, Vec3x4] {
  const [across, down] = [dx(uv), dy(uv)];
  const winding = select(across.x.mul(down.y).lt(across.y.mul(down.x)), -1, 1);
  return [
    dx(position).mul(down.y).sub(dy(position).mul(across.y)).mul(winding),
    dy(position).mul(across.x).sub(dx(position).mul(down.x)).mul(winding),
  ];
}

/** The normal that a tangent-space map gives, from its `texel` at `uv`. */
export function mappedNormal(input: Input, texel: Vec3x4, uv: Vec2x4, scale: F32x4): Vec3x4 {
  // The frame belongs to the front face. A back face gets the reverse of the front's normal.
  const side = select(input.frontFacing, 1, -1);
  const normal = input.normal.mul(side);
  const [alongU, alongV] = input.tangent ? [input.tangent.xyz] : tangentsFromUv(input, uv);
  const tangent = alongU.sub(normal.mul(normal.dot(alongU))).normalize();
  const bitangent = normal.cross(tangent);
  const handedness = select((input.tangent?.w ?? bitangent.dot(alongV!)).lt(0), scale.neg(), scale);

  const { x, y, z } = texel.mul(2).sub(1);
  return tangent
    .mul(x.mul(scale))
    .add(bitangent.mul(y.mul(handedness)))
    .add(normal.mul(z))
    .normalize()
    .mul(side);
}
