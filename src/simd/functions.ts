// The usual shading functions. Each works on floats, and on vectors a component at a time.
import { F32x4 } from './float-lanes.ts';
import { I32x4 } from './integer-lanes.ts';
import { Mask } from './lanes.ts';
import { coerce } from './value.ts';
import { componentOf, float, VectorLanes, type FloatLike, type Vec3x4 } from './vectors.ts';

/** A float or a vector, for each of four lanes. */
export type Shaded = F32x4 | VectorLanes;

/** The widest of some arguments: the vector among them, or else a float. */
type Widest<Parts extends readonly unknown[]> = [Extract<Parts[number], VectorLanes>] extends [never]
  ? F32x4
  : Extract<Parts[number], VectorLanes>;

type Argument = Shaded | number;

/** Spelled out in a declaration file, the mapped type would no longer be a tuple. */
type Componentwise<Floats extends F32x4[]> = <Parts extends { [K in keyof Floats]: Argument }>(
  ...parts: Parts
) => Widest<Parts>;

/** @internal Makes a function of floats take vectors too. */
export function componentwise<Floats extends F32x4[]>(compute: (...floats: Floats) => F32x4): Componentwise<Floats> {
  return (...parts) => {
    const vector = parts.find((part) => part instanceof VectorLanes);
    const result = vector
      ? vector.map((_, i) => compute(...(parts.map((part) => componentOf(part, i, vector)) as Floats)))
      : compute(...((parts as FloatLike[]).map(float) as Floats));
    return result as Widest<typeof parts>;
  };
}

/** c₀ + c₁x + c₂x² + … */
const polynomial = (x: F32x4, coefficients: readonly number[]): F32x4 =>
  coefficients.reduceRight((sum, coefficient) => sum.mul(x).add(coefficient), F32x4.of(0));

/** sin(2π · turns). */
function sineOfTurns(turns: F32x4): F32x4 {
  const phase = turns.sub(turns.round());
  const folded = phase.min(float(0.5).sub(phase)).max(float(-0.5).sub(phase)); // Into the quarter turn about 0.
  const x = folded.mul(2 * Math.PI);
  return x.mul(polynomial(x.mul(x), [1, -1 / 6, 1 / 120, -1 / 5040, 1 / 362_880, -1 / 39_916_800]));
}

/** @internal 2ⁿ, for n from −126 to 127. */
export const powerOfTwo = (n: I32x4): F32x4 => n.add(127).shl(23).as(F32x4);

function exponential2(x: F32x4): F32x4 {
  const bounded = x.clamp(-126, 127);
  const whole = bounded.round();
  const series = polynomial(bounded.sub(whole).mul(Math.LN2), [1, 1, 1 / 2, 1 / 6, 1 / 24, 1 / 120, 1 / 720]);
  return series.mul(powerOfTwo(whole.toInteger()));
}

function logarithm2(x: F32x4): F32x4 {
  const positive = x.clamp(2e-38, 8e37); // This also keeps a NaN's bits, which differ between CPUs, from being read.
  const twos = positive.mul(Math.SQRT2).as(I32x4).shr(23).sub(127);
  const mantissa = positive.mul(powerOfTwo(twos.neg()));
  const s = mantissa.sub(1).div(mantissa.add(1));
  return F32x4.from(twos).add(
    s.mul(
      polynomial(
        s.mul(s),
        [2, 2 / 3, 2 / 5, 2 / 7].map((c) => c / Math.LN2),
      ),
    ),
  );
}

function arctangent2(y: F32x4, x: F32x4): F32x4 {
  const [across, along] = [y.abs(), x.abs()];
  const tangent = across.min(along).div(across.max(along).max(1e-37));
  const half = tangent.div(tangent.mul(tangent).add(1).sqrt().add(1));
  const octant = half.mul(polynomial(half.mul(half), [2, -2 / 3, 2 / 5, -2 / 7, 2 / 9, -2 / 11, 2 / 13]));
  const quadrant = across.gt(along).pick(float(Math.PI / 2).sub(octant), octant);
  const upper = x.lt(0).pick(float(Math.PI).sub(quadrant), quadrant);
  return y.lt(0).pick(upper.neg(), upper);
}

export const fract = componentwise((x: F32x4) => x.sub(x.floor()));
/** The remainder with the sign of the divisor. */
export const mod = componentwise((x: F32x4, divisor: F32x4) => x.sub(x.div(divisor).floor().mul(divisor)));
export const mix = componentwise((from: F32x4, to: F32x4, share: F32x4) => from.add(to.sub(from).mul(share)));
/** 0 under the edge, and 1 from it on. */
export const step = componentwise((edge: F32x4, x: F32x4) => x.ge(edge).pick(float(1), 0));
export const smoothstep = componentwise((from: F32x4, to: F32x4, x: F32x4) => {
  const t = x.sub(from).div(to.sub(from)).clamp(0, 1);
  return t.mul(t).mul(float(3).sub(t.mul(2)));
});
export const sign = componentwise((x: F32x4) => x.gt(0).pick(float(1), x.lt(0).pick(float(-1), 0)));
/** Of radians. */
export const sin = componentwise((x: F32x4) => sineOfTurns(x.mul(0.5 / Math.PI)));
export const cos = componentwise((x: F32x4) => sineOfTurns(x.mul(0.5 / Math.PI).add(0.25)));
export const atan2 = componentwise(arctangent2);
export const exp2 = componentwise(exponential2);
export const exp = componentwise((x: F32x4) => exponential2(x.mul(Math.LOG2E)));
export const log2 = componentwise(logarithm2);
export const log = componentwise((x: F32x4) => logarithm2(x).mul(Math.LN2));
/** A base of 0 or less gives 0. */
export const pow = componentwise((base: F32x4, exponent: F32x4) =>
  base.gt(0).pick(exponential2(logarithm2(base).mul(exponent)), 0),
);

/** `yes` where the mask is true, and `no` elsewhere. It stands in for `if`, which cannot differ between pixels. */
export function select<Yes extends Argument, No extends Argument>(mask: Mask, yes: Yes, no: No): Widest<[Yes, No]> {
  return componentwise((a: F32x4, b: F32x4) => coerce(Mask, mask).pick(a, b))(yes, no);
}

/** `incoming`, mirrored in the surface with a unit `normal`. */
export const reflect = (incoming: Vec3x4, normal: Vec3x4): Vec3x4 =>
  incoming.sub(normal.mul(incoming.dot(normal).mul(2)));
