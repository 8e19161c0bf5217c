import quickselect from 'quickselect';
import { addBox, BOX, clearBox, type Boxes } from './boxes.ts';
import { Overlap, type Frustum } from './frustum.ts';

const LEAF_SIZE = 16;

/** A bounding-volume hierarchy that never changes. Node n has children 2n + 1 and 2n + 2, which halve its members. */
export class BoxTree {
  /** Each node's box, the root's first. */
  readonly nodes: Float64Array;
  readonly #members: number[];
  readonly #boxes: Boxes;

  /** `members` are the numbers of bounded boxes. It takes the list over. */
  constructor(boxes: Boxes, members: number[]) {
    let leaves = 1;
    while (leaves * LEAF_SIZE < members.length) leaves *= 2;
    this.nodes = new Float64Array(2 * leaves * BOX);
    this.#members = members;
    this.#boxes = boxes;
    this.#build(0, 0, members.length);
  }

  /** Visits each member whose box may overlap the frustum. */
  search(frustum: Frustum, visit: (member: number) => void, node = 0, first = 0, end = this.#members.length): void {
    const overlap = frustum.overlap(this.nodes, node * BOX);
    if (overlap === Overlap.outside) return;
    if (overlap === Overlap.crossing && end - first > LEAF_SIZE) {
      this.search(frustum, visit, 2 * node + 1, first, (first + end) >> 1);
      return this.search(frustum, visit, 2 * node + 2, (first + end) >> 1, end);
    }
    for (let i = first; i < end; i++) {
      const member = this.#members[i];
      if (overlap === Overlap.inside || frustum.overlap(this.#boxes, member * BOX)) visit(member);
    }
  }

  #build(node: number, first: number, end: number): void {
    const [nodes, boxes, members] = [this.nodes, this.#boxes, this.#members];
    clearBox(nodes, node * BOX);
    if (end - first <= LEAF_SIZE) {
      for (let i = first; i < end; i++) addBox(nodes, node * BOX, boxes, members[i] * BOX);
      return;
    }
    const [axis, middle] = [this.#widestAxis(first, end), (first + end) >> 1];
    quickselect(members, middle, first, end - 1, (a, b) => boxes[a * BOX + axis] - boxes[b * BOX + axis]);
    this.#build(2 * node + 1, first, middle);
    this.#build(2 * node + 2, middle, end);
    addBox(nodes, node * BOX, nodes, (2 * node + 1) * BOX);
    addBox(nodes, node * BOX, nodes, (2 * node + 2) * BOX);
  }

  /** The axis along which a sample of the members is most spread out. */
  #widestAxis(first: number, end: number): number {
    const spreads = [0, 1, 2].map((axis) => {
      let [least, most] = [Infinity, -Infinity];
      for (let i = first; i < end; i += 1 + ((end - first) >> 5)) {
        least = Math.min(least, this.#boxes[this.#members[i] * BOX + axis]);
        most = Math.max(most, this.#boxes[this.#members[i] * BOX + axis]);
      }
      return most - least;
    });
    return spreads.indexOf(Math.max(...spreads));
  }
}
