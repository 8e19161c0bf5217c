import type { Layering } from '../pipeline/programs.ts';

const distanceBits = new Float32Array(1);
const asInteger = new Int32Array(distanceBits.buffer);

/** Draws of one layering, as 64-bit keys: the distance above, and the draw's number below. */
class Queue {
  #words = new Uint32Array(64);
  #count = 0;

  add(draw: number, distance: number): void {
    if (2 * this.#count === this.#words.length)
      this.#words = new Uint32Array(this.#words.buffer.transfer(2 * this.#words.byteLength));
    distanceBits[0] = distance || 0;
    this.#words[2 * this.#count] = draw;
    this.#words[2 * this.#count++ + 1] = asInteger[0] ^ ((asInteger[0] >> 31) | 0x8000_0000); // Floats, ordered as integers.
  }

  appendSorted(draws: number[]): void {
    new BigUint64Array(this.#words.buffer, 0, this.#count).sort();
    for (let i = 0; i < this.#count; i++) draws.push(this.#words[2 * i]);
  }
}

/**
 * The order of 3D draws: opaque triangles from the front, so that later ones are rejected early; then what discards or
 * is thin, as it came; and last what blends, from the back. Equals stay as they came.
 */
export class DrawOrder {
  readonly #queues = { deferred: new Queue(), solid: new Queue(), blended: new Queue() };

  add(draw: number, layering: Layering, distance: number): void {
    if (layering === 'deferred') this.#queues.deferred.add(draw, distance);
    else if (layering === 'solid') this.#queues.solid.add(draw, 0);
    else this.#queues.blended.add(draw, -distance);
  }

  sorted(): number[] {
    const draws: number[] = [];
    for (const queue of Object.values(this.#queues)) queue.appendSorted(draws);
    return draws;
  }
}
