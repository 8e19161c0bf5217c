import type { Region } from '../math/bounds.ts';
import { roundUp } from '../math/scalar.ts';
import type { Filter, FilterRules, Wrap } from '../shaders/sampling-modes.ts';
import { LevelRecord, ONE_TEXEL, TextureRecord, type TextureFormat } from '../shaders/sampling.ts';
import type { Heap } from './heap.ts';
import type { KernelInstances } from './kernel-library.ts';
import { hullOf } from './texture-hull.ts';
import { alphaKernel, Alphas, halvingKernel, tapsFor } from './texture-kernels.ts';
import type { Allocate } from './upload-cache.ts';

/** Pixels with straight alpha, and a number that rises when they change. */
interface TexelSource {
  readonly identity: number;
  readonly version: number;
  readonly image: { readonly width: number; readonly height: number; readonly pixels: Uint32Array };
}

/** A block of a picture, to be sampled as a texture of its own. So no filter can reach a neighbour in an atlas. */
export interface TextureView {
  readonly source: TexelSource;
  readonly region: Region;
  readonly filter: Filter;
  readonly rules?: FilterRules;
  readonly wrap: readonly [u: Wrap, v: Wrap];
  readonly premultiply: boolean;
}

export interface TextureUpload {
  readonly record: number;
  readonly format: TextureFormat;
}

/** Mirrorings of a view. The diagonal one acts first, and needs a square. */
const Flips = { diagonal: 1, vertical: 2, horizontal: 4 } as const;

interface Level {
  readonly width: number;
  readonly height: number;
  readonly offset: number;
  readonly rowBytes: number;
  /** The offset of the first texel inside the border. */
  readonly inside: number;
}

/** Where the texels of each mipmap level lie, for textures of one size and filter. */
export class TexelLayout {
  readonly levels: Level[] = [];
  readonly bordered: boolean;
  readonly bytes: number;

  constructor(fullWidth: number, fullHeight: number, filter: Filter) {
    this.bordered = filter !== 'nearest';
    const border = this.bordered ? 1 : 0;
    let offset = 0;
    for (let [width, height] = [fullWidth, fullHeight]; ; [width, height] = [width >> 1 || 1, height >> 1 || 1]) {
      const rowBytes = 4 * (width + 2 * border);
      this.levels.push({ width, height, offset, rowBytes, inside: offset + border * (rowBytes + 4) });
      offset += roundUp(rowBytes * (height + 2 * border), 16);
      if (filter !== 'mipmap' || width * height === 1) break;
    }
    this.bytes = offset;
  }
}

/** A kernel gets this much at a time, since V8 swaps in its optimised code only between calls. */
const CALL_BYTES = 1 << 15;

/** Writes textures into the shared memory. */
export class TextureWriter {
  readonly #heap: Heap;
  readonly #kernels: KernelInstances;

  constructor(heap: Heap, kernels: KernelInstances) {
    this.#heap = heap;
    this.#kernels = kernels;
  }

  upload(view: TextureView, allocate: Allocate): TextureUpload {
    const { region, filter, rules, wrap, premultiply } = view;
    const layout = new TexelLayout(region[2], region[3], filter);
    // V8 copies into shared memory a byte at a time unless both sides are aligned alike, and a border shifts each row.
    const shift = layout.bordered ? 4 : 0;
    const texels = allocate(layout.bytes + shift) + shift;
    const alphas = this.writeTexels(view, 0, layout, texels);
    const alpha = alphas === 0 ? 'opaque' : premultiply ? 'premultiplied' : 'straight';
    const record = this.writeRecord(layout, texels, allocate);
    // Where a texture repeats or mirrors, a quad's texel coordinates may be whole periods away from the hull.
    const hasHull =
      alpha === 'premultiplied' &&
      (alphas & Alphas.clear) !== 0 &&
      filter !== 'mipmap' &&
      wrap.every((mode) => mode === 'clamp');
    if (hasHull) this.writeHull(layout, texels, record + TextureRecord.hull);
    return { record, format: { filter, rules, wrap, alpha, hasHull } };
  }

