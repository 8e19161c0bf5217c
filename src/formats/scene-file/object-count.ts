import { InputError } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import { isObject } from './shapes.ts';

/** Holds a scene file to the limit on objects, before they are checked or made. */
export class ObjectCount {
  /** How often each model is placed, until its first instance shows its size. */
  readonly #uncountedUses = new Map<unknown, number>();
  #total = 0;

  /** `file` is the JSON as it was parsed. */
  constructor(file: unknown) {
    if (isObject(file)) this.#addDeclared(file.objects);
  }

  /** Counts all the instances of a model at the first. */
  addModel(key: string, objectsInOne: () => number): void {
    const uses = this.#uncountedUses.get(key);
    if (uses) this.#add(uses * objectsInOne());
    this.#uncountedUses.delete(key);
  }

  #addDeclared(objects: unknown): void {
    if (!Array.isArray(objects)) return;
    this.#add(objects.length);
    for (const object of objects) {
      if (!isObject(object)) continue;
      if (object.model !== undefined)
        this.#uncountedUses.set(object.model, (this.#uncountedUses.get(object.model) ?? 0) + 1);
      this.#addDeclared(object.children);
    }
  }

  #add(count: number): void {
    this.#total += count;
    if (this.#total <= LIMITS.sceneObjects) return;
    throw new InputError({ problem: `the scene has more objects than the limit of ${LIMITS.sceneObjects}` });
  }
}
