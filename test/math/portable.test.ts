import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import * as exported from '../../src/math/portable.ts';
import { createRandom } from '../../src/math/random.ts';

const portable = { ...exported };
const SAMPLES = 20_000;
const RADIANS = Math.PI / 180;

// The arguments are made with exact operations only, so that they too are the same on every machine.
const between = (least, most) => (random) => least + random() * (most - least);
const anySize = (decades) => (random) => Number(`${1 + 9 * random()}e${Math.round((2 * random() - 1) * decades)}`);
const eitherSign = (draw) => (random) => draw(random) * (random() < 0.5 ? -1 : 1);
const whole = (least, most) => (random) => Math.round(between(least, most)(random));

/** `ulps` is the error allowed, in units of 2⁻⁵² of the result or, if that is larger, of `floor`. */
const CASES = [
  { name: 'sin', reference: Math.sin, ulps: 2, draws: [between(-10, 10)] },
  { name: 'sin', reference: Math.sin, ulps: 2, draws: [eitherSign(anySize(5))] },
  { name: 'cos', reference: Math.cos, ulps: 2, draws: [eitherSign(anySize(5))] },
  { name: 'tan', reference: Math.tan, ulps: 4, draws: [between(-100, 100)] },
  { name: 'sinDegrees', reference: (x) => Math.sin(x * RADIANS), ulps: 6, floor: 1, draws: [between(-360, 360)] },
  { name: 'cosDegrees', reference: (x) => Math.cos(x * RADIANS), ulps: 6, floor: 1, draws: [between(-360, 360)] },
  { name: 'tanDegrees', reference: (x) => Math.tan(x * RADIANS), ulps: 12, draws: [between(-80, 80)] },
  { name: 'atan', reference: Math.atan, ulps: 4, draws: [eitherSign(anySize(12))] },
  { name: 'atan2', reference: Math.atan2, ulps: 4, draws: [between(-9, 9), between(-9, 9)] },
  { name: 'asin', reference: Math.asin, ulps: 4, draws: [between(-1, 1)] },
  { name: 'acos', reference: Math.acos, ulps: 4, draws: [between(-1, 1)] },
  { name: 'exp', reference: Math.exp, ulps: 2, draws: [between(-700, 700)] },
  { name: 'log', reference: Math.log, ulps: 3, draws: [anySize(307)] },
  { name: 'log', reference: Math.log, ulps: 3, draws: [between(0.5, 2)] },
  { name: 'pow', reference: Math.pow, ulps: 32, draws: [between(0.01, 10), between(-4, 4)] },
  { name: 'pow', reference: Math.pow, ulps: 16, draws: [between(-9, 9), whole(-20, 20)] },
];

function argumentsOf({ draws }) {
  const random = createRandom(1);
  return Array.from({ length: SAMPLES }, () => draws.map((draw) => draw(random)));
}

describe('the portable maths', () => {
  test.each(CASES)('$name is within $ulps units in the last place', (item) => {
    const { name, reference, ulps, floor = Number.MIN_VALUE } = item;
    const errorAt = (args) =>
      Math.abs(portable[name](...args) - reference(...args)) /
      Math.max(floor, Math.abs(reference(...args))) /
      Number.EPSILON;
    const wrong = argumentsOf(item).filter((args) => !(errorAt(args) <= ulps));
    expect(wrong.slice(0, 3).map((args) => `${name}(${args}) is ${errorAt(args)} out`)).toEqual([]);
  });

  test('has every function covered above', () => {
    expect(new Set([...CASES.map(({ name }) => name), 'toDegrees', 'toRadians'])).toEqual(
      new Set(Object.keys(portable)),
    );
  });

  test('is exact at multiples of 90°', () => {
    for (const turns of [-1e9, -5, 0, 1, 1e12]) {
      const angles = [0, 90, 180, 270].map((angle) => angle + 360 * turns);
      expect(angles.map(portable.sinDegrees)).toEqual([0, 1, 0, -1]);
      expect(angles.map(portable.cosDegrees)).toEqual([1, 0, -1, 0]);
    }
  });

  test.each(['sin', 'cos', 'tan', 'atan', 'asin', 'acos', 'exp', 'log'])('%s agrees with Math at the edges', (name) => {
    for (const x of [0, 1, -1, 2, -2, Infinity, -Infinity, NaN, Number.MIN_VALUE, 709.7, -745, 800, -800]) {
      const [got, wanted] = [portable[name](x), Math[name](x)];
      if (Number.isFinite(wanted))
        expect(Math.abs(got - wanted), `${name}(${x})`).toBeLessThanOrEqual(
          Math.abs(wanted) * 1e-15 + Number.MIN_VALUE,
        );
      else expect(got, `${name}(${x})`).toBe(wanted);
    }
  });

  test('pow agrees with Math at the edges', () => {
    for (const base of [0, 1, 4, -4, Infinity, NaN]) {
      for (const exponent of [0, 1, -1, 3, 0.5, -0.5, 1e300]) {
        expect(portable.pow(base, exponent), `pow(${base}, ${exponent})`).toBe(base ** exponent);
      }
    }
  });

  // A new hash means new pixels for users' scenes, which is a breaking change.
  test('gives the same bits as ever', () => {
    const hash = createHash('sha256');
    for (const item of CASES) hash.update(Float64Array.from(argumentsOf(item), (args) => portable[item.name](...args)));
    expect(hash.digest('hex')).toBe('a63af7602d8268f5954729e8826e69cc77798860b55774d7c002a5762b878696');
  });
});

test('a seeded generator is even, and differs by seed', () => {
  const counts = Array(16).fill(0);
  const random = createRandom(7);
  for (let i = 0; i < 160_000; i++) counts[Math.floor(random() * 16)]++;
  expect(counts).toHaveLength(16);
  for (const count of counts) expect(Math.abs(count - 10_000)).toBeLessThan(400);
  expect(new Set([0, 1, 2, -1].map((seed) => createRandom(seed)())).size).toBe(4);
});
