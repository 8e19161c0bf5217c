// Boxes stored in a row, six numbers each: the least x, y and z, then the greatest. Culling allocates nothing this way.
import type { Box } from '../math/bounds.ts';
import type { Mat4 } from '../math/matrix4.ts';

export type Boxes = number[] | Float64Array;
export const BOX = 6;

export const emptyBox = (): number[] => [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];

/** Around what may be drawn anywhere. */
export const EVERYWHERE: Boxes = emptyBox().map((bound) => -bound);

export const isEmptyAt = (boxes: Boxes, at: number): boolean => boxes[at] > boxes[at + 3];

export const isBoundedAt = (boxes: Boxes, at: number): boolean =>
  Number.isFinite(boxes[at] + boxes[at + 1] + boxes[at + 2] + boxes[at + 3] + boxes[at + 4] + boxes[at + 5]);

export function clearBox(boxes: Boxes, at: number): void {
  for (let axis = 0; axis < 3; axis++) {
    boxes[at + axis] = Infinity;
    boxes[at + axis + 3] = -Infinity;
  }
}

/** Grows the box at `at` to hold another. */
export function addBox(boxes: Boxes, at: number, others: Boxes, from: number): void {
  for (let axis = 0; axis < 3; axis++) {
    if (others[from + axis] < boxes[at + axis]) boxes[at + axis] = others[from + axis];
    if (others[from + axis + 3] > boxes[at + axis + 3]) boxes[at + axis + 3] = others[from + axis + 3];
  }
}

/** Sets the box at `at` to the one at the same place in `others`, moved by three numbers of `offsets`. */
export function shiftBox(boxes: Boxes, at: number, others: Boxes, offsets: Boxes, from: number): void {
  for (let axis = 0; axis < 3; axis++) {
    boxes[at + axis] = others[at + axis] + offsets[from + axis];
    boxes[at + axis + 3] = others[at + axis + 3] + offsets[from + axis];
  }
}

/** Grows the box at `at` to hold the image of `box` under a matrix. */
export function addTransformed(boxes: Boxes, at: number, box: Boxes, matrix: Mat4): void {
  if (isEmptyAt(box, 0)) return;
  const x = (box[0] + box[3]) / 2;
  const y = (box[1] + box[4]) / 2;
  const z = (box[2] + box[5]) / 2;
  const halfX = (box[3] - box[0]) / 2;
  const halfY = (box[4] - box[1]) / 2;
  const halfZ = (box[5] - box[2]) / 2;
  for (let row = 0; row < 3; row++) {
    const center = matrix[12 + row] + matrix[row] * x + matrix[4 + row] * y + matrix[8 + row] * z;
    const reach = Math.abs(matrix[row]) * halfX + Math.abs(matrix[4 + row]) * halfY + Math.abs(matrix[8 + row]) * halfZ;
    if (!Number.isFinite(center + reach)) return addBox(boxes, at, EVERYWHERE, 0);
    if (center - reach < boxes[at + row]) boxes[at + row] = center - reach;
    if (center + reach > boxes[at + row + 3]) boxes[at + row + 3] = center + reach;
  }
}

/** Grows the first box to hold `box` and a margin around it. */
export function addGrown(boxes: Boxes, { min, max }: Box, margin: number): void {
  if (min[0] > max[0]) return;
  for (let axis = 0; axis < 3; axis++) {
    boxes[axis] = Math.min(boxes[axis], min[axis] - margin);
    boxes[axis + 3] = Math.max(boxes[axis + 3], max[axis] + margin);
  }
}
