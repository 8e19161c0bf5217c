// Typed arrays that grow. There is a class for each element type, so that V8 compiles each `push` for one kind of array.

/** Small, since each material has lists of its own. */
const FIRST_CAPACITY = 4;
/** Pages that are never written cost no memory, so growing fast wastes nothing and saves copies. */
const GROWTH = 4;

export class IntList {
  length = 0;
  /** Valid up to `length`, and until the next `push`. */
  values = new Int32Array(FIRST_CAPACITY);

  push(value: number): void {
    if (this.length === this.values.length) this.values = grown(this.values, Int32Array);
    this.values[this.length++] = value;
  }

  pushTriple(first: number, second: number, third: number): void {
    const { length } = this;
    if (length + 3 > this.values.length) this.values = grown(this.values, Int32Array);
    const { values } = this;
    values[length] = first;
    values[length + 1] = second;
    values[length + 2] = third;
    this.length = length + 3;
  }
}

export class FloatList {
  length = 0;
  /** Valid up to `length`, and until the next `push`. */
  values = new Float64Array(FIRST_CAPACITY);

  push(value: number): void {
    if (this.length === this.values.length) this.values = grown(this.values, Float64Array);
    this.values[this.length++] = value;
  }
}

function grown<T extends Int32Array | Float64Array>(values: T, Kind: new (length: number) => T): T {
  const larger = new Kind(values.length * GROWTH);
  larger.set(values);
  return larger;
}
