import type { JsonPath } from '../json.ts';
import type { GltfFile } from './gltf-file.ts';
import type { MeshoptRange } from './schema.ts';

type ByteRange = Pick<MeshoptRange, 'buffer' | 'byteOffset' | 'byteLength'>;

/** An accessor's part of a buffer view, from its first element to the end of its last. */
export interface Run {
  readonly bytes: Uint8Array;
  readonly byteStride: number;
  /** Whether nothing lies between the elements. */
  readonly isTight: boolean;
}

/** The bytes of a file's buffer views. Each buffer is read, and each view decompressed, once and only if needed. */
export class BufferViews {
  readonly #gltf: GltfFile;
  readonly #buffers = new Map<string, Promise<Uint8Array>>();
  readonly #views = new Map<number, Promise<Uint8Array>>();

  constructor(gltf: GltfFile) {
    this.#gltf = gltf;
  }

  read(index: number, from: JsonPath): Promise<Uint8Array> {
    const view = this.#gltf.get('bufferViews', index, from);
    const packed = view.extensions.KHR_meshopt_compression ?? view.extensions.EXT_meshopt_compression;
    const at = ['bufferViews', index];
    return this.#views.getOrInsertComputed(index, () => (packed ? this.#unpack(packed, at) : this.#slice(view, at)));
  }

  async run(
    start: { bufferView: number; byteOffset: number },
    count: number,
    elementBytes: number,
    at: JsonPath,
  ): Promise<Run> {
    const { bufferView, byteOffset } = start;
    const bytes = await this.read(bufferView, at);
    const byteStride = this.#gltf.get('bufferViews', bufferView, at).byteStride || elementBytes;
    if (byteStride < elementBytes) {
      throw this.#gltf.error(at, `its ${elementBytes}-byte elements overlap at a stride of ${byteStride}`);
    }
    const end = count === 0 ? 0 : byteOffset + (count - 1) * byteStride + elementBytes;
    if (end > bytes.length) {
      const problem = `its ${count} elements end at byte ${end}, but bufferViews[${bufferView}] has only ${bytes.length}`;
      throw this.#gltf.error(at, problem);
    }
    return { bytes: bytes.subarray(byteOffset, end), byteStride, isTight: byteStride === elementBytes };
  }

  async #slice({ buffer, byteOffset, byteLength }: ByteRange, at: JsonPath): Promise<Uint8Array> {
    const bytes = await this.#buffer(buffer, at);
    const end = byteOffset + byteLength;
    if (end <= bytes.length) return bytes.subarray(byteOffset, end);
    const problem = `it ends at byte ${end}, but buffers[${buffer}] has only ${bytes.length}`;
    throw this.#gltf.error(at, problem, 'The buffer may be cut short: export or copy it again');
  }

  async #buffer(index: number, from: JsonPath): Promise<Uint8Array> {
    const gltf = this.#gltf;
    const { uri } = gltf.get('buffers', index, from);
    const at = ['buffers', index, 'uri'];
    if (!uri) {
      if (gltf.container.binary) return gltf.container.binary;
      throw gltf.error(
        at,
        gltf.container.isBinary ? 'this is missing, and the GLB has no binary chunk' : 'this is missing',
      );
    }
    return this.#buffers.getOrInsertComputed(uri, async () => {
      const { bytes } = await gltf.assets.read(uri, gltf.referrer(at), 'buffer');
      gltf.claim(bytes.length, at);
      return bytes;
    });
  }

  async #unpack(range: MeshoptRange, at: JsonPath): Promise<Uint8Array> {
    const { count, byteStride, mode, filter } = range;
    if (!isMeshoptLayout(range)) throw this.#gltf.error(at, `meshopt has no ${mode} of ${count} × ${byteStride} bytes`);
    this.#gltf.claim(count * byteStride, at);
    const source = await this.#slice(range, at);
    const { MeshoptDecoder } = await import('meshoptimizer/decoder');
    await MeshoptDecoder.ready;
    const bytes = new Uint8Array(count * byteStride);
    try {
      MeshoptDecoder.decodeGltfBuffer(bytes, count, byteStride, source, mode, filter);
    } catch {
      throw this.#gltf.error(at, 'the meshopt data is damaged', 'Export or copy the model again');
    }
    return bytes;
  }
}

/** The decoder takes these on trust. */
function isMeshoptLayout({ count, byteStride, mode, filter }: MeshoptRange): boolean {
  if (mode !== 'ATTRIBUTES') {
    return (byteStride === 2 || byteStride === 4) && filter === 'NONE' && (mode === 'INDICES' || count % 3 === 0);
  }
  if (filter === 'QUATERNION') return byteStride === 8;
  return (
    byteStride > 0 && byteStride % 4 === 0 && byteStride <= (filter === 'OCTAHEDRAL' || filter === 'COLOR' ? 8 : 256)
  );
}
