/** What a child list needs of its members. */
export interface Child {
  /** Its place in the parent's list. */
  slot: number;
}

/** What has happened to a slot since the spatial index last looked. Each includes those before it. */
export const Change = { none: 0, moved: 1, reshaped: 2 } as const;
export type Change = (typeof Change)[keyof typeof Change];

/** An ordered list with constant-time removal, which tells a spatial index which slots changed. */
export class ChildList<T extends Child> {
  /** A removed child leaves a hole until holes are the majority. */
  slots: (T | undefined)[] = [];
  count = 0;
  /** Rises when an index must start afresh. */
  epoch = 0;
  /** For each slot. The index sets it back to `none`. */
  changes: Change[] = [];
  /** The x, y and z of each slot that has moved, so that the index follows a crowd without visiting its objects. */
  positions: Float64Array | undefined;
  /** The first `#changedCount` are in use. The rest are kept, so that the list need not grow again in each frame. */
  readonly #changed: number[] = [];
  #changedCount = 0;

  add(child: T): void {
    child.slot = this.slots.push(child) - 1;
    this.changes.push(Change.none);
    this.count++;
    this.report(child.slot, Change.reshaped);
  }

  remove(child: T): void {
    this.report(child.slot, Change.reshaped);
    this.slots[child.slot] = undefined;
    if (--this.count * 2 >= this.slots.length) return;
    this.slots = this.toArray();
    this.slots.forEach((kept, slot) => (kept!.slot = slot));
    this.changes = this.slots.map(() => Change.none);
    this.#changedCount = this.#changed.length = 0;
    this.epoch++;
  }

  /** Returns whether this is the slot's first change since the index looked. */
  report(slot: number, change: Change): boolean {
    const before = this.changes[slot];
    if (before === Change.none) this.#changed[this.#changedCount++] = slot;
    if (before < change) this.changes[slot] = change;
    return before === Change.none;
  }

  /** `report`, for a child whose position alone has changed. */
  reportMove(slot: number, x: number, y: number, z: number): boolean {
    if (!this.positions || this.positions.length <= 3 * slot) {
      this.positions = new Float64Array(3 * (this.slots.length + (this.slots.length >> 1)));
      this.epoch++;
    }
    this.positions[3 * slot] = x;
    this.positions[3 * slot + 1] = y;
    this.positions[3 * slot + 2] = z;
    return this.report(slot, Change.moved);
  }

  /** The slots whose child came, went or changed its bounds since the last call. */
  takeChanged(): readonly number[] {
    const changed = this.#changed.slice(0, this.#changedCount);
    this.#changedCount = 0;
    return changed;
  }

  toArray(): T[] {
    return this.slots.filter((child) => child !== undefined);
  }
}
