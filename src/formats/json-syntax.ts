import { printParseErrorCode, visit } from 'jsonc-parser';
import { InputError } from '../errors.ts';
import { LIMITS } from '../limits.ts';

const SYNTAX_PROBLEMS: Readonly<Record<string, string>> = {
  InvalidSymbol:
    'this is not JSON, which has keys and text in straight double quotes, numbers in digits, and UTF-8 as its encoding',
  InvalidNumberFormat: 'a number is malformed',
  UnexpectedEndOfNumber: 'a number is malformed',
  PropertyNameExpected: 'a key in double quotes is missing',
  ValueExpected: 'a value is missing',
  ColonExpected: 'a colon is missing after a key',
  CommaExpected: 'a comma is missing before this',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'there is more after the last closing bracket',
  UnexpectedEndOfComment: 'a /* comment is never closed',
  UnexpectedEndOfString: 'a closing quote is missing',
  InvalidUnicode: 'a backslash in text must be doubled',
  InvalidEscapeCharacter: 'a backslash in text must be doubled',
  InvalidCharacter: 'a tab or other control character in text must be escaped',
};

/** Parses JSON with comments and trailing commas, and names the line of its first mistake. */
export function parseWithComments(text: string, file: string): unknown {
  if (text.trim() === '') throw new InputError({ file, problem: 'the file is empty' });
  const top: unknown[] = [];
  const open: object[] = [top];
  let key = '';
  const refuse = (line: number, problem: string, fix?: string): never => {
    throw new InputError({ file, line: line + 1, problem, fix });
  };
  const add = (value: unknown): void => {
    const holder = open[open.length - 1];
    if (Array.isArray(holder)) holder.push(value);
    // Assigning to `__proto__` would replace the prototype.
    else Object.defineProperty(holder, key, { value, enumerable: true, writable: true, configurable: true });
  };
  const begin = (holder: object, line: number): void => {
    if (open.length > LIMITS.jsonDepth) refuse(line, `brackets are nested more than ${LIMITS.jsonDepth} deep`);
    add(holder);
    open.push(holder);
  };
  visit(
    text,
    {
      onObjectBegin: (_offset, _length, line) => begin({}, line),
      onArrayBegin: (_offset, _length, line) => begin([], line),
      onObjectEnd: () => open.pop(),
      onArrayEnd: () => open.pop(),
      onLiteralValue: add,
      onObjectProperty(name, _offset, _length, line) {
        if (Object.hasOwn(open.at(-1)!, name)) refuse(line, `the key "${name}" is given twice`, 'Keep one of them');
        key = name;
      },
      onError: (code, offset, _length, line) =>
        offset >= text.trimEnd().length
          ? refuse(line, 'the file ends too soon', 'Close every bracket, or get a whole copy of the file')
          : refuse(line, SYNTAX_PROBLEMS[printParseErrorCode(code)]),
    },
    { allowTrailingComma: true },
  );
  return top[0];
}

/** The line, from 1, of the deepest part of valid `text` that lies on `path`. */
export function findLine(text: string, path: readonly (string | number)[]): number {
  let found = 0;
  const reach = (here: readonly (string | number)[], line: number, isKey = false): boolean => {
    const onPath = here.every((step, i) => String(step) === String(path[i]));
    // A property is shown at its key, which may be on an earlier line than its value.
    if (onPath && (isKey || typeof here.at(-1) !== 'string')) found = line;
    return onPath;
  };
  visit(
    text,
    {
      onObjectBegin: (_offset, _length, line, _column, here) => reach(here(), line),
      onArrayBegin: (_offset, _length, line, _column, here) => reach(here(), line),
      // What is off the path is skipped, and the visitor resumes only if it has these.
      onObjectEnd() {},
      onArrayEnd() {},
      onLiteralValue: (_value, _offset, _length, line, _column, here) => reach(here(), line),
      onObjectProperty: (name, _offset, _length, line, _column, here) => reach([...here(), name], line, true),
    },
    { allowTrailingComma: true },
  );
  return found + 1;
}
