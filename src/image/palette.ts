export interface Paletted {
  /** At most 256. */
  readonly colors: Uint32Array;
  readonly indices: Uint8Array;
}

const SLOT_BITS = 11;
const GOLDEN_RATIO = 0x9e3779b1;
const SAMPLES = 1 << 15;

/** Looks all over a large picture, where a walk from the top may cross much plain ground before its 257th colour. */
function sampleOverflows(values: Int32Array): boolean {
  const seen = new Set<number>();
  const step = Math.floor(values.length / SAMPLES) | 1;
  for (let at = 0; at < values.length && seen.size <= 256; at += step) seen.add(values[at]);
  return seen.size > 256;
}

/** The pixels as indices into their colours, unless they have too many. */
export function toPalette(pixels: Uint32Array): Paletted | undefined {
  const values = new Int32Array(pixels.buffer, pixels.byteOffset, pixels.length); // Signed, so that none is a double.
  if (values.length > 32 * SAMPLES && sampleOverflows(values)) return undefined;
  const colors = new Int32Array(256);
  const indexBySlot = new Int16Array(1 << SLOT_BITS).fill(-1);
  const indices = new Uint8Array(values.length);
  let count = 0;
  for (let at = 0; at < values.length;) {
    const color = values[at];
    let slot = Math.imul(color, GOLDEN_RATIO) >>> (32 - SLOT_BITS);
    while (indexBySlot[slot] >= 0 && colors[indexBySlot[slot]] !== color) slot = (slot + 1) % indexBySlot.length;
    if (indexBySlot[slot] < 0) {
      if (count === colors.length) return undefined;
      colors[count] = color;
      indexBySlot[slot] = count++;
    }
    const index = indexBySlot[slot];
    do indices[at++] = index;
    while (at < values.length && values[at] === color);
  }
  return { colors: new Uint32Array(colors.buffer, 0, count), indices };
}
