import { closest, distance } from 'fastest-levenshtein';

/** What is wrong with an input, where, and how to mend it. */
export interface Fault {
  readonly file?: string;
  /** Counted from 1. */
  readonly line?: number;
  /** A path inside the input, such as `objects[2].texture`. */
  readonly place?: string;
  /** The cause, with no full stop. */
  readonly problem: string;
  /** The mend, as a sentence with no full stop. */
  readonly fix?: string;
}

/** Bad input: a file, an option, or a scene built in code. Prints as `file:line: place: problem. Fix.` */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly fault: Fault;

  constructor(fault: Fault, options?: ErrorOptions) {
    const { file, line, place, problem, fix } = fault;
    const source = file && line ? `${file}:${line}` : file;
    const advice = fix ? ` ${fix}${fix.endsWith('?') ? '' : '.'}` : '';
    super(`${[source, place, problem].filter(Boolean).join(': ')}.${advice}`, options);
    this.fault = fault;
  }
}

/** The mend for an unknown name: the nearest known one, or else the choices. */
export function suggest(unknown: string, known: Iterable<string>): string | undefined {
  const names = [...known];
  if (names.length === 0) return undefined;
  const nearest = closest(unknown, names);
  if (distance(unknown.toLowerCase(), nearest.toLowerCase()) <= Math.max(2, unknown.length / 3)) {
    return `Did you mean "${nearest}"?`;
  }
  const listed = names.slice(0, 12).map((name) => `"${name}"`);
  return `Use one of ${listed.join(', ')}${names.length > listed.length ? ' and so on' : ''}`;
}
