import { encodeKernels, instantiate, type Kernel, type KernelSource } from '../simd/module.ts';
import { PREBUILT } from './prebuilt.ts';

/** Compiled kernels, with the number by which records name them. */
export interface KernelModule {
  readonly id: number;
  readonly module: WebAssembly.Module;
}

export type KernelSources = Readonly<Record<string, KernelSource>>;

let lastId = 0;
const byKey = new Map<string, KernelModule>();

/** What `compileOnce` has had to build, by key. */
export const encodedOnce = new Map<string, Uint8Array<ArrayBuffer>>();

const moduleOf = (bytes: Uint8Array<ArrayBuffer>): KernelModule => ({
  id: ++lastId,
  module: new WebAssembly.Module(bytes),
});

export const compile = (sources: KernelSources, tuned = false): KernelModule =>
  moduleOf(encodeKernels(sources, { shared: true, tuned }));

/** Compiles kernels of which there are only a few variants, once in the process. A key means the same in any process. */
export const compileOnce = (key: string, sources: () => KernelSources, tuned = false): KernelModule =>
  byKey.getOrInsertComputed(key, () =>
    moduleOf(
      PREBUILT[key]
        ? Uint8Array.fromBase64(PREBUILT[key])
        : encodedOnce.getOrInsert(key, encodeKernels(sources(), { shared: true, tuned })),
    ),
  );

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
