import earcut from 'earcut';
import { Corner, type Batch } from './document.ts';

/** A cursor over a batch's faces. It is moved, not made anew, because there are millions of them. */
export class Polygon {
  /** The face's number in the batch. */
  face = -1;
  /** The number of its first corner in the batch. */
  first = 0;
  size = 0;
  /** Set by `measure`. It points to the front, and its length is twice the area. */
  readonly normal = new Float64Array(3);
  readonly #batch: Batch;
  readonly #positions: Float64Array;
  readonly #cross = new Float64Array(3);

  constructor(batch: Batch, positions: Float64Array) {
    this.#batch = batch;
    this.#positions = positions;
  }

  /** Moves to the next face, if there is one. */
  next(): boolean {
    const { faceSizes } = this.#batch;
    if (++this.face >= faceSizes.length) return false;
    this.first += this.size;
    this.size = faceSizes.values[this.face];
    return true;
  }

  /** Sums a fan's signed areas, which is right for concave and warped faces too. */
  measure(): void {
    const { normal } = this;
    normal[0] = normal[1] = normal[2] = 0;
    for (let corner = 2; corner < this.size; corner++) {
      const cross = this.#crossOf(0, corner - 1, corner);
      for (let axis = 0; axis < 3; axis++) normal[axis] += cross[axis];
    }
  }

  /** Writes triangles that cover the face and wind as it does, as numbers of corners in the batch. Returns the new `at`. */
  triangulate(out: Uint32Array, at: number): number {
    const { first, size } = this;
    if (size === 3 || this.#isFan()) {
      for (let corner = first + 2; corner < first + size; corner++) {
        out[at++] = first;
        out[at++] = corner - 1;
        out[at++] = corner;
      }
      return at;
    }
    const corners = earcut(this.#flattened());
    for (let i = 0; i < corners.length; i += 3) {
      const isBackwards = this.#facing(corners[i], corners[i + 1], corners[i + 2]) < 0;
      out[at++] = first + corners[i];
      out[at++] = first + corners[isBackwards ? i + 2 : i + 1];
      out[at++] = first + corners[isBackwards ? i + 1 : i + 2];
    }
    return at;
  }

  /** Whether the first corner sees all of the face, as it does in any convex one. */
  #isFan(): boolean {
    this.measure();
    for (let corner = 2; corner < this.size; corner++) if (this.#facing(0, corner - 1, corner) < 0) return false;
    return true;
  }

  /** The corners in 2D, as seen along the axis that the face is most square to. */
  #flattened(): number[] {
    const lengths = [...this.normal].map(Math.abs);
    const dropped = lengths.indexOf(Math.max(...lengths));
    const flat: number[] = [];
    for (let corner = 0; corner < this.size; corner++) {
      const at = this.#offsetOf(corner);
      flat.push(this.#positions[at + ((dropped + 1) % 3)], this.#positions[at + ((dropped + 2) % 3)]);
    }
    return flat;
  }

  /** Negative where a triangle of corners winds against the face. */
  #facing(a: number, b: number, c: number): number {
    const { normal } = this;
    const cross = this.#crossOf(a, b, c);
    return cross[0] * normal[0] + cross[1] * normal[1] + cross[2] * normal[2];
  }

  /** (b − a) × (c − a), valid until the next call. */
  #crossOf(cornerA: number, cornerB: number, cornerC: number): Float64Array {
    const p = this.#positions;
    const a = this.#offsetOf(cornerA);
    const b = this.#offsetOf(cornerB);
    const c = this.#offsetOf(cornerC);
    for (let axis = 0, i = 1, j = 2; axis < 3; i = j, j = axis++) {
      this.#cross[axis] = (p[b + i] - p[a + i]) * (p[c + j] - p[a + j]) - (p[b + j] - p[a + j]) * (p[c + i] - p[a + i]);
    }
    return this.#cross;
  }

  #offsetOf(corner: number): number {
    return 3 * this.#batch.corners.values[(this.first + corner) * Corner.stride + Corner.position];
  }
}
