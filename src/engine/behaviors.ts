import { InputError } from '../errors.ts';
import { GameObject, type GameObjectOptions } from '../scene/game-object.ts';
import { Scene } from '../scene/scene.ts';
import type { Behavior, Spawner, Step } from './game.ts';

interface Actor {
  readonly object: GameObject;
  /** Undefined once the object is dead. */
  behavior: Behavior | undefined;
}

export function isInScene(object: GameObject, { root }: Scene): boolean {
  let top = object;
  while (top.parent) top = top.parent;
  return top === root;
}

/** The objects that have logic of their own, in the order in which they were spawned. */
export class Behaviors implements Spawner {
  readonly #actors: Actor[] = [];
  readonly #living = new Map<GameObject, Actor>();

  get count(): number {
    return this.#living.size;
  }

  readonly spawn = (parent: Scene | GameObject, source: GameObject | GameObjectOptions, behavior?: Behavior) => {
    const group = parent instanceof Scene ? parent.root : parent;
    if (!(group instanceof GameObject)) {
      const fix = 'Write spawn(scene, object, behavior)';
      throw new InputError({ place: 'spawn', problem: 'the parent is not a scene or a game object', fix });
    }
    const object = group.add(source instanceof GameObject ? source : new GameObject(source));
    if (behavior) {
      const actor = { object, behavior };
      this.#retire(object);
      this.#actors.push(actor);
      this.#living.set(object, actor);
    }
    return object;
  };

  readonly destroy = (object: GameObject): void => {
    object.remove();
    for (const part of object.walk()) this.#retire(part);
  };

  /** Calls `update`, then the behavior of each object that was there before the step and still is. */
  step(scene: Scene, step: Step, update: () => void): void {
    const actors = this.#actors;
    const before = actors.length;
    update();
    let kept = 0;
    for (let i = 0; i < actors.length; i++) {
      const actor = actors[i];
      if (i < before && actor.behavior) {
        if (isInScene(actor.object, scene)) actor.behavior(actor.object, step);
        else this.#retire(actor.object);
      }
      if (actor.behavior) actors[kept++] = actor;
    }
    actors.length = kept;
  }

  #retire(object: GameObject): void {
    const actor = this.#living.get(object);
    if (actor && this.#living.delete(object)) actor.behavior = undefined;
  }
}