  writeRecord({ levels }: TexelLayout, texels: number, allocate: Allocate): number {
    // Trilinear filtering reads the level after the last, and gives it no weight.
    const listed = [...levels, levels.at(-1)!];
    const record = allocate(TextureRecord.levels + listed.length * LevelRecord.bytes);
    const { words, floats } = this.#heap;
    const [{ width, height }] = levels;
    words.set([texels, width, height, levels.length - 1], record >>> 2);
    listed.forEach((level, i) => {
      const at = record + TextureRecord.levels + i * LevelRecord.bytes;
      words.set([level.offset, level.rowBytes], at >>> 2);
      floats.set(
        [(ONE_TEXEL * level.width) / width, (ONE_TEXEL * level.height) / height],
        (at + LevelRecord.scaleX) >>> 2,
      );
    });
    return record;
  }

  /** Of premultiplied texels. */
  writeHull({ levels, bordered }: TexelLayout, texels: number, address: number): void {
    const [{ width, height, inside, rowBytes }] = levels;
    const block = { first: (texels + inside) >>> 2, rowWords: rowBytes / 4, width, height, reach: bordered ? 1 : 0.5 };
    this.#heap.floats.set(hullOf(this.#heap.words, block), address >>> 2);
  }

  /** Fills every level, and returns the texels' `Alphas`. */
  writeTexels(view: TextureView, flips: number, { levels, bordered, bytes }: TexelLayout, texels: number): number {
    const [first] = levels;
    const firstEnd = texels + (levels[1]?.offset ?? bytes);
    this.#heap.words.fill(0xffff_ffff, (firstEnd - 16) >>> 2, firstEnd >>> 2); // Padding must not count as clear.
    this.#copy(view, flips, first, texels);
    if (bordered) this.#writeBorder(first, view.wrap, texels);
    const { prepare } = this.#kernels.add(alphaKernel(view.premultiply));
    let alphas = 0;
    for (let at = texels; at < firstEnd; at += CALL_BYTES) alphas |= prepare(at, Math.min(at + CALL_BYTES, firstEnd));
    levels.slice(1).forEach((level, i) => {
      const from = levels[i];
      const kernel = halvingKernel(tapsFor(from.width), tapsFor(from.height), view.rules?.linearLight ?? false);
      const { halve } = this.#kernels.add(kernel);
      const { inside, rowBytes, width, height } = level;
      for (let row = 0, rows = Math.ceil(CALL_BYTES / rowBytes); row < height; row += rows) {
        halve(
          texels + from.inside,
          from.rowBytes,
          texels + inside,
          rowBytes,
          width,
          height,
          row,
          Math.min(row + rows, height),
        );
      }
      this.#writeBorder(level, view.wrap, texels);
    });
    return alphas;
  }

  #copy(
    { source: { image }, region: [left, top, width, height] }: TextureView,
    flips: number,
    level: Level,
    texels: number,
  ): void {
    const { words } = this.#heap;
    const [stepRight, stepDown] = flips & Flips.diagonal ? [image.width, 1] : [1, image.width];
    for (let y = 0; y < height; y++) {
      const from = top * image.width + left + (flips & Flips.vertical ? height - 1 - y : y) * stepDown;
      const to = (texels + level.inside + y * level.rowBytes) >>> 2;
      if (stepRight === 1) words.set(image.pixels.subarray(from, from + width), to);
      else for (let x = 0; x < width; x++) words[to + x] = image.pixels[from + x * stepRight];
      if (flips & Flips.horizontal) words.subarray(to, to + width).reverse();
    }
  }

  #writeBorder({ width, height, offset, rowBytes }: Level, [wrapU, wrapV]: TextureView['wrap'], texels: number): void {
    const { words } = this.#heap;
    const row = (y: number): number => (texels + offset + y * rowBytes) >>> 2;
    const [before, after] = wrapU === 'repeat' ? [width, 1] : [1, width];
    for (let y = 1; y <= height; y++) {
      words[row(y)] = words[row(y) + before];
      words[row(y) + width + 1] = words[row(y) + after];
    }
    const [above, below] = wrapV === 'repeat' ? [height, 1] : [1, height];
    words.copyWithin(row(0), row(above), row(above + 1));
    words.copyWithin(row(height + 1), row(below), row(below + 1));
  }
}
