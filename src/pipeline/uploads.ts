import { uploadGeometry, type GeometryUpload } from './geometry-upload.ts';
import type { Heap } from './heap.ts';
import { numberOf } from './interning.ts';
import type { KernelInstances } from './kernel-library.ts';
import { TextureWriter, type TextureUpload, type TextureView } from './texture-upload.ts';
import { TileSheet, type TileFormat } from './tile-sheet.ts';
import { UploadCache } from './upload-cache.ts';
import type { GeometrySource } from './vertex-layout.ts';

/** `use` keeps an upload in place until the pass ends. After a `peek`, its addresses must not be recorded. */
export type Access = 'use' | 'peek';

/** Each kind of resource, in the form that kernels read. */
export class Uploads {
  readonly cache: UploadCache;
  readonly #heap: Heap;
  readonly #writer: TextureWriter;

  constructor(heap: Heap, kernels: KernelInstances, cacheBytes: number) {
    this.cache = new UploadCache(heap, cacheBytes);
    this.#heap = heap;
    this.#writer = new TextureWriter(heap, kernels);
  }

  geometry(geometry: GeometrySource, access: Access): GeometryUpload {
    return this.cache[access](geometry.identity, 0, (allocate) => uploadGeometry(geometry, this.#heap, allocate));
  }

  texture(view: TextureView, access: Access): TextureUpload {
    const { source, region, filter, rules, wrap, premultiply } = view;
    const key = `${source.identity} ${region} ${filter} ${rules && numberOf(rules)} ${wrap} ${premultiply}`;
    return this.cache[access](key, source.version, (allocate) => this.#writer.upload(view, allocate));
  }

  tileSheet(identity: number, version: number, format: TileFormat): TileSheet {
    return this.cache.use(identity, version, (allocate) => new TileSheet(format, this.#heap, this.#writer, allocate));
  }
}
