import type { Area } from '../math/bounds.ts';
import type { Mat4 } from '../math/matrix4.ts';
import { BOX, isEmptyAt, type Boxes } from './boxes.ts';

export const Overlap = { outside: 0, crossing: 1, inside: 2 } as const;
export type Overlap = (typeof Overlap)[keyof typeof Overlap];

/** A plane is its inward normal, its offset, and the normal's length. */
const PLANE = 5;
/** Vertices are rounded to float32, so each plane is moved out by this share of its distance from the camera. */
const SLACK = 1e-4;

/** The planes around what a camera sees. */
export class Frustum {
  readonly #planes: number[] = [];

  /** `window` is the part of clip space that shows, as x ÷ w and y ÷ w. Depth shows from 0 to w. */
  static of(toClip: Mat4, { left, right, bottom, top }: Area, hasDepth: boolean): Frustum {
    const sides = [
      [1, 0, 0, -left],
      [-1, 0, 0, right],
      [0, 1, 0, -bottom],
      [0, -1, 0, top],
    ];
    const ends = [
      [0, 0, 1, 0],
      [0, 0, -1, 1],
    ];
    const clip = new Frustum();
    for (const plane of hasDepth ? [...sides, ...ends] : sides) clip.#planes.push(...plane, 0.5);
    const frustum = clip.before(toClip, new Frustum());
    for (let at = 3; at < frustum.#planes.length; at += PLANE)
      frustum.#planes[at] += SLACK * Math.abs(frustum.#planes[at]);
    return frustum;
  }

  /** The same volume, in the space that a matrix starts from. It is written to `out`. */
  before(m: Mat4, out: Frustum): Frustum {
    const [from, to] = [this.#planes, out.#planes];
    for (let at = 0; at < from.length; at += PLANE) {
      for (let i = 0; i < 4; i++) {
        to[at + i] =
          from[at] * m[4 * i] + from[at + 1] * m[4 * i + 1] + from[at + 2] * m[4 * i + 2] + from[at + 3] * m[4 * i + 3];
      }
      to[at + 4] = Math.sqrt(to[at] * to[at] + to[at + 1] * to[at + 1] + to[at + 2] * to[at + 2]);
    }
    return out;
  }

  /** Those of the numbered boxes that are not `outside`. A moving crowd passes through this, a plane at a time. */
  select(boxes: Boxes, members: readonly number[]): number[] {
    const planes = this.#planes;
    const left = members.slice();
    for (let at = 0; at < planes.length; at += PLANE) {
      const [a, b, c, d] = [planes[at], planes[at + 1], planes[at + 2], planes[at + 3]];
      // The corner that lies farthest along the plane's normal.
      const [x, y, z] = [a > 0 ? 3 : 0, b > 0 ? 4 : 1, c > 0 ? 5 : 2];
      let kept = 0;
      for (let i = 0; i < left.length; i++) {
        const box = (left[kept] = left[i]) * BOX;
        // Adding the outcome is quicker than a branch, which the processor cannot predict.
        kept += +!(a * boxes[box + x] + b * boxes[box + y] + c * boxes[box + z] + d < 0);
      }
      left.length = kept;
    }
    return left.filter((member) => !isEmptyAt(boxes, member * BOX));
  }

  /** The sphere around the box settles most planes, and the box itself the rest. An unbounded box is `crossing`. */
  overlap(boxes: Boxes, box: number): Overlap {
    const planes = this.#planes;
    const halfX = (boxes[box + 3] - boxes[box]) / 2;
    const halfY = (boxes[box + 4] - boxes[box + 1]) / 2;
    const halfZ = (boxes[box + 5] - boxes[box + 2]) / 2;
    if (halfX < 0) return Overlap.outside;
    const x = boxes[box] + halfX;
    const y = boxes[box + 1] + halfY;
    const z = boxes[box + 2] + halfZ;
    const radius = Math.sqrt(halfX * halfX + halfY * halfY + halfZ * halfZ);
    let overlap: Overlap = Overlap.inside;
    for (let at = 0; at < planes.length; at += PLANE) {
      const distance = planes[at] * x + planes[at + 1] * y + planes[at + 2] * z + planes[at + 3];
      if (distance > radius * planes[at + 4]) continue;
      if (distance < -radius * planes[at + 4]) return Overlap.outside;
      const reach = Math.abs(planes[at]) * halfX + Math.abs(planes[at + 1]) * halfY + Math.abs(planes[at + 2]) * halfZ;
      if (distance < -reach) return Overlap.outside;
      if (!(distance > reach)) overlap = Overlap.crossing;
    }
    return overlap;
  }
}
