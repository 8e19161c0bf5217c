/** What a child list needs of its members. */
export interface Child {
  /** Its place in the parent's list. */
  slot: number;
  /** Whether its slot is in the parent's `changed`. */
  reported: boolean;
}

/** An ordered list with constant-time removal, which tells a spatial index which slots changed. */
export class ChildList<T extends Child> {
  /** A removed child leaves a hole until holes are the majority. */
  slots: (T | undefined)[] = [];
  count = 0;
  /** Rises when children move to other slots. */
  epoch = 0;
  #changed: number[] = [];

  add(child: T): void {
    child.slot = this.slots.push(child) - 1;
    child.reported = false;
    this.count++;
    this.report(child);
  }

  remove(child: T): void {
    this.report(child);
    this.slots[child.slot] = undefined;
    if (--this.count * 2 >= this.slots.length) return;
    this.slots = this.toArray();
    this.slots.forEach((kept, slot) => Object.assign(kept!, { slot, reported: false }));
    this.#changed = [];
    this.epoch++;
  }

  report(child: T): void {
    if (child.reported) return;
    child.reported = true;
    this.#changed.push(child.slot);
  }

  /** The slots whose child came, went or changed its bounds since the last call. The caller clears `reported`. */
  takeChanged(): readonly number[] {
    const changed = this.#changed;
    if (changed.length > 0) this.#changed = [];
    return changed;
  }

  toArray(): T[] {
    return this.slots.filter((child) => child !== undefined);
  }
}
