// Each group has an index of its children's boxes in its own space, so moving the group changes nothing in it.
// Children that keep still go in a tree, and those that move stay in a list.
import { blankMatrix } from '../math/matrix4.ts';
import { Change, type ChildList } from '../scene/child-list.ts';
import type { GameObject } from '../scene/game-object.ts';
import type { ResourceRepository } from '../scene/resources.ts';
import { BoxTree } from './box-tree.ts';
import {
  addBox,
  addTransformed,
  BOX,
  clearBox,
  emptyBox,
  EVERYWHERE,
  isBoundedAt,
  isEmptyAt,
  shiftBox,
} from './boxes.ts';
import type { Frustum } from './frustum.ts';
import { addPartBounds } from './part-bounds.ts';

/** A smaller group is quicker to go through than to search. */
const TREE_MEMBERS = 64;
/** A tree is built once still children have been tested one by one this many times each: the first, and later ones. */
const PATIENCE = { first: 2, later: 32 };

const Place = { nowhere: 0, list: 1, tree: 2 } as const;

const indexes = new WeakMap<ChildList<GameObject>, SpatialIndex>();
const [matrix, ownBox, position] = [blankMatrix(), emptyBox(), new Float64Array(3)];

export class SpatialIndex {
  /** The thickest line or point that has been among the descendants, in pixels. */
  thickness = 0;
  readonly #children: ChildList<GameObject>;
  readonly #resources: ResourceRepository;
  readonly #version: number;
  readonly #boxes: number[] = [];
  /** Each child's box as if it stood at the origin. Until one of them moves, these share the room of the boxes. */
  readonly #shapes: number[];
  readonly #places: number[] = [];
  #listed: number[] = [];
  #tree: BoxTree | undefined;
  /** Tests of listed children that had not moved. */
  #wasted = 0;
  #bounds: number[] | undefined;
  /** A bit for each child that a search found. */
  #found: Uint32Array | undefined;

  /** The index of a group's children, brought up to date. */
  static of(children: ChildList<GameObject>, resources: ResourceRepository): SpatialIndex {
    const version = children.epoch + resources.meshes.version + resources.shaders.version;
    const known = indexes.get(children);
    // An index that fails halfway, at an unknown key, is left out of the table and so starts afresh.
    if (known && known.#resources === resources && known.#version === version) {
      try {
        return known.#update(children.takeChanged());
      } catch (error) {
        indexes.delete(children);
        throw error;
      }
    }
    children.takeChanged();
    children.changes.fill(Change.reshaped);
    const index = new SpatialIndex(children, resources, version).#update([...children.slots.keys()]);
    indexes.set(children, index);
    return index;
  }

  private constructor(children: ChildList<GameObject>, resources: ResourceRepository, version: number) {
    this.#children = children;
    this.#resources = resources;
    this.#version = version;
    this.#shapes = children.positions ? [] : this.#boxes;
  }

  /** Around all of the children. */
  get bounds(): number[] {
    if (this.#bounds) return this.#bounds;
    const bounds = emptyBox();
    if (this.#tree) addBox(bounds, 0, this.#tree.nodes, 0);
    for (const slot of this.#listed) addBox(bounds, 0, this.#boxes, slot * BOX);
    return (this.#bounds = bounds);
  }

  /** The slots of the children that may be in a frustum, which is given in the group's space, in order. */
  search(frustum: Frustum): number[] {
    if (
      this.#listed.length >= TREE_MEMBERS &&
      this.#wasted >= this.#places.length * (this.#tree ? PATIENCE.later : PATIENCE.first)
    )
      this.#plant();
    this.#wasted += this.#listed.length;
    const listed = frustum.select(this.#boxes, this.#listed);
    if (!this.#tree) return listed;

    const places = this.#places;
    if (!this.#found || this.#found.length * 32 < places.length)
      this.#found = new Uint32Array((places.length >> 4) + 1);
    const found = this.#found;
    const mark = (slot: number): void => void (found[slot >> 5] |= 1 << slot);
    this.#tree.search(frustum, (slot) => places[slot] === Place.tree && mark(slot));
    listed.forEach(mark);
    const slots: number[] = [];
    for (let word = 0; word * 32 < places.length; word++) {
      for (let bits = found[word] | 0; bits !== 0; bits &= bits - 1)
        slots.push(32 * word + 31 - Math.clz32(bits & -bits));
      found[word] = 0;
    }
    return slots;
  }

  #update(changed: readonly number[]): this {
    if (changed.length === 0) return this;
    const { slots, changes, positions } = this.#children;
    const places = this.#places;
    while (places.length < slots.length) {
      this.#listed.push(places.push(Place.list) - 1);
      this.#boxes.push(0.5, 0, 0, 0, 0, 0);
      if (positions) this.#shapes.push(0.5, 0, 0, 0, 0, 0);
    }
    for (let i = 0; i < changed.length; i++) {
      const slot = changed[i];
      if (places[slot] !== Place.list) this.#listed.push(slot);
      places[slot] = Place.list;
      const change = changes[slot];
      changes[slot] = Change.none;
      if (change === Change.moved) shiftBox(this.#boxes, slot * BOX, this.#shapes, positions!, 3 * slot);
      else this.#measure(slots[slot], slot * BOX);
    }
    this.#wasted = Math.max(this.#wasted - changed.length, -changed.length);
    this.#bounds = undefined;
    return this;
  }

  #measure(child: GameObject | undefined, at: number): void {
    if (!child) return clearBox(this.#boxes, at);
    const inner = child.childList && SpatialIndex.of(child.childList, this.#resources);
    this.thickness = Math.max(this.thickness, child.thickness, inner?.thickness ?? 0);
    // A tile map has its own, exact culling, and so has a skin once its pose is known.
    const isEverywhere = child.tilemap || child.skin || child.parallax;
    clearBox(ownBox, 0);
    if (inner) addBox(ownBox, 0, inner.bounds, 0);
    if (isEverywhere) addBox(ownBox, 0, EVERYWHERE, 0);
    else if (child.mesh !== undefined) {
      for (const part of this.#resources.meshes.get(child.mesh).parts)
        addPartBounds(ownBox, child, part, this.#resources);
    }
    child.transform.writeMatrix(matrix);
    for (let axis = 0; axis < 3; axis++) {
      position[axis] = matrix[12 + axis];
      matrix[12 + axis] = 0;
    }
    clearBox(this.#shapes, at);
    addTransformed(this.#shapes, at, ownBox, matrix);
    shiftBox(this.#boxes, at, this.#shapes, position, 0);
  }

  #plant(): void {
    const [members, listed] = [[], []] as number[][];
    this.#places.forEach((_, slot) => {
      const isEmpty = isEmptyAt(this.#boxes, slot * BOX);
      const place = isBoundedAt(this.#boxes, slot * BOX) ? Place.tree : isEmpty ? Place.nowhere : Place.list;
      this.#places[slot] = place;
      if (place !== Place.nowhere) (place === Place.tree ? members : listed).push(slot);
    });
    this.#tree = new BoxTree(this.#boxes, members);
    this.#listed = listed;
    this.#wasted = 0;
    this.#bounds = undefined;
  }
}
