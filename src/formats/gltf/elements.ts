// What an accessor holds, and how much room that takes.
import type { Item } from './schema.ts';

type Definition = Item<'accessors'>;

export type Numbers = Int8Array | Uint8Array | Int16Array | Uint16Array | Uint32Array | Float32Array;

/** `count` elements of `size` numbers each. Normalized integers have become fractions. */
export interface Elements {
  readonly values: Numbers;
  readonly size: number;
  readonly count: number;
}

export const SIZES = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 } as const;

/** By component type. */
export const ARRAYS = {
  5120: Int8Array,
  5121: Uint8Array,
  5122: Int16Array,
  5123: Uint16Array,
  5125: Uint32Array,
  5126: Float32Array,
} as const;

/** The integer that stands for 1, by component type. */
const FULL_SCALE: Readonly<Record<number, number>> = { 5120: 127, 5121: 255, 5122: 32_767, 5123: 65_535 };

export function elementsOf(values: Numbers, { type, componentType, normalized }: Definition): Elements {
  const elements = { values, size: SIZES[type], count: Math.floor(values.length / SIZES[type]) };
  return normalized && componentType in FULL_SCALE ? fractionsOf(elements, FULL_SCALE[componentType]) : elements;
}

/** Integers as fractions of `fullScale`. */
export function fractionsOf({ values, size, count }: Elements, fullScale: number): Elements {
  const fractions = new Float32Array(values.length);
  for (let i = 0; i < values.length; i++) fractions[i] = Math.max(values[i] / fullScale, -1);
  return { values: fractions, size, count };
}

export function elementAt({ values, size }: Elements, index: number): number[] {
  const element: number[] = [];
  for (let at = size * index; element.length < size; at++) element.push(values[at]);
  return element;
}
