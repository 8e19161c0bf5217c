import { safeParse, type GenericSchema } from 'valibot';
import { InputError, type Fault } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import type { Assets, Referrer, SourceFile } from '../assets.ts';
import { parseJson, placeOf, type JsonDocument, type JsonPath } from '../json.ts';
import { checkVersion, openContainer, type Container } from './container.ts';
import { HEADER, ITEMS, type Header, type Item, type Kind } from './schema.ts';

const pathOf = (kind: Kind): JsonPath => (kind === 'lights' ? ['extensions', 'KHR_lights_punctual', kind] : [kind]);

const member = (value: unknown, key: string | number): unknown => (value as Record<string, unknown> | null)?.[key];

/** A file's JSON. Each item is checked when it is first asked for, so what is not drawn costs and breaks nothing. */
export class GltfFile {
  readonly path: string;
  readonly assets: Assets;
  readonly container: Container;
  readonly header: Header;
  readonly #json: JsonDocument;
  readonly #checked = new Map<unknown, unknown>();
  #bytesClaimed = 0;

  constructor(file: SourceFile, assets: Assets) {
    this.path = file.path;
    this.assets = assets;
    this.container = openContainer(file);
    this.#json = parseJson(this.container.json);
    if (member(this.#json.value, 'asset') === undefined) {
      throw new InputError({ file: this.path, problem: 'it is not a glTF model, since it has no "asset"' });
    }
    this.header = this.#check(HEADER, this.#json.value, []) as Header;
    checkVersion(this.path, this.header.asset.version);
  }

  count(kind: Kind): number {
    return this.#list(kind).length;
  }

  /** The name of each item, with no check of the rest of it. */
  names(kind: Kind): (string | undefined)[] {
    return this.#list(kind)
      .map((item) => member(item, 'name'))
      .map((name) => (typeof name === 'string' ? name : undefined));
  }

  /** `from` is where the index stands. */
  get<K extends Kind>(kind: K, index: number, from: JsonPath): Item<K> {
    const items = this.#list(kind);
    if (index >= items.length) throw this.error(from, `there is no ${kind}[${index}]: the file has ${items.length}`);
    return this.#checked.getOrInsertComputed(items[index], (item) =>
      this.#check(ITEMS[kind], item, [...pathOf(kind), index]),
    ) as Item<K>;
  }

  referrer(at: JsonPath): Referrer {
    const [json, hasLines] = [this.#json, !this.container.isBinary && at.length > 0];
    return {
      file: this.path,
      place: placeOf(at),
      get line() {
        return hasLines ? json.lineOf(at) : undefined;
      },
    };
  }

  error(at: JsonPath, problem: string, fix?: string): InputError {
    return new InputError({ ...this.referrer(at), problem, fix });
  }

  /** With no place, so that a fault that recurs is told once. */
  warn(problem: string, fix?: string): void {
    this.assets.warn({ file: this.path, problem, fix });
  }

  /** Runs code that knows nothing of files, and adds the file and `at` to what it refuses. */
  blame<T>(at: JsonPath, action: () => T): T {
    try {
      return action();
    } catch (error) {
      if (!(error instanceof InputError) || error.fault.file) throw error;
      const { place, problem, fix }: Fault = error.fault;
      throw this.error(at, place ? `${place}: ${problem}` : problem, fix);
    }
  }

  /** Counts memory that is about to be taken. A few bytes of JSON can ask for any amount. */
  claim(bytes: number, at: JsonPath): void {
    this.#bytesClaimed += bytes;
    if (this.#bytesClaimed <= LIMITS.modelBytes) return;
    throw this.error(
      at,
      `the model unpacks to more than the limit of ${LIMITS.modelBytes} bytes`,
      'Split or simplify it',
    );
  }

  #list(kind: Kind): readonly unknown[] {
    const items = pathOf(kind).reduce(member, this.#json.value) ?? [];
    if (Array.isArray(items)) return items;
    throw this.error(pathOf(kind), 'this must be a list');
  }

  #check(schema: GenericSchema, value: unknown, at: JsonPath): unknown {
    const { issues, output } = safeParse(schema, value, { abortEarly: true });
    if (!issues) return output;
    const [{ path = [], input, message }] = issues;
    const problem = input === undefined ? 'this is missing' : `this must be ${message}`;
    throw this.error([...at, ...path.map(({ key }) => key as string | number)], problem);
  }
}
