// One thread's part in the geometry phase: a batch goes through both vertex stages and into the bins.
import { clamp } from '../math/scalar.ts';
import { clipPolygon, type ClipVertex } from './clipping.ts';
import type { MemoryViews } from './heap.ts';
import type { KernelInstances } from './kernel-library.ts';
import { Batch, CLIPPED, Faces, MeshDraw, Pass, SUBPIXELS, Vertex, Workspace } from './records.ts';

export class GeometryTask {
  readonly #views: MemoryViews;
  readonly #kernels: KernelInstances;
  readonly #workspace: number;
  #batch = 0;
  #vertices = 0;
  #fits = true;

  constructor(views: MemoryViews, kernels: KernelInstances, workspace: number) {
    this.#views = views;
    this.#kernels = kernels;
    this.#workspace = workspace;
  }

  run(task: number): void {
    const { words } = this.#views;
    const index = words[Pass.firstBatch >> 2] + task;
    if (index > Atomics.load(words, Pass.batchLimit >> 2)) return;
    this.#batch = words[Pass.batches >> 2] + index * Batch.bytes;
    this.#fits = true;
    this.#process(index);
    for (let limit = Infinity; !this.#fits && index < limit;) {
      limit = Atomics.load(words, Pass.batchLimit >> 2);
      if (index < limit) Atomics.compareExchange(words, Pass.batchLimit >> 2, limit, index);
    }
  }

  /** Called by the assembly kernel. It stages what is left of a primitive, and returns the new end of the list. */
  clip(a: number, b: number, c: number, draw: number, staged: number): number {
    const addresses = [a, b, c].slice(0, this.#field(Batch.corners)).map((address) => address >>> 0);
    const vertices = addresses.map((address) => this.#readVertex(address));
    // A vertex that was not clipped keeps its record, so it stays just where its other triangles have it.
    const records = new Map(
      vertices
        .map((vertex, i) => [vertex, addresses[i]] as const)
        .filter(([, address]) => this.#views.integers[address >>> 2] !== CLIPPED),
    );
    const whole = new Set(records.keys());
    const { stagePiece } = this.#kernels.get(this.#field(Batch.assemblyKernel));
    let end = staged;
    for (const outline of this.#outlinesOf(vertices, draw >>> 0)) {
      const clipped = clipPolygon(outline, this.#views.floats[Pass.guardBand >> 2], (vertex) => whole.has(vertex));
      const corners = clipped.map((vertex) => records.getOrInsertComputed(vertex, () => this.#writeVertex(vertex)));
      if (!this.#fits) break;
      if (outline.length === 2 && corners.length === 2) end = stagePiece(corners[0], corners[1], 0, draw, end);
      for (let i = 2; i < corners.length; i++) end = stagePiece(corners[0], corners[i - 1], corners[i], draw, end);
    }
    return end;
  }

  #process(index: number): void {
    const workspace = this.#workspace;
    const [firstItem, vertexBytes, vertexKernel] = [
      this.#field(Batch.firstItem),
      this.#field(Batch.vertexBytes),
      this.#field(Batch.vertexKernel),
    ];
    let mayClip = 0;
    if (vertexKernel) {
      this.#vertices = this.#take(this.#field(Batch.vertexCount) * vertexBytes);
      if (!this.#fits) return;
      mayClip = 1 - this.#kernels.get(vertexKernel).transform(workspace, firstItem, this.#vertices);
      if (mayClip)
        this.#kernels
          .get(this.#field(Batch.assemblyKernel))
          .markClipped(workspace, this.#vertices, this.#field(Batch.vertexCount), vertexBytes);
    }
    const { assemble } = this.#kernels.get(this.#field(Batch.assemblyKernel));
    const stagedEnd = assemble(firstItem, this.#vertices, vertexBytes, workspace + Workspace.staged, mayClip);
    const { countBins, fillBins, resetBins } = this.#kernels.get(this.#views.words[Pass.binKernels >> 2]);
    const space = this.#take(countBins(workspace, stagedEnd) >>> 0);
    if (this.#fits) fillBins(workspace, stagedEnd, index, space);
    resetBins(workspace);
  }

  #field(offset: number): number {
    return this.#views.words[(this.#batch + offset) >>> 2];
  }

  /** Takes memory from the pass's arena, or notes that the batch does not fit. */
  #take(bytes: number): number {
    const { words } = this.#views;
    for (;;) {
      const address = Atomics.load(words, Pass.arenaCursor >> 2);
      this.#fits &&= address + bytes <= words[Pass.arenaEnd >> 2];
      if (!this.#fits || Atomics.compareExchange(words, Pass.arenaCursor >> 2, address, address + bytes) === address)
        return address;
    }
  }

  /** The primitive itself, or in a wireframe its edges, so that the cuts made by clipping are not drawn. */
  #outlinesOf(vertices: readonly ClipVertex[], draw: number): (readonly ClipVertex[])[] {
    if (!this.#field(Batch.outlined)) return [vertices];
    const [a, b, c] = vertices;
    // The determinant of the corners' x, y and w gives the winding, even for corners behind the camera.
    const winding =
      a[0] * (b[1] * c[3] - c[1] * b[3]) - a[1] * (b[0] * c[3] - c[0] * b[3]) + a[3] * (b[0] * c[1] - c[0] * b[1]);
    const allowed =
      this.#views.words[(draw + MeshDraw.faces) >>> 2] & (winding < 0 ? Faces.counterClockwise : Faces.clockwise);
    return allowed
      ? [
          [a, b],
          [b, c],
          [c, a],
        ]
      : [];
  }

  #readVertex(address: number): ClipVertex {
    const { floats } = this.#views;
    const vertexBytes = this.#field(Batch.vertexBytes);
    const at = address >>> 2;
    const varyings = floats.subarray(at + Vertex.varyings / 4, at + vertexBytes / 4);
    const index = (address - this.#vertices) / vertexBytes;
    const position = ((this.#workspace + Workspace.clipPositions) >>> 2) + 4 * (index & ~3) + (index & 3);
    return [floats[position], floats[position + 4], floats[position + 8], floats[position + 12], ...varyings];
  }

  #writeVertex([x, y, z, w, ...varyings]: ClipVertex): number {
    const address = this.#take(this.#field(Batch.vertexBytes));
    if (!this.#fits) return 0;
    const { integers, floats } = this.#views;
    const guardBand = floats[Pass.guardBand >> 2];
    const snap = (value: number, center: number): number =>
      Math.round(clamp(value / w, -guardBand, guardBand) * SUBPIXELS) + integers[center >> 2];
    integers.set([snap(x, Pass.centerX), snap(y, Pass.centerY)], address >>> 2);
    floats.set([z / w, 1 / w, ...varyings], (address + Vertex.depth) >>> 2);
    return address;
  }
}
