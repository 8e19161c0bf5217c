import type { JsonPath } from '../json.ts';
import type { BufferViews } from './buffers.ts';
import { ARRAYS, elementsOf, SIZES, type Elements, type Numbers } from './elements.ts';
import type { GltfFile } from './gltf-file.ts';
import type { Item, Primitive } from './schema.ts';
import type { Located, Unpacker } from './unpacker.ts';

type Definition = Item<'accessors'>;

/** An accessor that is wanted. */
export interface Request {
  readonly index: number;
  /** Where the index stands. */
  readonly from: JsonPath;
  readonly types: readonly Definition['type'][];
}

/** A file's accessors. Each is checked and unpacked when it is first wanted. */
export class Accessors {
  readonly #gltf: GltfFile;
  readonly #views: BufferViews;
  readonly #unpacked = new Map<number, Elements>();
  #unpacker: Promise<Unpacker> | undefined;

  constructor(gltf: GltfFile, views: BufferViews) {
    this.#gltf = gltf;
    this.#views = views;
  }

  /** With `owner`, the requests are that primitive's, and may be in its Draco data. */
  async read(requests: readonly Request[], owner?: { primitive: Primitive; at: JsonPath }): Promise<Elements[]> {
    const gltf = this.#gltf;
    const draco = owner?.primitive.extensions.KHR_draco_mesh_compression;
    const packed = new Map<number, Located>();
    const keep = (index: number, values: Numbers): void =>
      void this.#unpacked.set(index, elementsOf(values, gltf.get('accessors', index, [])));
    for (const { index, from, types } of requests) {
      const definition = gltf.get('accessors', index, from);
      if (!types.includes(definition.type)) {
        throw gltf.error(from, `accessors[${index}] is ${definition.type}, not ${types.join(' or ')}`);
      }
      if (packed.has(index) || (this.#unpacked.has(index) && !draco)) continue;
      const located = await this.#locate(definition, ['accessors', index]);
      if (draco || located.sparse || !located.dense?.isTight) packed.set(index, located);
      else keep(index, new ARRAYS[definition.componentType](new Uint8Array(located.dense.bytes).buffer));
    }
    if (packed.size > 0) for (const [index, values] of await this.#unpack(packed, owner)) keep(index, values);
    return requests.map(({ index }) => this.#unpacked.get(index)!);
  }

  async #locate(definition: Definition, at: JsonPath): Promise<Located> {
    const { bufferView, byteOffset, componentType, count, type, sparse } = definition;
    const views = this.#views;
    const elementBytes = SIZES[type] * ARRAYS[componentType].BYTES_PER_ELEMENT;
    const dense =
      bufferView === undefined ? undefined : await views.run({ bufferView, byteOffset }, count, elementBytes, at);
    this.#gltf.claim(4 * SIZES[type] * (count + (sparse?.count ?? 0)), at);
    if (!sparse) return { definition, dense };
    const place = [...at, 'sparse'];
    const indexBytes = ARRAYS[sparse.indices.componentType].BYTES_PER_ELEMENT;
    const indices = await views.run(sparse.indices, sparse.count, indexBytes, place);
    return { definition, dense, sparse: [indices, await views.run(sparse.values, sparse.count, elementBytes, place)] };
  }

  /** Loading glTF Transform takes longer than reading a small model, so a file of plain arrays does without it. */
  async #unpack(accessors: Map<number, Located>, owner?: { primitive: Primitive; at: JsonPath }) {
    const unpacker = await (this.#unpacker ??= import('./unpacker.ts').then(({ Unpacker }) => new Unpacker()));
    const draco = owner?.primitive.extensions.KHR_draco_mesh_compression;
    if (!draco) return unpacker.unpack(accessors);
    const at = [...owner.at, 'extensions', 'KHR_draco_mesh_compression'];
    const arrays = await unpacker.unpackDraco(accessors, owner.primitive, await this.#views.read(draco.bufferView, at));
    if (!arrays) throw this.#gltf.error(at, 'the Draco data is damaged', 'Export or copy the model again');
    return arrays;
  }
}
