import type { Image } from '../image/image.ts';
import type { GameObject } from '../scene/game-object.ts';
import { forEachChange } from './compare.ts';
import type { Suspect } from './results.ts';

/** The indices in `actual` of the pixels that have changed. */
export function changedIndices(expected: Image, actual: Image, count: number, tolerance = 0): Uint32Array {
  const indices = new Uint32Array(count);
  let next = 0;
  forEachChange(expected, actual, tolerance, (x, y) => (indices[next++] = y * actual.width + x));
  return indices;
}

/** An object with no name goes by the named groups above it, or else by what it shows. */
function nameOf(object: GameObject): string {
  const names: string[] = [];
  for (let above: GameObject | undefined = object; above; above = above.parent) {
    if (above.name) names.unshift(above.name);
  }
  return names.join('/') || `(unnamed ${object.texture ?? object.mesh ?? 'tile map'})`;
}

/** Names what is drawn at the changed pixels. Those that no object covers show the background. */
export function nameSuspects(drawn: ReadonlyMap<GameObject, number>, changedPixels: number): Suspect[] {
  const counts = new Map<string, number>();
  let uncovered = changedPixels;
  for (const [object, pixels] of drawn) {
    const name = nameOf(object);
    counts.set(name, (counts.get(name) ?? 0) + pixels);
    uncovered -= pixels;
  }
  if (uncovered > 0) counts.set('(background)', uncovered);
  return Array.from(counts, ([name, pixels]) => ({ name, pixels })).sort((a, b) => b.pixels - a.pixels);
}
