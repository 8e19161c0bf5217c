import { mat3 } from '../../../math/matrix3.ts';
import { vector, type Vec2 } from '../../../math/vector.ts';
import { flipY } from '../geometry/rect.ts';

export interface Pose {
  readonly position: Vec2;
  readonly scale: Vec2;
  readonly angle: number;
}

/** A lean of this much outweighs the renderer's own rule for a pixel on the line between two texels. */
const TIE_PIXELS = 1 / 2048;
/** Tiled steps along a row of pixels in these parts of a texel, rounded towards zero. */
const STEPS_PER_TEXEL = 65_536;

const turn = (point: Vec2, degrees: number): Vec2 => mat3.transformPoint(mat3.rotation(degrees), point);

/** In UV. On a tie Tiled takes the first texel, unless it walks them backwards in steps that fall short. */
function leanOf({ scale, angle }: Pose, texels: Vec2): Vec2 {
  const rightwards = flipY(turn([1, 0], -angle));
  const lean = (axis: number): number => {
    const step = (rightwards[axis] * texels[axis]) / scale[axis];
    const fallsShort = step < 0 && !Number.isInteger(step * STEPS_PER_TEXEL);
    return (fallsShort ? TIE_PIXELS : -TIE_PIXELS) / Math.abs(scale[axis]);
  };
  return flipY([lean(0), lean(1)]);
}

/**
 * Lays a sprite that is square to the axes as Tiled does at 1:1: its edges are rounded to whole pixels, and `uvs` keep
 * its texels where they were. `origin` is where its layer lies in the map.
 */
export function onWholePixels(pose: Pose, texels: Vec2, origin: Vec2) {
  const { position, scale, angle } = pose;
  const [first, last] = [-0.5, 0.5].map((share) => {
    const corner = vector.add(position, turn(vector.scale(scale, share), angle));
    const [x, y] = flipY(vector.add(corner, origin));
    return vector.subtract(flipY([Math.round(x), Math.round(y)]), origin);
  });
  const snapped = turn(vector.subtract(last, first), -angle);
  const start = turn(vector.subtract(first, position), -angle);
  const inSizes = ([x, y]: Vec2): Vec2 => [x / scale[0], y / scale[1]];
  return {
    pose: { position: vector.scale(vector.add(first, last), 0.5), scale: snapped, angle },
    uvs: {
      uvScale: inSizes(snapped),
      uvOffset: vector.add(vector.add(inSizes(start), [0.5, 0.5]), leanOf(pose, texels)),
    },
  };
}
