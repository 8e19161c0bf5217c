import { roundUp } from '../math/scalar.ts';
import { Vertex } from './records.ts';

/** The floats that each vertex carries to the pixels. A varying gets a place when the fragment shader first reads it. */
export class VaryingLayout {
  /** The number of floats in each of the shader's own varyings. */
  readonly custom: ReadonlyMap<string, number>;
  readonly #places = new Map<string, { readonly first: number; readonly count: number }>();
  #floats = 0;

  constructor(custom: ReadonlyMap<string, number>) {
    this.custom = custom;
  }

  /** The offsets of a varying's floats in a vertex. */
  offsetsOf(name: string, count: number): number[] {
    const { first } = this.#places.getOrInsertComputed(name, () => ({ first: (this.#floats += count) - count, count }));
    return Array.from({ length: count }, (_, i) => Vertex.varyings + 4 * (first + i));
  }

  /** Each name with its number of floats, in order. */
  get used(): (readonly [name: string, count: number])[] {
    return Array.from(this.#places, ([name, { count }]) => [name, count]);
  }

  get vertexBytes(): number {
    return Vertex.varyings + roundUp(4 * this.#floats, 16);
  }
}

/** The name under which one of a shader's own varyings is laid out. */
export const customName = (name: string): string => `varyings.${name}`;
