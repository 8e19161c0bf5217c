import { InputError, type Fault } from '../../errors.ts';
import type { SourceFile } from '../assets.ts';
import { decodeText } from '../text.ts';

const Byte = {
  tab: 9,
  lineFeed: 10,
  carriageReturn: 13,
  space: 32,
  hash: 35,
  plus: 43,
  minus: 45,
  dot: 46,
  zero: 48,
  backslash: 92,
  e: 101,
  lowerCaseBit: 32,
} as const;

const POWERS_OF_TEN = Float64Array.from({ length: 309 }, (_, exponent) => Number(`1e${exponent}`));
/** Half of the largest 32-bit float, so that the difference of two numbers fits one too. */
const LARGEST = 1.7e38;
const LONGEST_QUOTE = 40;
/** As C libraries print it, old and new. */
const NAN = /^[+-]?(?:nan(?:\(\w*\))?|1\.#(?:IND|[QS]NAN?)\d*)$/i;

/** The end of the file reads as the end of a line. */
const byteAt = (bytes: Uint8Array, at: number): number => bytes[at] ?? Byte.lineFeed;
const isDigit = (byte: number): boolean => (byte - Byte.zero) >>> 0 < 10;
const isLineEnd = (byte: number): boolean => byte === Byte.lineFeed || byte === Byte.carriageReturn;

/** A keyword of up to six letters as a number, so that a line is told apart without making a string. */
export const keywordCode = (keyword: string): number =>
  [...keyword.toLowerCase()].reduce((code, letter) => code * 256 + letter.charCodeAt(0), 0);

/** Reads the statements of an OBJ or MTL file straight from its bytes. */
export class Scanner {
  /** The offset of the next byte. */
  at = 0;
  readonly #file: SourceFile;
  readonly #bytes: Uint8Array;
  /** How far lines have been counted, which only messages need. */
  #counted = { at: 0, line: 1 };

  constructor(file: SourceFile, format: 'OBJ' | 'MTL') {
    const { bytes, path } = (this.#file = file);
    this.#bytes = bytes;
    if (bytes.subarray(0, 64).includes(0)) {
      const problem = `this is not a Wavefront ${format} file: it is binary, or UTF-16 text`;
      throw new InputError({ file: path, problem, fix: 'If it is text, save it as UTF-8' });
    }
    if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) this.at = 3;
  }

  get isDone(): boolean {
    return this.at >= this.#bytes.length;
  }

  /** Skips blanks, and returns whether the statement has another word. */
  hasMore(): boolean {
    const bytes = this.#bytes;
    for (; ; this.at++) {
      const byte = byteAt(bytes, this.at);
      if (byte > Byte.hash && byte !== Byte.backslash) return true;
      if (isLineEnd(byte) || byte === Byte.hash) return false;
      if (byte > Byte.space && !this.#skipContinuation()) return true;
    }
  }

  /** Moves to the start of the next line. */
  nextLine(): void {
    const bytes = this.#bytes;
    let { at } = this;
    while (!isLineEnd(byteAt(bytes, at))) at++;
    this.at = at + 1;
  }

  /** Takes the next byte if it is `byte`. */
  take(byte: number): boolean {
    if (byteAt(this.#bytes, this.at) !== byte) return false;
    this.at++;
    return true;
  }

  /** The `keywordCode` of the next word, in either case. */
  keyword(): number {
    const bytes = this.#bytes;
    let code = 0;
    let { at } = this;
    for (let byte; (byte = byteAt(bytes, at)) > Byte.space; at++) code = code * 256 + (byte | Byte.lowerCaseBit);
    this.at = at;
    return code;
  }

  word(): string {
    const bytes = this.#bytes;
    this.hasMore();
    const start = this.at;
    while (byteAt(bytes, this.at) > Byte.space) this.at++;
    return decodeText(this.#bytes.subarray(start, this.at));
  }

  /** The rest of the line as one name, which may hold spaces or be in quotes. A `#` starts a comment only if it stands alone. */
  name(): string {
    const start = this.at;
    this.nextLine();
    const text = decodeText(this.#bytes.subarray(start, --this.at));
    return text
      .split(/\s#(?:\s|$)/, 1)[0]
      .trim()
      .replace(/^"(.*)"$/, '$1');
  }

  /** A `name`. Those in a Windows code page decode alike, so their bytes are added to keep them apart. */
  materialName(): string {
    const start = this.at;
    const name = this.name();
    if (!name.includes('\ufffd')) return name;
    const beyondAscii = this.#bytes.subarray(start, this.at).filter((byte) => byte > 127);
    return `${name} (${beyondAscii.toHex()})`;
  }

  /** Whether a number starts at the next byte. */
  get isAtNumber(): boolean {
    const bytes = this.#bytes;
    const byte = byteAt(bytes, this.at);
    const next = byte === Byte.minus || byte === Byte.plus ? byteAt(bytes, this.at + 1) : byte;
    return isDigit(next) || next === Byte.dot;
  }

  /** A whole number that starts at the next byte, or 0 if none does. */
  integer(): number {
    const bytes = this.#bytes;
    let { at } = this;
    let byte = byteAt(bytes, at);
    const sign = byte === Byte.minus ? -1 : 1;
    if ((byte === Byte.minus || byte === Byte.plus) && isDigit(byteAt(bytes, at + 1))) byte = byteAt(bytes, ++at);
    const start = at;
    let value = 0;
    for (; isDigit(byte); byte = byteAt(bytes, ++at)) value = (value * 10 + byte - Byte.zero) | 0;
    if (at - start > 9) throw this.errorInWord(this.at, 'is too large');
    this.at = at;
    return (sign * value) | 0;
  }

  /**
   * The next word as a decimal number. It is exact up to 15 digits, and always far finer than a 32-bit float.
   * A NaN is an error, unless `forNaN` stands in for it.
   */
  number(forNaN?: number): number {
    const bytes = this.#bytes;
    if (!this.hasMore()) throw this.error({ problem: 'a number is missing' });
    const start = this.at;
    let at = start;
    let byte = byteAt(bytes, at);
    const sign = byte === Byte.minus ? -1 : 1;
    if (byte === Byte.minus || byte === Byte.plus) byte = byteAt(bytes, ++at);

    const firstDigit = at;
    let digits = 0;
    let exponent = 0;
    for (; isDigit(byte); byte = byteAt(bytes, ++at)) digits = digits * 10 + (byte - Byte.zero);
    let hasDigits = at > firstDigit;
    if (byte === Byte.dot) {
      const fraction = ++at;
      for (; isDigit((byte = byteAt(bytes, at))); at++) digits = digits * 10 + (byte - Byte.zero);
      exponent = fraction - at;
      hasDigits ||= at > fraction;
    }
    this.at = at;
    if ((byte | Byte.lowerCaseBit) === Byte.e) {
      this.at++;
      exponent += this.integer();
      hasDigits &&= this.at > at + 1;
    }

    const scale = POWERS_OF_TEN[Math.min(Math.abs(exponent), POWERS_OF_TEN.length - 1)];
    const value = exponent < 0 ? digits / scale : digits * scale;
    if (!hasDigits || !this.isAtWordEnd) return this.#notANumber(start, forNaN);
    if (value > LARGEST) throw this.errorInWord(start, 'is too large');
    return sign * value;
  }

  get isAtWordEnd(): boolean {
    const byte = byteAt(this.#bytes, this.at);
    if (byte <= Byte.space) return true;
    // Old Windows programs print infinity as 1.#INF, which is not a number and a comment.
    return byte === Byte.backslash || (byte === Byte.hash && isDigit(this.#bytes[this.at - 1]));
  }

  /** The file and line of an offset. */
  where(at = this.at): { file: string; line: number } {
    const bytes = this.#bytes;
    let { at: counted, line } = at < this.#counted.at ? { at: 0, line: 1 } : this.#counted;
    for (; counted < at; counted++) {
      const byte = bytes[counted];
      if (byte === Byte.lineFeed || (byte === Byte.carriageReturn && bytes[counted + 1] !== Byte.lineFeed)) line++;
    }
    this.#counted = { at, line };
    return { file: this.#file.path, line };
  }

  error(fault: Fault, at = this.at): InputError {
    return new InputError({ ...this.where(at), ...fault });
  }

  /** An error that quotes the word at `start`. */
  errorInWord(start: number, complaint: string, fix?: string): InputError {
    this.at = start;
    const word = this.word().replaceAll(/\p{C}/gu, '?');
    const quote = word.length > LONGEST_QUOTE ? `${word.slice(0, LONGEST_QUOTE)}…` : word;
    return this.error({ problem: `"${quote}" ${complaint}`, fix }, start);
  }

  #notANumber(start: number, forNaN: number | undefined): number {
    const fix = this.take(','.charCodeAt(0)) ? 'Write "." before decimals, and spaces between numbers' : undefined;
    this.at = start;
    if (forNaN !== undefined && NAN.test(this.word())) return forNaN;
    throw this.errorInWord(start, 'is not a finite number', fix);
  }

  /** A backslash at the end of a line joins the next line to it. Stops on the last byte that is skipped. */
  #skipContinuation(): boolean {
    const bytes = this.#bytes;
    let { at } = this;
    if (byteAt(bytes, at++) !== Byte.backslash) return false;
    while (byteAt(bytes, at) === Byte.space || byteAt(bytes, at) === Byte.tab) at++;
    if (!isLineEnd(byteAt(bytes, at))) return false;
    this.at = byteAt(bytes, at) === Byte.carriageReturn && byteAt(bytes, at + 1) === Byte.lineFeed ? at + 1 : at;
    return true;
  }
}
