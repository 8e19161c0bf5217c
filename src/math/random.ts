/** A generator of numbers in [0, 1) that gives the same sequence for a seed on every machine. */
export function createRandom(seed: number): () => number {
  let state = seed | 0;
  return () => {
    // A Weyl sequence, scrambled by two rounds of multiply and xorshift.
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) / 0x1_0000_0000;
  };
}
