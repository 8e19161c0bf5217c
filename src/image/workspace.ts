// The memory that the PNG kernels work in. It is used only between one await and the next, so one serves everybody.
import { LIMITS } from '../limits.ts';
import { recordLayout } from '../simd/memory.ts';
import { compileKernels, instantiate, PAGE_BYTES, type Kernel, type KernelSource } from '../simd/module.ts';

/** Kernels run up to a vector past the end of what they are given. */
const SLACK = 16;
/** Four 16-bit samples a pixel. */
const LONGEST_ROW = LIMITS.pictureSide * 8;

/** The most that `Address.output` holds. */
export const OUTPUT_BYTES = 1 << 20;

/** The two rows take turns as the current one and the one above. The zeros before each are left of its first pixel. */
export const Address = recordLayout({
  input: LONGEST_ROW + SLACK,
  zerosBeforeEven: SLACK,
  evenRow: LONGEST_ROW + SLACK,
  zerosBeforeOdd: SLACK,
  oddRow: LONGEST_ROW + SLACK,
  output: OUTPUT_BYTES + 2 * SLACK,
  // The rest is pixel-deflate's, and takes no memory until that runs.
  lastSeen: 1 << 16,
  symbolCounts: 1 << 11,
  symbolCodes: 1 << 11,
  lengthTokens: 1 << 11,
  distanceTokens: 1 << 18,
  headerTokens: 1 << 11,
  tokens: 4 * OUTPUT_BYTES + SLACK,
});

const memory = new WebAssembly.Memory({ initial: Math.ceil(Address.bytes / PAGE_BYTES) });
export const workspace = new Uint8Array(memory.buffer);

export const wordsAt = (address: number, count: number): Int32Array => new Int32Array(memory.buffer, address, count);

export const rowAddress = (y: number): number => (y & 1 ? Address.oddRow : Address.evenRow);

/** Puts zeros above row 0. */
export function clearRowAbove(rowBytes: number): void {
  workspace.fill(0, rowAddress(-1), rowAddress(-1) + rowBytes);
}

/** Builds a kernel when it is first called, since a picture needs only a few of them. */
export function lazyKernel(source: KernelSource): Kernel {
  let kernel: Kernel | undefined;
  return (...parameters) => (kernel ??= instantiate(compileKernels({ png: source }), memory).png)(...parameters);
}
