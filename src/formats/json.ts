import { InputError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { SourceFile } from './assets.ts';
import { findLine, parseWithComments } from './json-syntax.ts';
import { decodeText } from './text.ts';

/** The keys and indices that lead from the top of a JSON value to a part of it. */
export type JsonPath = readonly (string | number)[];

export interface JsonDocument {
  /** A key such as `__proto__` is an ordinary property. */
  readonly value: unknown;
  /** The line of a part, or of its nearest ancestor that exists. It reads the text again, so keep it for errors. */
  lineOf(path: JsonPath): number;
}

/** No string spans lines, so this is never a part of one. */
const COMMENT_LINE = /(?:^|(?<=\n))[ \t]*\/\/[^\n\r]*/g;

// A file is parsed to tell its format, and then by that format.
const documents = new WeakMap<SourceFile, JsonDocument>();

/** Reads JSON that may have comments and trailing commas. It refuses a repeated key, which would lose a value. */
export function parseJson(file: SourceFile): JsonDocument {
  return documents.getOrInsertComputed(file, () => {
    const text = decodeText(file.bytes, file.path);
    checkSize(text, file.path);
    return { value: parseQuickly(text, file.path), lineOf: (path) => findLine(text, path) };
  });
}

/** A path as messages show it: `objects[2].texture`. */
export const placeOf = (path: JsonPath): string =>
  path.map((step, i) => (typeof step === 'number' ? `[${step}]` : i > 0 ? `.${step}` : step)).join('');

/** The built-in parser is several times as fast, so the other runs only where it has something to add. */
function parseQuickly(text: string, file: string): unknown {
  const plain = text.includes('//') ? text.replaceAll(COMMENT_LINE, '') : text;
  let value: unknown;
  try {
    value = JSON.parse(plain);
  } catch {
    return parseWithComments(text, file);
  }
  // A repeated key leaves the value with fewer colons than the text.
  return colonsOfValue(value, 0, file) === countOf(':', plain) ? value : parseWithComments(text, file);
}

/** The parser would end the process on running out of heap. A file too short to pass a limit is not searched. */
function checkSize(text: string, file: string): void {
  const { jsonBrackets, jsonValues } = LIMITS;
  if (text.length > 2 * jsonBrackets && countOf('[', text) + countOf('{', text) > jsonBrackets) {
    throw new InputError({ file, problem: `there are more lists and objects than the limit of ${jsonBrackets}` });
  }
  if (text.length > 2 * jsonValues && countOf(',', text) > jsonValues) {
    throw new InputError({ file, problem: `there are more values than the limit of ${jsonValues}` });
  }
}

function countOf(character: string, text: string): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count++;
  return count;
}

function colonsOfValue(value: unknown, depth: number, file: string): number {
  if (typeof value === 'string') return countOf(':', value);
  if (typeof value !== 'object' || value === null) return 0;
  if (depth >= LIMITS.jsonDepth) {
    throw new InputError({ file, problem: `brackets are nested more than ${LIMITS.jsonDepth} deep` });
  }
  let count = 0;
  if (Array.isArray(value)) {
    for (let i = 0; i < value.length; i++)
      if (typeof value[i] !== 'number') count += colonsOfValue(value[i], depth + 1, file);
  } else {
    for (const key in value)
      count += 1 + countOf(':', key) + colonsOfValue(value[key as keyof object], depth + 1, file);
  }
  return count;
}
