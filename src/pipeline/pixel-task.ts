// One thread's part in the pixel phase: a bin is drawn from start to finish, in the thread's own memory.
import type { Kernel } from '../simd/module.ts';
import { lastCover } from './covers.ts';
import type { MemoryViews } from './heap.ts';
import type { KernelInstances } from './kernel-library.ts';
import { Batch, BIN_HEIGHT, BIN_ROW_BYTES, Pass, Segment, Workspace } from './records.ts';

export class PixelTask {
  readonly #views: MemoryViews;
  readonly #kernels: KernelInstances;
  readonly #workspace: number;
  /** The bin's segments, with the latest batch first. */
  readonly #segments: number[] = [];
  /** The pixel kernels of the triangles that await shading. */
  readonly #unshaded: number[] = [];

  constructor(views: MemoryViews, kernels: KernelInstances, workspace: number) {
    this.#views = views;
    this.#kernels = kernels;
    this.#workspace = workspace;
  }

  run(bin: number): void {
    const { words, integers } = this.#views;
    const workspace = this.#workspace;
    const kernels = this.#kernels.get(words[Pass.binKernels >> 2]);
    const isFirst = words[Pass.isFirstPass >> 2] !== 0;
    const isLast = words[Pass.isLastPass >> 2] !== 0;
    this.#place(bin);

    // Drawing starts at the last quad that covers the bin. Where nothing but copies follow, it needs no workspace.
    let count = this.#collectSegments(bin);
    let cover = 0;
    let isDirect = isFirst && isLast && words[Pass.targetTakesSamples >> 2] !== 0;
    for (let i = 0; i < count; i++) {
      const batch = this.#batchOf(this.#segments[i]);
      const copies = words[batch + Batch.copies / 4] !== 0;
      isDirect &&= copies;
      if (words[batch + Batch.covers / 4]) cover = lastCover(integers, this.#segments[i], workspace, copies);
      if (cover) count = i + 1;
    }
    this.#aimCopies(isDirect);
    if (!cover && isDirect) kernels.clearTarget(workspace);
    else if (!cover) (isFirst ? kernels.clear : kernels.restore)(workspace, bin);

    this.#drawSegments(count, cover, kernels);
    if (!isDirect) (isLast ? kernels.writePixels : kernels.save)(workspace, bin);
  }

  #drawSegments(count: number, firstEntry: number, binKernels: Record<string, Kernel>): void {
    const { words } = this.#views;
    const workspace = this.#workspace;
    let unshaded = 0;
    for (let i = count - 1; i >= 0; i--) {
      const segment = this.#segments[i];
      const visibility = words[this.#batchOf(segment) + Batch.visibilityKernel / 4];
      const pixel = words[this.#batchOf(segment) + Batch.pixelKernel / 4];
      const entries = (i === count - 1 && firstEntry) || segment + Segment.entries;
      const end = words[(segment + Segment.end) >>> 2];
      if (visibility) {
        if (unshaded === 0) binKernels.beginVisibility(workspace);
        unshaded = this.#await(pixel, unshaded);
        this.#kernels.get(visibility).findVisible(workspace, entries, end);
      } else {
        unshaded = this.#shade(unshaded);
        this.#kernels.get(pixel).draw(workspace, entries, end);
      }
    }
    this.#shade(unshaded);
  }

  /** The index of its first word. */
  #batchOf(segment: number): number {
    const { words } = this.#views;
    return (words[Pass.batches >> 2] + words[(segment + Segment.batch) >>> 2] * Batch.bytes) >>> 2;
  }

  #aimCopies(atTarget: boolean): void {
    const { words } = this.#views;
    const at = this.#workspace >>> 2;
    const rowBytes = words[Pass.targetRowBytes >> 2];
    const column = words[at + Workspace.binLeft / 4] - words[Pass.left >> 2];
    const row = words[at + Workspace.binTop / 4] - words[Pass.top >> 2];
    words[at + Workspace.copyTarget / 4] = atTarget
      ? words[Pass.target >> 2] + row * rowBytes + 4 * column
      : this.#workspace + Workspace.colors;
    words[at + Workspace.copyRowBytes / 4] = atTarget ? rowBytes : BIN_ROW_BYTES;
  }

  #place(bin: number): void {
    const { words } = this.#views;
    const width = 1 << words[Pass.binWidthLog2 >> 2];
    const binsPerRow = words[Pass.binsPerRow >> 2];
    const left = words[Pass.left >> 2] + (bin % binsPerRow) * width;
    const top = words[Pass.top >> 2] + Math.floor(bin / binsPerRow) * BIN_HEIGHT;
    words[(this.#workspace + Workspace.binLeft) >>> 2] = left;
    words[(this.#workspace + Workspace.binTop) >>> 2] = top;
    words[(this.#workspace + Workspace.binWidth) >>> 2] = Math.min(width, words[Pass.right >> 2] - left);
    words[(this.#workspace + Workspace.binHeight) >>> 2] = Math.min(BIN_HEIGHT, words[Pass.bottom >> 2] - top);
  }

  /** Threads add segments in nearly the order of their batches, so an insertion sort has little to do. */
  #collectSegments(bin: number): number {
    const { words } = this.#views;
    const segments = this.#segments;
    const limit = words[Pass.batchLimit >> 2];
    let count = 0;
    for (
      let segment = words[(Pass.binHeads >> 2) + bin];
      segment !== 0;
      segment = words[(segment + Segment.older) >>> 2]
    ) {
      const batch = words[(segment + Segment.batch) >>> 2];
      if (batch >= limit) continue;
      let at = count++;
      for (; at > 0 && words[(segments[at - 1] + Segment.batch) >>> 2] < batch; at--) segments[at] = segments[at - 1];
      segments[at] = segment;
    }
    return count;
  }

  /** Adds a kernel to the first `count` that await shading, and returns the new count. */
  #await(kernel: number, count: number): number {
    for (let i = 0; i < count; i++) if (this.#unshaded[i] === kernel) return count;
    this.#unshaded[count] = kernel;
    return count + 1;
  }

  #shade(count: number): 0 {
    for (let i = 0; i < count; i++) {
      const kernel = this.#unshaded[i];
      if (kernel) this.#kernels.get(kernel).shadeVisible(this.#workspace, kernel);
    }
    return 0;
  }
}
