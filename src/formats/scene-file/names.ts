import { InputError, suggest } from '../../errors.ts';
import type { GameObject } from '../../scene/game-object.ts';

/** Finds objects by name, nearest first, so that two figures may use the same names for their bones. */
export class NameIndex {
  readonly #root: GameObject;
  readonly #byScope = new Map<GameObject, Map<string, GameObject>>();

  constructor(root: GameObject) {
    this.#root = root;
  }

  /** Looks in `from` and its descendants, then in its parent's, and so on. */
  get(name: string, from = this.#root): GameObject {
    const object = this.#namesIn(from).get(name);
    if (object) return object;
    if (from.parent) return this.get(name, from.parent);
    const fix = suggest(name, this.#namesIn(from).keys()) ?? 'Give the object a "name"';
    throw new InputError({ problem: `there is no object named "${name}"`, fix });
  }

  #namesIn(scope: GameObject): Map<string, GameObject> {
    return this.#byScope.getOrInsertComputed(scope, () => {
      const named = new Map<string, GameObject>();
      for (const object of scope.walk()) if (object.name !== undefined) named.getOrInsert(object.name, object);
      return named;
    });
  }
}
