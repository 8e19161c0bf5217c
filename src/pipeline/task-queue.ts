// Threads take numbered tasks from counters in shared memory. The counters only rise, and wrap round, so a thread
// that comes late can never take a task of a phase that is over.
import { now } from '../clock.ts';
import type { KernelInstances, KernelModule } from './kernel-library.ts';
import { Pass } from './records.ts';

const NEXT = Pass.nextTask >> 2;
const END = Pass.endTask >> 2;
const DONE = Pass.doneTasks >> 2;
const FIRST = Pass.firstTask >> 2;

/** The next phase usually comes sooner than a sleeping thread would wake. */
const SPIN_MILLISECONDS = 0.3;

/** What the pipeline needs of its threads. */
export interface TaskPool {
  /** The calling thread's kernels. */
  readonly kernels: KernelInstances;
  /** Makes a module known to every thread, and returns its id. */
  share(module: KernelModule): number;
  /** Runs the tasks of the current phase. When it settles, no thread is at work. */
  run(count: number, signal: AbortSignal | undefined): Promise<void>;
}

export class TaskQueue {
  readonly #counters: Int32Array;

  constructor(memory: WebAssembly.Memory) {
    this.#counters = new Int32Array(memory.buffer, 0, FIRST + 1);
  }

  publish(count: number): void {
    const counters = this.#counters;
    counters[FIRST] = counters[END];
    Atomics.add(counters, END, count);
    Atomics.notify(counters, END, count - 1);
  }

  /** The number of a task within its phase, or −1 if none is left. */
  take(): number {
    const counters = this.#counters;
    for (let next = Atomics.load(counters, NEXT); next !== Atomics.load(counters, END);) {
      const found = Atomics.compareExchange(counters, NEXT, next, next + 1);
      if (found === next) return (next - counters[FIRST]) | 0;
      next = found;
    }
    return -1;
  }

  reportDone(count: number): void {
    const counters = this.#counters;
    if (((Atomics.add(counters, DONE, count) + count) | 0) === counters[END]) Atomics.notify(counters, DONE);
  }

  /** Counts the tasks that nobody has taken as done. */
  cancel(): void {
    const end = this.#counters[END];
    this.reportDone((end - Atomics.exchange(this.#counters, NEXT, end)) | 0);
  }

  /** For when the threads that took tasks are gone. */
  abandon(): void {
    this.#counters[NEXT] = this.#counters[DONE] = this.#counters[END];
  }

  waitForTasks(): void {
    this.#waitWhile(END, Atomics.load(this.#counters, NEXT), Infinity);
  }

  /** Returns whether every task is done, having waited a little for that. */
  waitUntilDone(milliseconds: number): boolean {
    const done = Atomics.load(this.#counters, DONE);
    if (done !== this.#counters[END]) this.#waitWhile(DONE, done, milliseconds);
    return Atomics.load(this.#counters, DONE) === this.#counters[END];
  }

  #waitWhile(counter: number, value: number, milliseconds: number): void {
    const sleepAt = now() + SPIN_MILLISECONDS;
    while (Atomics.load(this.#counters, counter) === value) {
      if (now() > sleepAt) return void Atomics.wait(this.#counters, counter, value, milliseconds);
      Atomics.pause();
    }
  }
}
