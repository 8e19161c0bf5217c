// Math.sin and its kin give different bits on different CPUs. These use only + − × ÷ and sqrt, which IEEE 754
// fixes to the bit, so they give the same result everywhere. Each is a range reduction and a power series.

const RADIANS_PER_DEGREE = Math.PI / 180;
// π/2 and ln 2 in pieces with trailing zero bits, so that a whole multiple of a leading piece is exact.
const HALF_PI = [1.5707963267341256, 6.077100506303966e-11, 2.0222662487959506e-21] as const;
const LN2 = [0.6931471803691238, 1.9082149292705877e-10] as const;
const bits = new DataView(new ArrayBuffer(8));

/** The first `count` coefficients of a series, each made from the one before. */
function series(count: number, next: (previous: number, n: number) => number): number[] {
  const terms = [1];
  for (let n = 1; n < count; n++) terms.push(next(terms[n - 1], n));
  return terms;
}

const SINE = series(9, (term, n) => -term / (2 * n * (2 * n + 1)));
const COSINE = series(10, (term, n) => -term / (2 * n * (2 * n - 1)));
const EXPONENTIAL = series(15, (term, n) => term / n);
const ODD_RECIPROCALS = series(14, (_, n) => 1 / (2 * n + 1));

function polynomial(coefficients: readonly number[], x: number): number {
  let sum = 0;
  for (let i = coefficients.length - 1; i >= 0; i--) sum = sum * x + coefficients[i];
  return sum;
}

/** sin(quarterTurns · π/2 + x), for |x| ≤ π/4. */
function sineFrom(quarterTurns: number, x: number): number {
  const value = quarterTurns & 1 ? polynomial(COSINE, x * x) : x * polynomial(SINE, x * x);
  return quarterTurns & 2 ? 0 - value : value;
}

function sineOfRadians(radians: number, quarterTurnsAhead: number): number {
  const x = Math.abs(radians) < 1e9 ? radians : radians % (2 * Math.PI);
  const turns = Math.round(x / (Math.PI / 2));
  return sineFrom(turns + quarterTurnsAhead, x - turns * HALF_PI[0] - turns * HALF_PI[1] - turns * HALF_PI[2]);
}

function sineOfDegrees(degrees: number, quarterTurnsAhead: number): number {
  const x = Math.abs(degrees) < 1e9 ? degrees : degrees % 360;
  const turns = Math.round(x / 90);
  return sineFrom(turns + quarterTurnsAhead, (x - turns * 90) * RADIANS_PER_DEGREE);
}

export const toRadians = (degrees: number): number => degrees * RADIANS_PER_DEGREE;
export const toDegrees = (radians: number): number => radians / RADIANS_PER_DEGREE;

export const sin = (radians: number): number => sineOfRadians(radians, 0);
export const cos = (radians: number): number => sineOfRadians(radians, 1);
export const tan = (radians: number): number => sin(radians) / cos(radians);

/** Exact at multiples of 90°. */
export const sinDegrees = (degrees: number): number => sineOfDegrees(degrees, 0);
/** Exact at multiples of 90°. */
export const cosDegrees = (degrees: number): number => sineOfDegrees(degrees, 1);
export const tanDegrees = (degrees: number): number => sinDegrees(degrees) / cosDegrees(degrees);

export function atan(x: number): number {
  if (Math.abs(x) > 1) return Math.sign(x) * (Math.PI / 2) - atan(1 / x);
  const halveAngle = (t: number): number => t / (1 + Math.sqrt(1 + t * t));
  const quarter = halveAngle(halveAngle(x));
  return 4 * quarter * polynomial(ODD_RECIPROCALS, -quarter * quarter);
}

/** The angle of (x, y) in radians, in (−π, π]. The origin gives 0. */
export function atan2(y: number, x: number): number {
  if (x === 0) return Math.sign(y) * (Math.PI / 2);
  if (x > 0) return atan(y / x);
  return atan(y / x) + (y < 0 ? -Math.PI : Math.PI);
}

export const asin = (x: number): number => atan2(x, Math.sqrt((1 - x) * (1 + x)));
export const acos = (x: number): number => atan2(Math.sqrt((1 - x) * (1 + x)), x);

function powerOfTwo(exponent: number): number {
  bits.setUint32(0, (exponent + 1023) << 20);
  bits.setUint32(4, 0);
  return bits.getFloat64(0);
}

export function exp(x: number): number {
  if (x > 710) return Infinity;
  if (x < -746) return 0;
  const twos = Math.round(x / Math.LN2);
  const rest = polynomial(EXPONENTIAL, x - twos * LN2[0] - twos * LN2[1]);
  return rest * powerOfTwo(twos >> 1) * powerOfTwo(twos - (twos >> 1)); // 2^twos alone can overflow.
}

export function log(x: number): number {
  if (x === 0) return -Infinity;
  if (!(x > 0)) return NaN;
  if (x === Infinity) return x;
  if (x < 1e-300) return log(x * powerOfTwo(200)) - 200 * Math.LN2; // A subnormal has no exponent to read.
  bits.setFloat64(0, x * Math.SQRT1_2);
  const twos = (bits.getUint32(0) >>> 20) - 1022;
  const mantissa = x / powerOfTwo(twos - 1) / 2;
  const s = (mantissa - 1) / (mantissa + 1);
  return twos * LN2[0] + (2 * s * polynomial(ODD_RECIPROCALS, s * s) + twos * LN2[1]);
}

export function pow(base: number, exponent: number): number {
  if (!Number.isInteger(exponent)) return exp(exponent * log(base));
  let result = 1;
  for (let rest = Math.abs(exponent), square = base; rest > 0; rest = Math.floor(rest / 2), square *= square) {
    if (rest % 2 === 1) result *= square;
  }
  return exponent < 0 ? 1 / result : result;
}
