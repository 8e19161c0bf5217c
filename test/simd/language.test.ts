import { expect, test } from 'vitest';
import { callHost, forRange, Variable, when } from '../../src/simd/control.ts';
import { differentiator } from '../../src/simd/derivative.ts';
import { F32x4 } from '../../src/simd/float-lanes.ts';
import * as fn from '../../src/simd/functions.ts';
import { load, store } from '../../src/simd/memory.ts';
import { compileKernels, instantiate } from '../../src/simd/module.ts';
import { I32 } from '../../src/simd/scalar.ts';
import { vec2, vec3 } from '../../src/simd/vectors.ts';

/** Runs a function of one float over 1,000 numbers spread from `from` to `to`. */
function evaluate(compute, from, to) {
  const memory = new WebAssembly.Memory({ initial: 1 });
  const values = new Float32Array(memory.buffer, 0, 1000);
  values.set(values.map((_, i) => from + ((to - from) * i) / 999));
  const inputs = [...values];
  const run = (end) => forRange(0, end, 16, (at) => store.lanes(at, compute(load.lanes(F32x4, at))));
  instantiate(compileKernels({ run }), memory).run(values.byteLength);
  return inputs.map((input, i) => [input, values[i]]);
}

const worstError = (pairs, exact) =>
  Math.max(...pairs.map(([x, y]) => Math.abs(y - exact(x)) / Math.max(1, Math.abs(exact(x)))));

test.each([
  ['sin', fn.sin, Math.sin, -10, 10],
  ['cos', fn.cos, Math.cos, -10, 10],
  ['exp', fn.exp, Math.exp, -10, 10],
  ['log2', fn.log2, Math.log2, 1e-3, 100],
  ['pow', (x) => fn.pow(x, 2.4), (x) => x ** 2.4, 0, 2],
  ['atan2', (x) => fn.atan2(fn.sin(x), fn.cos(x)), (x) => x, -3, 3],
  ['mod', (x) => fn.mod(x, 4), (x) => ((x % 4) + 4) % 4, -7.1, 7.3],
  ['smoothstep', (x) => fn.smoothstep(0, 1, x), (x) => 3 * x * x - 2 * x * x * x, 0, 1],
])('%s is within float32 rounding of the true function', (_, compute, exact, from, to) => {
  expect(worstError(evaluate(compute, from, to), exact)).toBeLessThan(3e-6);
});

test.each([
  ['a quotient', (x) => x.mul(x).div(x.add(3)), (x) => (x * x + 6 * x) / (x + 3) ** 2],
  ['a length', (x) => vec2(x, 2).length(), (x) => x / Math.hypot(x, 2)],
  ['sin', (x) => fn.sin(x.mul(3)), (x) => 3 * Math.cos(3 * x)],
  ['pow', (x) => fn.pow(x, 1.5), (x) => 1.5 * Math.sqrt(x)],
  ['fract', (x) => fn.fract(x.mul(5)), () => 5],
])('the derivative of %s follows the chain rule', (_, compute, slope) => {
  expect(
    worstError(
      evaluate((x) => differentiator(x)(compute(x)), 0.1, 4),
      slope,
    ),
  ).toBeLessThan(1e-4);
});

test('loops, branches, variables and host calls run as written', () => {
  const sumOfOdds = (end, factor) => {
    const sum = new Variable(I32.of(0));
    forRange(0, end, 1, (i, skipIf) => {
      skipIf(i.eq(3));
      when(i.and(1), () => sum.update((total) => total.add(i.mul(factor.add(1)))));
    });
    return callHost('negate', sum.get());
  };
  const kernels = instantiate(compileKernels({ sumOfOdds }), new WebAssembly.Memory({ initial: 0 }), {
    negate: (n) => -n,
  });
  expect(kernels.sumOfOdds(8, 9)).toBe(-(1 + 5 + 7) * 10);
});

test.each([
  [(x) => x * 2, /Use methods/],
  [(x) => x.mul(vec3(x)), /Expected a F32x4 or a number, but got a Vec3x4/],
  [(x) => vec2(x).add(vec3(x)), /Cannot combine a Vec2x4 with a Vec3x4/],
  [(x) => vec3(x, x), /vec3 needs 3 components, but got 2/],
])('a type mistake gets a clear message (%#)', (compute, message) => {
  expect(() => evaluate(compute, 0, 1)).toThrow(message);
});
