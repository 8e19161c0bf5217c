import { extname } from 'node:path';
import type { MessagePort, Worker } from 'node:worker_threads';
import { now } from '../clock.ts';
import type { Block, Heap } from '../pipeline/heap.ts';
import type { KernelInstances, KernelModule } from '../pipeline/kernel-library.ts';
import { MAX_BINS, Pass, Workspace } from '../pipeline/records.ts';
import { TaskQueue, type TaskPool } from '../pipeline/task-queue.ts';
import { TaskRunner } from '../pipeline/task-runner.ts';
import type { WorkerMessage, WorkerSetup } from './render-worker.ts';

/** The longest that the calling thread works without letting its event loop turn. */
const TURN_MILLISECONDS = 8;
/** Starting workers takes about this long, so it pays only when more work than that is left, or likely to come. */
const START_MILLISECONDS = 25;
/** Past this many, the threads drop their kernels, and so those of shaders that are gone. */
const KEPT_MODULES = 1024;

interface Helper {
  readonly worker: Worker;
  readonly port: MessagePort;
  readonly workspace: Block;
}

/** The calling thread and its workers. They never keep the process alive. */
export class ThreadPool implements TaskPool {
  readonly kernels: KernelInstances;
  readonly #heap: Heap;
  readonly #size: number;
  readonly #queue: TaskQueue;
  readonly #workspace: Block;
  readonly #runner: TaskRunner;
  readonly #shared = new Map<number, KernelModule>();
  #helpers: Helper[] = [];
  #failure: Error | undefined;
  #announcedBytes = 0;
  #worked = 0;
  #nextTurn = 0;

  constructor(heap: Heap, size: number) {
    this.#heap = heap;
    this.#size = size;
    this.#queue = new TaskQueue(heap.memory);
    this.#workspace = this.#clean(heap.allocate(Workspace.bytes));
    this.#runner = new TaskRunner(heap, this.#workspace.address);
    this.kernels = this.#runner.kernels;
  }

  /** How many threads have taken part since `beginFrame`. */
  get threadsUsed(): number {
    return 1 + this.#heap.words[Pass.helpers >> 2];
  }

  beginFrame(): void {
    if (this.#worked > START_MILLISECONDS / 2) this.startWorkers();
    this.#heap.words[Pass.frame >> 2]++;
    this.#heap.words[Pass.helpers >> 2] = 0;
    if (this.#shared.size <= KEPT_MODULES) return;
    this.#shared.clear();
    this.kernels.clear();
    this.#send('forget kernels');
  }

  share(module: KernelModule): number {
    if (!this.#shared.has(module.id)) {
      this.#shared.set(module.id, module);
      this.kernels.add(module);
      this.#send(module);
    }
    return module.id;
  }

  startWorkers(): void {
    while (this.#helpers.length < this.#size - 1) this.#helpers.push(this.#startWorker());
  }

  async stopWorkers(): Promise<void> {
    const helpers = this.#helpers;
    this.#helpers = [];
    await Promise.all(helpers.map(({ worker }) => worker.terminate()));
    for (const { workspace } of helpers) this.#heap.free(workspace);
  }

  async run(count: number, signal: AbortSignal | undefined): Promise<void> {
    signal?.throwIfAborted();
    if (count === 0) return;
    if (this.#failure) await this.#recover(); // A worker that died while idle has lost no work.
    if (this.#announcedBytes !== this.#heap.words.byteLength) this.#send('memory grew');
    this.#announcedBytes = this.#heap.words.byteLength;
    this.#queue.publish(count);
    const start = now();
    try {
      while (!this.#work(count, start) || !this.#queue.waitUntilDone(TURN_MILLISECONDS)) {
        await new Promise(setImmediate);
        this.#nextTurn = now() + TURN_MILLISECONDS;
        if (this.#failure) throw this.#failure;
        signal?.throwIfAborted();
      }
    } catch (error) {
      this.#queue.cancel();
      while (!this.#failure && !this.#queue.waitUntilDone(TURN_MILLISECONDS)) await new Promise(setImmediate);
      if (this.#failure) await this.#recover();
      this.#clean(this.#workspace);
      throw error;
    }
  }

  /** Takes tasks until the event loop is due a turn, and returns whether none is left. */
  #work(count: number, phaseStart: number): boolean {
    const start = now();
    let [time, taken, task] = [start, 0, 0];
    try {
      for (; time < this.#nextTurn && (task = this.#queue.take()) >= 0; time = now()) {
        taken++;
        this.#runner.run(task);
      }
    } finally {
      this.#queue.reportDone(taken);
    }
    this.#worked += time - start;
    // The first tasks also compile their kernels, so the pace shows only after a while.
    const spent = time - phaseStart;
    if (task > 0 && spent > TURN_MILLISECONDS / 2 && (spent * (count - task)) / task > 2 * START_MILLISECONDS)
      this.startWorkers();
    return task < 0;
  }

  async #recover(): Promise<void> {
    await this.stopWorkers();
    this.#queue.abandon();
    this.#failure = undefined;
  }

  #startWorker(): Helper {
    // Loading the module takes time that a small picture need not spend.
    const { MessageChannel, Worker } = process.getBuiltinModule('node:worker_threads');
    const { port1: port, port2 } = new MessageChannel();
    // A phase may be under way, so the kernels must be waiting before the worker can take a task.
    for (const module of this.#shared.values()) port.postMessage(module);
    this.#heap.words[Pass.messages >> 2]++;
    const workspace = this.#clean(this.#heap.allocate(Workspace.bytes));
    const workerData: WorkerSetup = { memory: this.#heap.memory, workspace: workspace.address, port: port2 };
    const script = new URL(`./render-worker${extname(import.meta.url)}`, import.meta.url);
    const worker = new Worker(script, { workerData, transferList: [port2], execArgv: [] });
    const fail = (cause: unknown): void => {
      if (this.#helpers.some((helper) => helper.worker === worker))
        this.#failure ??= new Error('A render thread stopped.', { cause });
    };
    worker.on('error', fail).on('exit', fail).unref();
    return { worker, port, workspace };
  }

  #send(message: WorkerMessage): void {
    for (const { port } of this.#helpers) port.postMessage(message);
    this.#heap.words[Pass.messages >> 2]++;
  }

  /** Binning expects its counts to start at zero. */
  #clean(workspace: Block): Block {
    const first = (workspace.address + Workspace.binCursors) >>> 2;
    this.#heap.words.fill(0, first, first + MAX_BINS);
    return workspace;
  }
}
