import { InputError, suggest } from '../errors.ts';
import { lambert, unlit } from '../shaders/built-in.ts';
import type { Shader } from '../shaders/shader.ts';
import { CUBE, QUAD } from './built-in-meshes.ts';
import type { Mesh } from './mesh.ts';
import type { Texture } from './texture.ts';
import type { Tileset } from './tileset.ts';

/** Resources of one kind, by key. */
export class ResourceTable<T> {
  /** @internal Rises when a key stops meaning what it meant. */
  version = 0;
  readonly #kind: string;
  readonly #byKey: Map<string, T>;

  constructor(kind: string, builtIn: Readonly<Record<string, T>> = {}) {
    this.#kind = kind;
    this.#byKey = new Map(Object.entries(builtIn));
  }

  /** Throws for an unknown key, and suggests the nearest. */
  get(key: string): T {
    const resource = this.#byKey.get(key);
    if (resource !== undefined) return resource;
    if (typeof key !== 'string') {
      const fix = `Put the ${this.#kind} in "scene.resources", and give its key`;
      throw new InputError({ place: this.#kind, problem: 'a key is needed here', fix });
    }
    const fix = suggest(key, this.keys()) ?? `Declare the ${this.#kind} first`;
    throw new InputError({ place: this.#kind, problem: `there is no ${this.#kind} "${key}"`, fix });
  }

  set(key: string, resource: T): this {
    if (this.has(key)) this.version++;
    this.#byKey.set(key, resource);
    return this;
  }

  delete(key: string): void {
    if (this.#byKey.delete(key)) this.version++;
  }

  has(key: string): boolean {
    return this.#byKey.has(key);
  }

  keys(): Iterable<string> {
    return this.#byKey.keys();
  }
}

/** Holds each mesh, texture, tileset and shader once. Objects hold only keys. */
export class ResourceRepository {
  readonly meshes = new ResourceTable<Mesh>('mesh', { quad: QUAD, cube: CUBE });
  readonly textures = new ResourceTable<Texture>('texture');
  readonly tilesets = new ResourceTable<Tileset>('tileset');
  readonly shaders = new ResourceTable<Shader>('shader', { unlit, lambert });
}
