import { list, name, Op, section, sized, unsigned } from './binary.ts';
import { coldBranchesOf, encodeFunction } from './function-encoder.ts';
import { building, Graph, WasmType, type HostFunction } from './graph.ts';
import { I32 } from './scalar.ts';

export const PAGE_BYTES = 65_536;
export const MAX_PAGES = 65_536;
/** Knowing that a shared memory is no smaller saves V8 a check at each store. */
export const LEAST_SHARED_PAGES = 1024;

/** A function to build. It takes integers, usually addresses, and may return one. */
export type KernelSource = (...parameters: I32[]) => I32 | void;

/** The same function once compiled. An address that it returns needs `>>> 0`. */
export type Kernel = (...parameters: number[]) => number;

const HEADER = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const Section = { custom: 0, type: 1, import: 2, function: 3, export: 7, code: 10 } as const;

const signature = (parameters: number): number[] => [
  0x60,
  ...sized(Array(parameters).fill(WasmType.i32)),
  1,
  WasmType.i32,
];

function buildFunction(source: KernelSource, hostFunctions: HostFunction[], reorders: boolean): number[] {
  const graph = new Graph(hostFunctions);
  building(graph, () => {
    const parameter = (): I32 => new I32(graph.pure(WasmType.i32, [Op.localGet, graph.addLocal(WasmType.i32)], []));
    const result = source(...Array.from({ length: source.length }, parameter)) ?? I32.of(0);
    graph.ordered(WasmType.none, [Op.return], [result.node]);
  });
  return encodeFunction(graph, source.length, reorders);
}

/** Runs each source once, and encodes the code that it describes. A `tuned` module is slower to build and faster to run. */
export function encodeKernels(
  sources: Readonly<Record<string, KernelSource>>,
  { shared = false, tuned = false } = {},
): Uint8Array<ArrayBuffer> {
  const kernels = Object.entries(sources);
  const hosts: HostFunction[] = [];
  const bodies = kernels.map(([, source]) => buildFunction(source, hosts, tuned));
  const memoryLimits = shared ? [3, ...unsigned(LEAST_SHARED_PAGES), ...unsigned(MAX_PAGES)] : [0, 0];
  const index = (kernel: number): number[] => unsigned(hosts.length + kernel);
  // Profilers show these names.
  const names = name('name').concat(1, sized(list(kernels.map(([key], i) => [...index(i), ...name(key)]))));
  // With these, V8 keeps registers for the usual path.
  const hints = bodies.map((body, i) =>
    index(i).concat(list(coldBranchesOf(body).map((offset) => [...unsigned(offset), 1, 0]))),
  );
  const bytes = HEADER.concat(
    section(
      Section.type,
      [...hosts.map((host) => host.parameters), ...kernels.map(([, source]) => source.length)].map(signature),
    ),
    section(Section.import, [
      [...name('host'), ...name('memory'), 2, ...memoryLimits],
      ...hosts.map((host, i) => [...name('host'), ...name(host.name), 0, i]),
    ]),
    section(
      Section.function,
      kernels.map((_, i) => index(i)),
    ),
    section(
      Section.export,
      kernels.map(([key], i) => [...name(key), 0, ...index(i)]),
    ),
    Section.custom,
    sized(name('metadata.code.branch_hint').concat(list(hints))),
    section(Section.code, bodies.map(sized)),
    Section.custom,
    sized(names),
  );
  return Uint8Array.from(bytes);
}

export const compileKernels = (...parameters: Parameters<typeof encodeKernels>): WebAssembly.Module =>
  new WebAssembly.Module(encodeKernels(...parameters));

export function instantiate<Name extends string>(
  module: WebAssembly.Module,
  memory: WebAssembly.Memory,
  hostFunctions: Readonly<Record<string, Kernel>> = {},
): Record<Name, Kernel> {
  return new WebAssembly.Instance(module, { host: { memory, ...hostFunctions } }).exports as Record<Name, Kernel>;
}
