// Turns unfiltered rows into tokens. It looks for matches only where a pixel starts, and follows them a vector at a
// time, where zlib does both for each byte.
import { pin, repeat, Variable, when } from '../../simd/control.ts';
import { I32x4 } from '../../simd/integer-lanes.ts';
import { load, store } from '../../simd/memory.ts';
import type { Kernel } from '../../simd/module.ts';
import { I32 } from '../../simd/scalar.ts';
import { Address, lazyKernel } from '../workspace.ts';
import { LONGEST_MATCH, SHORTEST_MATCH, SYMBOL_MASK, WINDOW_BYTES } from './tokens.ts';

const SLOT_BITS = 12;
/** About a row of a small tile. A stretch of this many bytes is told apart from most others that start like it. */
const STRETCH_BYTES = 32;
/** Odd numbers with well-mixed bits. */
const [FRONT, BACK] = [
  [0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0x27d4eb2f],
  [0x165667b1, 0xcc9e2d51, 0x1b873593, 0xe6546b65],
];

/** Where each of three tables keeps the last place that began like `at`: for a stretch, two pixels, and one. */
function slotsOf(at: I32, pixelBytes: number): I32[] {
  const weighed = (offset: number, weights: number[]): I32x4 => load.lanes(I32x4, at, offset).mul(I32x4.from(weights));
  const lanes = weighed(0, FRONT).add(weighed(16, BACK));
  const halves = lanes.add(lanes.shuffle(lanes, [2, 3, 0, 1]));
  // The shift drops the byte after an RGB pixel.
  const [first, second] = [0, 1].map((i) => load.i32(at, i * pixelBytes).mul(FRONT[i] << (32 - 8 * pixelBytes)));
  return [halves.lane(0).add(halves.lane(1)), first.add(second), first].map((hash, table) =>
    hash
      .shrUnsigned(32 - SLOT_BITS)
      .shl(2)
      .add(Address.lastSeen + (table << (SLOT_BITS + 2))),
  );
}

/** Notes `at` in the tables, and gives the distance to what each held, or 0 if that is out of deflate's reach. */
const candidatesOf = (at: I32, pixelBytes: number): I32[] =>
  slotsOf(at, pixelBytes).map((slot) => {
    const distance = at.sub(load.i32(slot));
    store.i32(slot, at);
    return pin(distance.sub(1).below(WINDOW_BYTES).pick(distance, 0));
  });

/** A match of whole pixels before `end`, from the first table that has one. Its length may be 0. */
function findMatch(at: I32, end: I32, pixelBytes: number): { length: I32; distance: I32 } {
  const [stretch, pair, single] = candidatesOf(at, pixelBytes);
  const [chosen, reached] = [new Variable(stretch), new Variable(at)];
  const pixelDiffers = (here: I32, distance: I32): I32 =>
    load
      .i32(here)
      .xor(load.i32(here.sub(distance)))
      .shl(32 - 8 * pixelBytes);
  function follow(step: number, differs: (here: I32, distance: I32) => I32): void {
    const distance = chosen.get();
    when(distance, () =>
      repeat((loop) => {
        const here = reached.get();
        loop.exitIf(differs(here, distance).or(end.below(here.add(step))));
        reached.set(here.add(step));
        return I32.of(1);
      }),
    );
  }

  follow(STRETCH_BYTES - (STRETCH_BYTES % pixelBytes), stretchDiffers);
  when(reached.get().eq(at), () => {
    const pairFails = pixelDiffers(at, pair).or(pixelDiffers(at.add(pixelBytes), pair));
    chosen.set(pairFails.or(pair.isZero()).pick(single, pair));
  });
  follow(pixelBytes, pixelDiffers);
  return { length: pin(reached.get().sub(at)), distance: chosen.get() };
}

function stretchDiffers(at: I32, distance: I32): I32 {
  const [front, back] = [0, 16].map((offset) =>
    load.lanes(I32x4, at, offset).xor(load.lanes(I32x4, at.sub(distance), offset)),
  );
  return front.or(back).any();
}

/** The kernel takes a row's first byte, its end, and where its tokens go. It returns where they end. */
const rowMatcher = (pixelBytes: number): Kernel =>
  lazyKernel((start, end, firstToken) => {
    const [place, next] = [new Variable(start.add(1)), new Variable(firstToken)];
    function put(token: I32): void {
      const counter = pin(token.and(SYMBOL_MASK).shl(2));
      store.i32(counter, load.i32(counter, Address.symbolCounts).add(1), Address.symbolCounts);
      store.i32(next.get(), token);
      next.update((address) => address.add(4));
    }
    function putMatch(length: I32, distance: I32): void {
      const rest = new Variable(length);
      repeat(() => {
        const left = rest.get();
        const most = left.lt(LONGEST_MATCH + SHORTEST_MATCH).pick(left.sub(SHORTEST_MATCH), LONGEST_MATCH);
        const part = pin(left.le(LONGEST_MATCH).pick(left, most));
        put(load.i32(part.shl(2), Address.lengthTokens));
        put(load.i32(distance.shl(2), Address.distanceTokens));
        rest.set(left.sub(part));
        return rest.get();
      });
    }

    put(load.u8(start));
    repeat(() => {
      const at = place.get();
      const { length, distance } = findMatch(at, end, pixelBytes);
      when(
        length,
        () => putMatch(length, distance),
        () => {
          for (let i = 0; i < pixelBytes; i++) put(load.u8(at, i));
        },
      );
      place.set(at.add(length.max(pixelBytes)));
      return place.get().below(end);
    });
    return next.get();
  });

/** By the bytes in a pixel. */
export const MATCH_ROW: Record<number, Kernel> = { 3: rowMatcher(3), 4: rowMatcher(4) };
