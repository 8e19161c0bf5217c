// glTF Transform unpacks accessors: interleaved, sparse and Draco. It checks no bounds and unpacks all that it is
// given, so it is given small documents that hold just the accessors that are wanted, once they have been checked.
import { Accessor, Logger, WebIO, type GLTF, type PlatformIO, type TypedArray } from '@gltf-transform/core';
import type { JsonPath } from '../json.ts';
import type { BufferViews } from './buffers.ts';
import type { GltfFile } from './gltf-file.ts';
import type { Item, Primitive } from './schema.ts';

type Definition = Item<'accessors'>;

/** An accessor that is wanted. */
export interface Request {
  readonly index: number;
  /** Where the index stands. */
  readonly from: JsonPath;
  readonly types: readonly Definition['type'][];
}

/** `count` elements of `size` numbers each. Normalized integers have become fractions. */
export interface Elements {
  readonly values: TypedArray;
  readonly size: number;
  readonly count: number;
}

const DRACO = 'KHR_draco_mesh_compression';
/** The integer that stands for 1, by component type. */
const FULL_SCALE: Readonly<Record<number, number>> = { 5120: 127, 5121: 255, 5122: 32_767, 5123: 65_535 };

const createIo = (): PlatformIO => new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));

export class Accessors {
  readonly #gltf: GltfFile;
  readonly #views: BufferViews;
  readonly #unpacked = new Map<number, Elements>();
  #dracoIo: Promise<PlatformIO> | undefined;

  constructor(gltf: GltfFile, views: BufferViews) {
    this.#gltf = gltf;
    this.#views = views;
  }

