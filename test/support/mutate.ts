// Seeded damage to valid files, for fuzzing the parsers. `FUZZ_RUNS=100000 npx vitest run fuzz` is the long run.
import { InputError } from '../../src/errors.ts';
import { createRandom } from '../../src/math/random.ts';

const NUMBERS = '0 -1 1 0.5 -0 255 65536 2147483648 4294967296 9007199254740993 1e9 1e39 1e308 1e999 1e-320 NaN'.split(
  ' ',
);
const WORDS = ['', '__proto__', 'constructor', 'toString', '..', '/', '%', '\0', 'é', 'http://localhost/a.png'];
const JSON_VALUES = [null, true, false, 0, '', 'x', [], [[]], [0], [0, 0], [0, 0, 0], {}, { x: 1 }];

function chooser(seed) {
  const random = createRandom(seed);
  const below = (count) => Math.floor(random() * count);
  return { below, pick: (choices) => choices[below(choices.length)] };
}

/** One to three edits to any text: extreme numbers, swapped words, and lost, repeated or cut-off parts. */
export function mutateText(text, seed) {
  const { below, pick } = chooser(seed);
  const replaceOne = (pattern, replacement) => {
    const matches = [...text.matchAll(pattern)];
    if (matches.length === 0) return text;
    const { index, 0: old } = pick(matches);
    return text.slice(0, index) + replacement(old, pick(matches)[0]) + text.slice(index + old.length);
  };
  const extremeNumber = () => replaceOne(/-?\d+(\.\d+)?/g, () => pick(NUMBERS));
  const edits = [
    extremeNumber,
    extremeNumber,
    extremeNumber,
    () => replaceOne(/[a-z][\w.-]*/gi, (_, other) => other),
    () => replaceOne(/[a-z][\w.-]*/gi, () => pick(WORDS)),
    () => replaceOne(/^.*\n/gm, (line, other) => pick(['', line + line, other])),
    () => replaceOne(/[^]/g, (_, other) => pick(['', other, String.fromCharCode(below(256))])),
    () => text.slice(0, below(text.length)),
  ];
  for (let left = 1 + below(3); left > 0; left--) text = pick(edits)();
  return text;
}

/** A copy of a JSON value with one to three of its parts dropped or replaced. It gets past the syntax check. */
export function mutateJson(value, seed) {
  const { below, pick } = chooser(seed);
  const copy = structuredClone(value);
  const slotsOf = (holder) =>
    holder && typeof holder === 'object'
      ? Object.keys(holder).flatMap((key) => [{ holder, key }, ...slotsOf(holder[key])])
      : [];
  for (let left = 1 + below(3); left > 0; left--) {
    const slots = slotsOf(copy);
    if (slots.length === 0) break;
    const { holder, key } = pick(slots);
    const sameType = pick(slots.filter((slot) => typeof slot.holder[slot.key] === typeof holder[key]));
    const extreme = typeof holder[key] === 'number' ? Number(pick(NUMBERS)) : pick(WORDS);
    if (below(5) > 0)
      holder[key] = structuredClone(pick([extreme, extreme, pick(JSON_VALUES), sameType.holder[sameType.key]]));
    else if (Array.isArray(holder)) holder.splice(Number(key), 1);
    else delete holder[key];
  }
  return copy;
}

/** A copy of some bytes with a few of them changed, or cut short. */
export function mutateBytes(bytes, seed) {
  const { below, pick } = chooser(seed);
  const copy = Uint8Array.from(bytes);
  for (let left = 1 + below(4); left > 0; left--) copy[below(copy.length)] = pick([0, 127, 128, 255, below(256)]);
  return below(8) === 0 ? copy.slice(0, below(copy.length)) : copy;
}

/** Calls `attempt` with each seed. It may succeed, or throw an InputError that names a file; all else fails. */
export async function fuzz(attempt, quickRuns = 300) {
  const outcomes = { accepted: 0, refused: 0 };
  for (let seed = 0; seed < Number(process.env.FUZZ_RUNS ?? quickRuns); seed++) {
    try {
      await attempt(seed);
      outcomes.accepted++;
    } catch (cause) {
      if (!(cause instanceof InputError && cause.fault.file)) throw new Error(`seed ${seed}: ${cause}`, { cause });
      outcomes.refused++;
    }
  }
  return outcomes;
}
