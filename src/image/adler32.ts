// The checksum that ends a zlib stream (RFC 1950), which node:zlib does not offer: the sum of the bytes, and the sum
// of that sum after each byte. So in the second, each byte weighs as much as its distance from the end.
import { forRange, Variable } from '../simd/control.ts';
import { I16x8, I32x4, U8x16 } from '../simd/integer-lanes.ts';
import { load } from '../simd/memory.ts';
import type { I32 } from '../simd/scalar.ts';
import { lazyKernel } from './workspace.ts';

export const EMPTY_CHECKSUM = 1;
const MODULUS = 65_521;
/** Eight vectors, whose sums still fit 16-bit lanes. */
const BLOCK_BYTES = 128;
/** The sums of this many bytes still fit 32 bits. */
const SPAN_BYTES = 43 * BLOCK_BYTES;

const total = (lanes: I32x4): I32 => lanes.lanes().reduce((sum, lane) => sum.add(lane));

/** The plain and the weighted sum of a block, each spread over four lanes. */
function sumBlock(address: I32): [plain: I32x4, weighted: I32x4] {
  let [pairs, pairsByVector, oddBytes] = [I16x8.of(0), I16x8.of(0), I16x8.of(0)];
  for (let offset = 0; offset < BLOCK_BYTES; offset += 16) {
    const bytes = load.lanes(U8x16, address, offset);
    pairsByVector = pairsByVector.add(pairs);
    pairs = pairs.add(bytes.addPairs());
    oddBytes = oddBytes.add(bytes.as(I16x8).shrUnsigned(8));
  }
  const withinVector = pairs.dot(I16x8.from([16, 14, 12, 10, 8, 6, 4, 2])).sub(oddBytes.addPairs());
  return [pairs.addPairs(), pairsByVector.addPairs().shl(4).add(withinVector)];
}

const extendBySpan = lazyKernel((checksum, start, length) => {
  const blocksEnd = start.add(length.and(-BLOCK_BYTES));
  const plainLanes = new Variable(I32x4.of(0).withLane(0, checksum.and(0xffff)));
  const weightedLanes = new Variable(I32x4.of(0).withLane(0, checksum.shrUnsigned(16)));
  forRange(start, blocksEnd, BLOCK_BYTES, (address) => {
    const [plain, weighted] = sumBlock(address);
    weightedLanes.update((sum) => sum.add(plainLanes.get().mul(BLOCK_BYTES)).add(weighted));
    plainLanes.update((sum) => sum.add(plain));
  });
  const [plain, weighted] = [plainLanes, weightedLanes].map((lanes) => new Variable(total(lanes.get())));
  forRange(blocksEnd, start.add(length), 1, (address) => {
    plain.update((sum) => sum.add(load.u8(address)));
    weighted.update((sum) => sum.add(plain.get()));
  });
  return weighted.get().remainder(MODULUS).shl(16).or(plain.get().remainder(MODULUS));
});

/** Extends a checksum by bytes of the workspace. */
export function adler32(checksum: number, address: number, length: number): number {
  for (let done = 0; done < length; done += SPAN_BYTES) {
    checksum = extendBySpan(checksum, address + done, Math.min(SPAN_BYTES, length - done));
  }
  return checksum >>> 0;
}