  /** Unpacks each request. With `owner`, they are that primitive's, and may be in its Draco data. */
  async read(requests: readonly Request[], owner?: { primitive: Primitive; at: JsonPath }): Promise<Elements[]> {
    const isDraco = owner?.primitive.extensions[DRACO] !== undefined;
    const excerpt = new Excerpt(this.#gltf, this.#views);
    for (const { index, from, types } of requests) {
      const { type } = this.#gltf.get('accessors', index, from);
      if (!types.includes(type))
        throw this.#gltf.error(from, `accessors[${index}] is ${type}, not ${types.join(' or ')}`);
      if (isDraco || !this.#unpacked.has(index)) await excerpt.addAccessor(index, from);
    }
    const arrays = isDraco ? await this.#readDraco(excerpt, owner) : await excerpt.unpack(createIo());
    for (const [index, array] of arrays)
      this.#unpacked.set(index, elementsOf(array, this.#gltf.get('accessors', index, [])));
    return requests.map(({ index }) => this.#unpacked.get(index)!);
  }

  async #readDraco(excerpt: Excerpt, { primitive, at }: { primitive: Primitive; at: JsonPath }) {
    const place = [...at, 'extensions', DRACO];
    await excerpt.addDracoPrimitive(primitive, place);
    const io = await (this.#dracoIo ??= import('./draco.ts').then(({ withDraco }) => withDraco(createIo())));
    return excerpt.unpack(io).catch(() => {
      throw this.#gltf.error(place, 'the Draco data is damaged', 'Export or copy the model again');
    });
  }
}

/** A document with some of a file's accessors. Each buffer view has a buffer of its own. */
class Excerpt {
  readonly #gltf: GltfFile;
  readonly #source: BufferViews;
  readonly #accessors = new Map<number, GLTF.IAccessor>();
  readonly #views: { bytes: Uint8Array; byteStride?: number }[] = [];
  readonly #primitives: GLTF.IMeshPrimitive[] = [];

  constructor(gltf: GltfFile, source: BufferViews) {
    this.#gltf = gltf;
    this.#source = source;
  }

  async addAccessor(index: number, from: JsonPath): Promise<void> {
    if (this.#accessors.has(index)) return;
    const { bufferView, byteOffset, componentType, count, type, sparse } = this.#gltf.get('accessors', index, from);
    const at = ['accessors', index];
    const size = Accessor.getElementSize(type);
    const elementBytes = size * Accessor.getComponentSize(componentType);
    const accessor: GLTF.IAccessor = { componentType, count, type };
    if (bufferView !== undefined) {
      accessor.bufferView = await this.#addElements({ bufferView, byteOffset }, count, elementBytes, at);
    }
    if (sparse) {
      const { indices, values } = sparse;
      const [place, indexBytes] = [[...at, 'sparse'], Accessor.getComponentSize(indices.componentType)];
      accessor.sparse = {
        count: sparse.count,
        indices: {
          componentType: indices.componentType,
          bufferView: await this.#addElements(indices, sparse.count, indexBytes, place),
        },
        values: { bufferView: await this.#addElements(values, sparse.count, elementBytes, place) },
      };
    }
    this.#gltf.claim(4 * size * (count + (sparse?.count ?? 0)), at);
    this.#accessors.set(index, accessor);
  }

  async addDracoPrimitive({ attributes, indices, extensions }: Primitive, at: JsonPath): Promise<void> {
    const draco = extensions[DRACO]!;
    const order = [...this.#accessors.keys()];
    const wanted = Object.keys(draco.attributes).filter((name) => order.includes(attributes[name]));
    const byName = (value: (name: string) => number) => Object.fromEntries(wanted.map((name) => [name, value(name)]));
    const bufferView = this.#views.push({ bytes: await this.#source.read(draco.bufferView, at) }) - 1;
    this.#primitives.push({
      attributes: byName((name) => order.indexOf(attributes[name])),
      indices: indices === undefined ? undefined : order.indexOf(indices),
      extensions: { [DRACO]: { bufferView, attributes: byName((name) => draco.attributes[name]) } },
    });
  }

  /** The arrays, by their index in the whole file. */
  async unpack(io: PlatformIO): Promise<[index: number, array: TypedArray][]> {
    const views = this.#views;
    const json: GLTF.IGLTF = {
      asset: { version: '2.0' },
      extensionsUsed: [DRACO],
      buffers: views.map(({ bytes }, i) => ({ uri: `${i}`, byteLength: bytes.length })),
      bufferViews: views.map(({ bytes, byteStride }, buffer) => ({ buffer, byteLength: bytes.length, byteStride })),
      accessors: [...this.#accessors.values()],
      meshes: [{ primitives: this.#primitives }],
    };
    const resources = Object.fromEntries(views.map(({ bytes }, i) => [i, bytes as Uint8Array<ArrayBuffer>]));
    const unpacked = (await io.readJSON({ json, resources })).getRoot().listAccessors();
    return [...this.#accessors.keys()].map((index, i) => [index, unpacked[i].getArray()!]);
  }

  /** Adds a view that starts at the first element, and returns its index. */
  async #addElements(
    start: { bufferView: number; byteOffset: number },
    count: number,
    elementBytes: number,
    at: JsonPath,
  ) {
    const { bufferView, byteOffset } = start;
    const bytes = await this.#source.read(bufferView, at);
    const byteStride = this.#gltf.get('bufferViews', bufferView, at).byteStride || elementBytes;
    if (byteStride < elementBytes) {
      throw this.#gltf.error(at, `its ${elementBytes}-byte elements overlap at a stride of ${byteStride}`);
    }
    const end = count === 0 ? 0 : byteOffset + (count - 1) * byteStride + elementBytes;
    if (end > bytes.length) {
      throw this.#gltf.error(
        at,
        `its ${count} elements end at byte ${end}, but bufferViews[${bufferView}] has only ${bytes.length}`,
      );
    }
    return this.#views.push({ bytes: bytes.subarray(byteOffset, end), byteStride }) - 1;
  }
}

function elementsOf(array: TypedArray, { type, componentType, normalized }: Definition): Elements {
  const size = Accessor.getElementSize(type);
  const elements = { values: array, size, count: Math.floor(array.length / size) };
  return normalized && componentType in FULL_SCALE ? fractionsOf(elements, FULL_SCALE[componentType]) : elements;
}

/** Integers as fractions of `fullScale`. */
export function fractionsOf({ values, size, count }: Elements, fullScale: number): Elements {
  const fractions = new Float32Array(values.length);
  for (let i = 0; i < values.length; i++) fractions[i] = Math.max(values[i] / fullScale, -1);
  return { values: fractions, size, count };
}

export const elementAt = ({ values, size }: Elements, index: number): number[] =>
  Array.from(values.subarray(size * index, size * (index + 1)));
