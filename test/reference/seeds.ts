import { createRandom } from '../../src/math/random.ts';

/** Random values of the kinds that scenes are made of. */
export function createDice(seed) {
  const random = createRandom(seed);
  const between = (least, most) => least + random() * (most - least);
  const whole = (least, most) => Math.floor(between(least, most + 1));
  const list = (count, make) => Array.from({ length: count }, (_, i) => make(i));
  return {
    seed,
    between,
    whole,
    list,
    chance: (share = 0.5) => random() < share,
    pick: (choices) => choices[whole(0, choices.length - 1)],
    /** Each component is within ± its reach, and a multiple of `step` if that is given. */
    point: (reaches, step?) =>
      reaches.map((reach) => (step ? Math.round(between(-reach, reach) / step) * step : between(-reach, reach))),
    /** From `least` to `most`, with each order of magnitude as likely. */
    magnitude: (least, most) => least * (most / least) ** random(),
    color: (alpha = 1) => [random(), random(), random(), alpha],
    turn: () => ({ yaw: between(-180, 180), pitch: between(-90, 90), roll: between(-180, 180) }),
  };
}

/** Checks a property for seeds from 0. FUZZ_RUNS replaces their count, and FUZZ_SEED runs just one. */
export async function forSeeds(quickRuns, check) {
  const { FUZZ_RUNS = quickRuns, FUZZ_SEED } = process.env;
  for (const seed of FUZZ_SEED ? [Number(FUZZ_SEED)] : Array(Number(FUZZ_RUNS)).keys()) {
    try {
      await check(createDice(seed));
    } catch (error) {
      error.message = `seed ${seed}: ${error.message}`;
      throw error;
    }
  }
}
