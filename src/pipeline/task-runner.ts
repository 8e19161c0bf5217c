import { GeometryTask } from './geometry-task.ts';
import type { MemoryViews } from './heap.ts';
import { KernelInstances } from './kernel-library.ts';
import { PixelTask } from './pixel-task.ts';
import { Pass, Phase } from './records.ts';

/** What each thread runs, the main one included. */
export class TaskRunner {
  readonly kernels: KernelInstances;
  readonly #views: MemoryViews;
  readonly #geometry: GeometryTask;
  readonly #pixels: PixelTask;

  constructor(views: MemoryViews, workspace: number) {
    this.#views = views;
    this.kernels = new KernelInstances(views.memory, {
      clip: (a, b, c, draw, staged) => this.#geometry.clip(a, b, c, draw, staged),
    });
    this.#geometry = new GeometryTask(views, this.kernels, workspace);
    this.#pixels = new PixelTask(views, this.kernels, workspace);
  }

  /** Runs one task of the current phase: a batch, or a bin. */
  run(task: number): void {
    if (this.#views.words[Pass.phase >> 2] === Phase.geometry) this.#geometry.run(task);
    else this.#pixels.run(task);
  }
}
