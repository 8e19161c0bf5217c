import { IntList } from './lists.ts';

const EMPTY = -1;

/**
 * Numbers distinct triples in the order that they are first seen. The first of a triple is a position's index, and
 * most positions come in one triple only, so that one is found without hashing.
 */
export class TripleTable {
  /** Three numbers for each triple. */
  readonly triples = new IntList();
  /** By position. An entry counts only if the triple that it names has that position, so it needs no clearing. */
  readonly #firstByPosition: Int32Array;
  /** The other triples, by open addressing. */
  #slots = new Int32Array(0);
  #slotsUsed = 0;
  #size = 0;

  constructor(positionCount: number) {
    this.#firstByPosition = new Int32Array(positionCount);
  }

  clear(): void {
    this.triples.length = this.#size = this.#slotsUsed = 0;
    this.#slots = new Int32Array(0);
  }

  numberOf(position: number, second: number, third: number): number {
    const { values } = this.triples;
    const first = this.#firstByPosition[position];
    if (first >= this.#size || values[3 * first] !== position) {
      return (this.#firstByPosition[position] = this.#add(position, second, third));
    }
    if (values[3 * first + 1] === second && values[3 * first + 2] === third) return first;

    if (2 * this.#slotsUsed >= this.#slots.length) this.#grow();
    const slot = this.#slotOf(position, second, third);
    if (this.#slots[slot] === EMPTY) {
      this.#slots[slot] = this.#add(position, second, third);
      this.#slotsUsed++;
    }
    return this.#slots[slot];
  }

  #add(position: number, second: number, third: number): number {
    this.triples.pushTriple(position, second, third);
    return this.#size++;
  }

  /** The slot that holds the triple, or else the empty one where it belongs. */
  #slotOf(position: number, second: number, third: number): number {
    const slots = this.#slots;
    const { values } = this.triples;
    const mask = slots.length - 1;
    for (let slot = mix(mix(mix(position) + second) + third) & mask; ; slot = (slot + 1) & mask) {
      const at = 3 * slots[slot];
      if (at < 0 || (values[at] === position && values[at + 1] === second && values[at + 2] === third)) return slot;
    }
  }

  #grow(): void {
    const old = this.#slots;
    const { values } = this.triples;
    this.#slots = new Int32Array(Math.max(64, 4 * old.length)).fill(EMPTY);
    for (let slot = 0; slot < old.length; slot++) {
      const at = 3 * old[slot];
      if (at >= 0) this.#slots[this.#slotOf(values[at], values[at + 1], values[at + 2])] = old[slot];
    }
  }
}

function mix(value: number): number {
  const product = Math.imul(value, 0x9e3779b1);
  return product ^ (product >>> 15);
}
