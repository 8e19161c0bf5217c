import { InputError, suggest } from '../../errors.ts';
import type { TiledSelection } from './options.ts';
import { allLayers, lineageOf, type Layer } from './read/layer.ts';
import type { MapData } from './read/map.ts';
import type { ObjectData } from './read/object.ts';

const fold = (name: string): string => name.normalize().toLowerCase();

/** The names that an option gave, matched in any case. */
class NameList {
  readonly #kind: 'layer' | 'object';
  readonly #given: readonly string[];
  readonly #folded: ReadonlySet<string>;

  constructor(kind: 'layer' | 'object', names: readonly string[] = []) {
    this.#kind = kind;
    this.#given = names;
    this.#folded = new Set(names.map(fold));
  }

  get empty(): boolean {
    return this.#given.length === 0;
  }

  has({ name }: { readonly name: string }): boolean {
    return !this.empty && this.#folded.has(fold(name));
  }

  check(known: ReadonlySet<string>, file: string): void {
    if (this.empty) return;
    const folded = new Set(known.values().map(fold));
    const unknown = this.#given.find((name) => !folded.has(fold(name)));
    if (unknown === undefined) return;
    throw new InputError({
      file,
      problem: `there is no ${this.#kind} named "${unknown}"`,
      fix: suggest(unknown, known),
    });
  }
}

/** Decides which layers and objects are visible, by tmxrasterizer's rules. */
export class Selection {
  readonly #options: TiledSelection;
  readonly #hiddenLayers: NameList;
  readonly #onlyLayers: NameList;
  readonly #hiddenObjects: NameList;
  readonly #onlyObjects: NameList;
  readonly #layerNames = new Set<string>();
  readonly #objectNames = new Set<string>();

  constructor(options: TiledSelection) {
    this.#options = options;
    this.#hiddenLayers = new NameList('layer', options.hideLayers);
    this.#onlyLayers = new NameList('layer', options.showLayers);
    this.#hiddenObjects = new NameList('object', options.hideObjects);
    this.#onlyObjects = new NameList('object', options.showObjects);
  }

  /** Its own visibility. A hidden group still hides it. */
  showsLayer(layer: Layer): boolean {
    const { ignoreVisibility, hideTileLayers, hideObjectLayers, hideImageLayers } = this.#options;
    if (this.#hiddenLayers.has(layer) || !(layer.visible || ignoreVisibility)) return false;
    if (layer.type === 'group') return true;
    if ({ tilelayer: hideTileLayers, objectgroup: hideObjectLayers, imagelayer: hideImageLayers }[layer.type])
      return false;
    return this.#onlyLayers.empty || lineageOf(layer).some((member) => this.#onlyLayers.has(member));
  }

  showsObject(object: ObjectData): boolean {
    return (
      object.visible && !this.#hiddenObjects.has(object) && (this.#onlyObjects.empty || this.#onlyObjects.has(object))
    );
  }

  /** Whether a layer was asked for by name, but stays hidden because the file says so. */
  isOverruled(layer: Layer): boolean {
    return (
      this.#onlyLayers.has(layer) && !this.#options.ignoreVisibility && lineageOf(layer).some(({ visible }) => !visible)
    );
  }

  /** Notes a map's names for `checkNames`. */
  learnNames({ layers }: MapData): void {
    for (const layer of allLayers(layers)) {
      this.#layerNames.add(layer.name);
      if (layer.type === 'objectgroup') for (const { name } of layer.objects) if (name) this.#objectNames.add(name);
    }
  }

  /** Refuses a name that no map has, since a slip of the finger would quietly give another picture. */
  checkNames(file: string): void {
    for (const list of [this.#hiddenLayers, this.#onlyLayers]) list.check(this.#layerNames, file);
    for (const list of [this.#hiddenObjects, this.#onlyObjects]) list.check(this.#objectNames, file);
  }
}
