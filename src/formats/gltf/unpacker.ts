// glTF Transform unpacks accessors: interleaved, sparse and Draco. It checks no bounds and unpacks all that it is
// given, so it is given small documents that hold just the accessors that are wanted, once they have been checked.
import { Logger, WebIO, type GLTF, type PlatformIO } from '@gltf-transform/core';
import type { Run } from './buffers.ts';
import type { Numbers } from './elements.ts';
import type { Item, Primitive } from './schema.ts';

/** An accessor with its bytes, which are known to be all there. */
export interface Located {
  readonly definition: Item<'accessors'>;
  readonly dense?: Run;
  readonly sparse?: readonly [indices: Run, values: Run];
}

/** Both are by index in the whole file. */
type Wanted = ReadonlyMap<number, Located>;
type Unpacked = Map<number, Numbers>;

type View = Pick<Run, 'bytes'> & Partial<Run>;

const DRACO = 'KHR_draco_mesh_compression';

const createIo = (): PlatformIO => new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));

export class Unpacker {
  #dracoIo: Promise<PlatformIO> | undefined;

  unpack(wanted: Wanted): Promise<Unpacked> {
    return readExcerpt(createIo(), wanted, [], []);
  }

  /** Undefined where the primitive's Draco `bytes` are damaged. */
  async unpackDraco(wanted: Wanted, primitive: Primitive, bytes: Uint8Array): Promise<Unpacked | undefined> {
    const { attributes, indices, extensions } = primitive;
    const ids = extensions[DRACO]!.attributes;
    const order = [...wanted.keys()];
    const names = Object.keys(ids).filter((name) => wanted.has(attributes[name]));
    const byName = (value: (name: string) => number) => Object.fromEntries(names.map((name) => [name, value(name)]));
    const excerpt: GLTF.IMeshPrimitive = {
      attributes: byName((name) => order.indexOf(attributes[name])),
      indices: indices === undefined ? undefined : order.indexOf(indices),
      extensions: { [DRACO]: { bufferView: 0, attributes: byName((name) => ids[name]) } },
    };
    const io = await (this.#dracoIo ??= import('./draco.ts').then(({ withDraco }) => withDraco(createIo())));
    return readExcerpt(io, wanted, [{ bytes }], [excerpt]).catch(() => undefined);
  }
}

/** `views` are those that `primitives` name, and the accessors' join them. Each has a buffer of its own. */
async function readExcerpt(
  io: PlatformIO,
  wanted: Wanted,
  views: View[],
  primitives: GLTF.IMeshPrimitive[],
): Promise<Unpacked> {
  const add = (view: View): number => views.push(view) - 1;
  const accessors = Array.from(wanted.values(), ({ definition, dense, sparse }): GLTF.IAccessor => ({
    componentType: definition.componentType,
    count: definition.count,
    type: definition.type,
    bufferView: dense && add(dense),
    sparse: sparse && {
      count: definition.sparse!.count,
      indices: { componentType: definition.sparse!.indices.componentType, bufferView: add(sparse[0]) },
      values: { bufferView: add(sparse[1]) },
    },
  }));
  const json: GLTF.IGLTF = {
    asset: { version: '2.0' },
    extensionsUsed: [DRACO],
    buffers: views.map(({ bytes }, i) => ({ uri: `${i}`, byteLength: bytes.length })),
    bufferViews: views.map(({ bytes, byteStride }, buffer) => ({ buffer, byteLength: bytes.length, byteStride })),
    accessors,
    meshes: [{ primitives }],
  };
  const resources = Object.fromEntries(views.map(({ bytes }, i) => [i, bytes as Uint8Array<ArrayBuffer>]));
  const unpacked = (await io.readJSON({ json, resources })).getRoot().listAccessors();
  return new Map(wanted.keys().map((index, i) => [index, unpacked[i].getArray() as Numbers]));
}
