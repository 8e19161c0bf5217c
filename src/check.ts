// Checks for values that come from users' code. Each returns the value, or throws an InputError that names `place`.
import { InputError, suggest } from './errors.ts';

export function checkFinite(place: string, value: number): number {
  if (Number.isFinite(value)) return value;
  throw new InputError({ place, problem: `${String(value)} is not a finite number` });
}

export function checkPositive(place: string, value: number): number {
  if (checkFinite(place, value) > 0) return value;
  throw new InputError({ place, problem: `${value} is not greater than 0` });
}

export function checkRange(place: string, value: number, least: number, most: number): number {
  if (checkFinite(place, value) >= least && value <= most) return value;
  throw new InputError({ place, problem: `${value} is not between ${least} and ${most}` });
}

export function checkInteger(place: string, value: number, least: number, most: number): number {
  if (Number.isInteger(checkRange(place, value, least, most))) return value;
  throw new InputError({ place, problem: `${value} is not a whole number` });
}

export function checkVector<T extends ArrayLike<number>>(place: string, value: T, length = value.length): T {
  if (value.length !== length) {
    throw new InputError({ place, problem: `${length} numbers are needed, not ${value.length ?? 1}` });
  }
  for (let i = 0; i < length; i++) checkFinite(place, value[i]);
  return value;
}

export function checkChoice<T extends string | number>(place: string, value: T, choices: readonly T[]): T {
  if (choices.includes(value)) return value;
  const fix =
    typeof choices[0] === 'number' ? `Use one of ${choices.join(', ')}` : suggest(String(value), choices.map(String));
  throw new InputError({ place, problem: `"${value}" is unknown`, fix });
}
