// Valibot schemas that say what is wrong in a user's words, and that keep up with millions of numbers.
// A message is the problem and then, on a second line, the mend.
import * as v from 'valibot';
import { suggest } from '../../errors.ts';

type Schema = v.GenericSchema;

export const isObject = (input: unknown): input is Record<string, unknown> =>
  typeof input === 'object' && input !== null && !Array.isArray(input);

/** A value as a message quotes it. */
function shown(input: unknown): string {
  if (typeof input === 'number' || input === undefined) return String(input ?? 'nothing');
  const text = JSON.stringify(input);
  if (text.length <= 48) return text;
  return typeof input === 'string' ? `${text.slice(0, 44)}…"` : Array.isArray(input) ? 'this list' : 'this object';
}

export const isNot =
  (expected: string, fix = '') =>
  ({ input }: { input: unknown }): string =>
    `${shown(input)} is not ${expected}\n${fix}`;

/** Has the type and the JSON Schema of `schema`, but checks each value with the schema that `choose` picks for it. */
function dispatch<S extends Schema>(schema: S, choose: (input: unknown) => Schema): S {
  return { ...schema, '~run': (dataset, config) => choose(dataset.value)['~run'](dataset, config) } as Schema as S;
}

const ANYTHING = v.unknown();
const refusingKey = (key: string, message: string): Schema => v.object({ [key]: v.never(message) });

export const described = <S extends Schema>(schema: S, description: string) =>
  v.pipe(schema, v.description(description));
export const optional = <S extends Schema>(schema: S, description: string) =>
  v.optional(described(schema, description));

export const text = v.string(isNot('text in double quotes'));
export const flag = v.boolean(isNot('true or false'));

/** Within what a 32-bit float holds. JSON reads 1e999 as Infinity. */
const isNumber = (input: unknown): boolean => typeof input === 'number' && Math.abs(input) <= 1e38;
const finite = v.custom<number>(isNumber, (issue) =>
  isNot(typeof issue.input === 'number' ? 'within ±1e38' : 'a number')(issue),
);

function allNumbers(items: readonly unknown[]): boolean {
  for (let i = 0; i < items.length; i++) if (!isNumber(items[i])) return false;
  return true;
}

export const number = dispatch(v.number(), () => finite);

export const positive = v.pipe(number, v.gtValue(0, isNot('greater than 0')));
export const atLeast = (least: number) => v.pipe(number, v.minValue(least, isNot(`${least} or more`)));
export function between(least: number, most: number) {
  const message = isNot(`between ${least} and ${most}`);
  return v.pipe(number, v.minValue(least, message), v.maxValue(most, message));
}
export const whole = (least: number, most: number) => v.pipe(between(least, most), v.integer(isNot('a whole number')));

export const choice = <const T extends string | number>(choices: readonly T[]) =>
  v.picklist(choices, ({ input }) => {
    const fix =
      typeof choices[0] === 'number'
        ? `Use one of ${choices.join(', ')}`
        : suggest(String(input), choices as readonly string[]);
    return `${shown(input)} is unknown\n${fix}`;
  });

/** A short list of numbers. `form` shows it to the user, as in `[x, y]`. */
export function numbers<T extends readonly number[]>(least: number, most: number, form: string, fix?: string) {
  const misfit = v.never(isNot(form, fix));
  const itemByItem = v.array(number);
  const declared = v.pipe(v.array(v.number()), v.minLength(least), v.maxLength(most));
  return dispatch(declared, (input) => {
    if (!Array.isArray(input) || input.length < least || input.length > most) return misfit;
    return allNumbers(input) ? ANYTHING : itemByItem;
  }) as Schema as v.GenericSchema<T>;
}

export const list = <S extends Schema>(item: S) => v.array(item, isNot('a list in square brackets'));

/** A list that is passed in one tight loop while it holds only numbers. */
export function longList<S extends Schema>(item: S) {
  const general = list(item);
  return dispatch(general, (input) => (Array.isArray(input) && allNumbers(input) ? ANYTHING : general));
}

const NOT_AN_OBJECT = v.never(isNot('an object in curly brackets'));

/** An object with these keys and no others. A misspelt key is reported before the one that it leaves missing. */
export function object<const E extends v.ObjectEntries>(entries: E) {
  const strict = v.strictObject(entries, 'this key is missing');
  const keys = new Set(Object.keys(entries));
  return dispatch(strict, (input) => {
    if (!isObject(input)) return NOT_AN_OBJECT;
    for (const key in input) if (!keys.has(key)) return refusingKey(key, `this key is unknown\n${suggest(key, keys)}`);
    return strict;
  });
}

/** Valibot passes over these keys without checking their values. */
const RESERVED_KEYS = ['__proto__', 'constructor', 'prototype'];

/** An object whose keys the user chooses. */
export function dictionary<S extends Schema>(value: S) {
  const record = v.record(v.string(), value);
  return dispatch(record, (input) => {
    if (!isObject(input)) return NOT_AN_OBJECT;
    const reserved = RESERVED_KEYS.find((key) => Object.hasOwn(input, key));
    return reserved ? refusingKey(reserved, 'this key is reserved\nChoose another') : record;
  });
}

type Forms = { readonly [JsonType in 'string' | 'number' | 'boolean' | 'array' | 'object']?: Schema };

/** One form for each JSON type, so that an error is about the form that was meant. */
export function either<const F extends Forms>(expected: string, forms: F) {
  const none = v.never(isNot(expected));
  const union = v.union(Object.values(forms) as Extract<F[keyof F], Schema>[]);
  return dispatch(union, (input) => forms[(Array.isArray(input) ? 'array' : typeof input) as keyof Forms] ?? none);
}

/** One of two kinds of object, told apart by whether it has any of `keys`. */
export const withKey = <A extends Schema, B extends Schema>(keys: readonly string[], has: A, lacks: B) =>
  dispatch(v.union([has, lacks]), (input) => (isObject(input) && keys.some((key) => key in input) ? has : lacks));

/** Kinds of object, told apart by their `type`. */
export function byType<const K extends Record<string, Schema>>(kinds: K, usual?: keyof K & string) {
  const unknownType = v.object({ type: choice(Object.keys(kinds)) }, 'this key is missing');
  return dispatch(v.union(Object.values(kinds) as K[keyof K][]), (input) => {
    if (!isObject(input)) return NOT_AN_OBJECT;
    if (input.type === undefined && usual) {
      const takes = (kind: Schema, key: string): boolean =>
        Object.hasOwn((kind as Schema & { entries: object }).entries, key);
      const stray = Object.keys(input).find((key) => !takes(kinds[usual], key));
      const meant = stray && Object.keys(kinds).find((type) => takes(kinds[type], stray));
      if (meant) return refusingKey(stray, `the default type, "${usual}", has no such key\nAdd "type": "${meant}"`);
    }
    const type = input.type ?? usual;
    return typeof type === 'string' && Object.hasOwn(kinds, type) ? kinds[type] : unknownType;
  });
}
