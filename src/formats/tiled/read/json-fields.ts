import type { SourceFile } from '../../assets.ts';
import { parseJson, placeOf, type JsonDocument, type JsonPath } from '../../json.ts';
import { Fields, quote } from './fields.ts';

type JsonObject = Readonly<Record<string, unknown>>;

const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Before Tiled 1.2 these lists were objects. Each function makes an item out of a key and its value. */
const OLD_LISTS: Record<string, (key: string, value: unknown) => unknown> = {
  tiles: (id, tile) => (isObject(tile) ? { ...tile, id } : tile),
  properties: (name, value) => ({ name, value }),
};

export class JsonFields extends Fields {
  readonly #object: JsonObject;
  readonly #document: JsonDocument;
  readonly #path: JsonPath;

  private constructor(parent: Fields | string, object: JsonObject, document: JsonDocument, path: JsonPath) {
    super(parent);
    this.#object = object;
    this.#document = document;
    this.#path = path;
  }

  static parse(file: SourceFile): JsonFields {
    const document = parseJson(file);
    return new JsonFields(file.path, isObject(document.value) ? document.value : {}, document, []);
  }

  raw(key: string): unknown {
    return this.#object[key] ?? undefined;
  }

  child(key: string): Fields | undefined {
    const value = this.#object[key];
    return isObject(value) ? new JsonFields(this, value, this.#document, [...this.#path, key]) : undefined;
  }

  list(key: string): Fields[] {
    const value = this.#object[key] ?? [];
    const item = (step: string | number, content: unknown): Fields => {
      if (isObject(content)) return new JsonFields(this, content, this.#document, [...this.#path, key, step]);
      throw this.error(key, `item ${step} is ${quote(content)}, not an object`);
    };
    if (Array.isArray(value)) return value.map((content, index) => item(index, content));
    if (!isObject(value) || !OLD_LISTS[key]) throw this.error(key, `${quote(value)} is not a list`);
    return Object.entries(value).map(([name, content]) => item(name, OLD_LISTS[key](name, content)));
  }

  protected lineOf(key?: string): number {
    return this.#document.lineOf(this.#pathTo(key));
  }

  protected placeOf(key?: string): string {
    return placeOf(this.#pathTo(key));
  }

  #pathTo(key?: string): JsonPath {
    return key ? [...this.#path, key] : this.#path;
  }
}
