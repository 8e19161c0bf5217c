import { WRAPS } from '../shaders/sampling-modes.ts';
import { uploadGeometry, type GeometryUpload } from './geometry-upload.ts';
import type { Heap } from './heap.ts';
import type { KernelInstances } from './kernel-library.ts';
import { TextureWriter, type TextureUpload, type TextureView } from './texture-upload.ts';
import { TileSheet, type TileFormat } from './tile-sheet.ts';
import { UploadCache } from './upload-cache.ts';
import type { GeometrySource } from './vertex-layout.ts';

/** `use` keeps an upload in place until the pass ends. After a `peek`, its addresses must not be recorded. */
type Access = 'use' | 'peek';

/** A source has one filter. A number is the quicker key, and a negative one is no geometry's or tileset's. */
function keyOf({ source, region, wrap, premultiply }: TextureView): number | string {
  const variant = 6 * WRAPS.indexOf(wrap[0]) + 2 * WRAPS.indexOf(wrap[1]) + Number(premultiply);
  const whole = -(32 * source.identity + variant);
  const isWhole = region[2] === source.image.width && region[3] === source.image.height;
  return isWhole ? whole : `${whole} ${region[0]} ${region[1]} ${region[2]} ${region[3]}`;
}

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
    return this.cache[access](keyOf(view), view.source.version, (allocate) => this.#writer.upload(view, allocate));
  }

  tileSheet(identity: number, version: number, format: TileFormat): TileSheet {
    return this.cache.use(identity, version, (allocate) => new TileSheet(format, this.#heap, this.#writer, allocate));
  }
}
