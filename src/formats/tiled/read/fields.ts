import { InputError, suggest } from '../../../errors.ts';
import { LIMITS } from '../../../limits.ts';
import type { Color } from '../../../math/color.ts';
import type { Referrer } from '../../assets.ts';

/** Tiled keeps its whole numbers in 32 bits. */
const LARGEST_NUMBER = 0xffff_ffff;

/**
 * A part of a Tiled file: an XML element or a JSON object. Both answer to the JSON format's keys, so one reader
 * serves the two. A getter with no fallback refuses a missing value.
 */
export abstract class Fields {
  readonly file: string;
  readonly #depth: number;

  constructor(parent: Fields | string) {
    this.file = typeof parent === 'string' ? parent : parent.file;
    this.#depth = typeof parent === 'string' ? 0 : parent.#depth + 1;
    if (this.#depth > LIMITS.tiledNesting) {
      throw new InputError({ file: this.file, problem: `its parts are nested more than ${LIMITS.tiledNesting} deep` });
    }
  }

  /** Undefined if there is no such value. */
  abstract raw(key: string): unknown;
  /** Undefined if the key holds no part of its own. */
  abstract child(key: string): Fields | undefined;
  abstract list(key: string): Fields[];
  protected abstract lineOf(key?: string): number;
  protected abstract placeOf(key?: string): string;

  /** Where this part, or one of its values, stands. The line is only looked for when it is read. */
  at(key?: string): Referrer {
    const findLine = (): number => this.lineOf(key);
    return {
      file: this.file,
      place: this.placeOf(key),
      get line() {
        return findLine();
      },
    };
  }

  error(key: string | undefined, problem: string, fix?: string): InputError {
    return new InputError({ ...this.at(key), problem, fix });
  }

  has(key: string): boolean {
    const value = this.raw(key);
    return value !== undefined && value !== '';
  }

  text(key: string, fallback?: string): string {
    const value = this.#value(key, fallback);
    if (typeof value === 'string' || typeof value === 'number') return String(value);
    throw this.error(key, `${quote(value)} is not text`);
  }

  number(key: string, fallback?: number): number {
    const value = this.#value(key, fallback);
    const number = typeof value === 'string' || typeof value === 'number' ? Number(value) : NaN;
    if (Math.abs(number) <= LARGEST_NUMBER) return number;
    throw this.error(key, `${quote(value)} is ${Number.isNaN(number) ? 'not a number' : 'too large'}`);
  }

  integer(key: string, least: number, most: number, fallback?: number): number {
    const number = this.number(key, fallback);
    if (Number.isInteger(number) && number >= least && number <= most) return number;
    throw this.error(key, `${number} is not a whole number from ${least} to ${most}`);
  }

  flag(key: string, fallback = false): boolean {
    const value = this.#value(key, fallback);
    if (value === true || value === 1 || value === '1' || value === 'true') return true;
    if (value === false || value === 0 || value === '0' || value === 'false') return false;
    throw this.error(key, `${quote(value)} is neither true nor false`);
  }

  /** The first choice is the default. */
  choice<const T extends string>(key: string, choices: readonly T[]): T {
    const value = this.text(key, choices[0]).toLowerCase() as T;
    if (choices.includes(value)) return value;
    throw this.error(key, `${quote(value)} is unknown`, suggest(value, choices));
  }

  /** Tiled writes alpha first, and may leave out the `#`. */
  color(key: string): Color | undefined {
    if (!this.has(key)) return undefined;
    const text = this.text(key);
    const digits = /^#?([\da-f]{2})?([\da-f]{2})([\da-f]{2})([\da-f]{2})$/i.exec(text.trim());
    if (!digits) throw this.error(key, `${quote(text)} is not a colour`, 'Write it as "#rrggbb" or "#aarrggbb"');
    const [alpha, red, green, blue] = digits.slice(1).map((pair = 'ff') => parseInt(pair, 16) / 255);
    return [red, green, blue, alpha];
  }

  #value(key: string, fallback: unknown): unknown {
    const value = this.raw(key);
    if (value !== undefined && value !== '') return value;
    if (fallback === undefined) throw this.error(undefined, `"${key}" is missing`);
    return fallback;
  }
}

/** A value as a message shows it, cut short. */
export function quote(value: unknown): string {
  const text = JSON.stringify(value);
  return text.length > 40 ? `${text.slice(0, 40)}…` : text;
}
