// Parsers for option values, in the form that commander calls. It adds the option's name to what they throw.
import { InvalidArgumentError } from 'commander';
import { suggest } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { Region } from '../math/bounds.ts';
import type { Vec2 } from '../math/vector.ts';

/** The `index`th of `count` shares, counted from 1. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

function refuse(advice: string | undefined): never {
  throw new InvalidArgumentError(advice?.endsWith('?') ? advice : `${advice}.`);
}

/** The `count` whole numbers that `separator` divides the text into, or none. */
function wholeNumbers(text: string, separator: RegExp, count: number): number[] {
  const parts = text.split(separator).map((part) => part.trim());
  return parts.length === count && parts.every((part) => /^\d+$/.test(part)) ? parts.map(Number) : [];
}

export function parseNumber(text: string): number {
  const value = text.trim() === '' ? NaN : Number(text);
  return Number.isFinite(value) ? value : refuse('Give a number, such as 1.5');
}

export function parsePositive(text: string): number {
  const value = parseNumber(text);
  return value > 0 ? value : refuse('Give a number greater than 0');
}

export const integerBetween =
  (least: number, most: number) =>
  (text: string): number => {
    const value = parseNumber(text);
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    return refuse(`Give a whole number from ${least} to ${most}`);
  };

export const parseThreads = integerBetween(1, LIMITS.threads);

export const oneOf =
  <T extends string | number>(choices: readonly T[]) =>
  (text: string): T =>
    choices.find((choice) => String(choice) === text.toLowerCase()) ??
    refuse(typeof choices[0] === 'number' ? `Use one of ${choices.join(', ')}` : suggest(text, choices.map(String)));

/** For an option that may be repeated. */
export const collect = (text: string, earlier: readonly string[] = []): string[] => [...earlier, text];

export function parseSize(text: string): Vec2 {
  const [width, height] = wholeNumbers(text, /[x×,]/i, 2);
  if (!(width > 0 && height > 0)) refuse('Give the width and height in pixels, such as 1920x1080');
  if (Math.max(width, height) > LIMITS.pictureSide) refuse(`The limit is ${LIMITS.pictureSide} pixels a side`);
  return [width, height];
}

export function parseRegion(text: string): Region {
  const [x, y, width, height] = wholeNumbers(text, /,/, 4);
  if (width > 0 && height > 0) return [x, y, width, height];
  return refuse('Give X,Y,W,H in pixels from the top left, such as 0,0,256,256');
}

export function parseShard(text: string): Shard {
  const [index, count] = wholeNumbers(text, /\//, 2);
  return index >= 1 && index <= count ? { index, count } : refuse('Give I/N with I from 1 to N, such as 2/4');
}

/** Which of `total` things in a row a shard takes: from `start` up to, but not including, `end`. */
export const shareOf = (
  total: number,
  { index, count }: Shard = { index: 1, count: 1 },
): [start: number, end: number] => [Math.ceil((total * (index - 1)) / count), Math.ceil((total * index) / count)];
