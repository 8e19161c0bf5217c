import { compileKernels, instantiate, type Kernel, type KernelSource } from '../simd/module.ts';

/** Compiled kernels, with the number by which records name them. */
export interface KernelModule {
  readonly id: number;
  readonly module: WebAssembly.Module;
}

export type KernelSources = Readonly<Record<string, KernelSource>>;

let lastId = 0;
const byKey = new Map<string, KernelModule>();

export const compile = (sources: KernelSources, tuned = false): KernelModule => ({
  id: ++lastId,
  module: compileKernels(sources, { shared: true, tuned }),
});

/** Compiles kernels of which there are only a few variants, once in the process. */
export const compileOnce = (key: string, sources: () => KernelSources, tuned = false): KernelModule =>
  byKey.getOrInsertComputed(`${key} ${tuned}`, () => compile(sources(), tuned));

/** One thread's instances of the kernels, on one memory. */
export class KernelInstances {
  readonly #memory: WebAssembly.Memory;
  readonly #hostFunctions: Readonly<Record<string, Kernel>>;
  readonly #byId = new Map<number, Record<string, Kernel>>();

  constructor(memory: WebAssembly.Memory, hostFunctions: Readonly<Record<string, Kernel>>) {
    this.#memory = memory;
    this.#hostFunctions = hostFunctions;
  }

  get(id: number): Record<string, Kernel> {
    return this.#byId.get(id)!;
  }

  add({ id, module }: KernelModule): Record<string, Kernel> {
    return this.#byId.getOrInsertComputed(id, () => instantiate(module, this.#memory, this.#hostFunctions));
  }

  clear(): void {
    this.#byId.clear();
  }
}
