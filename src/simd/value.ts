import { graph, type Node, type WasmType } from './graph.ts';

/** A kind of value: one of the classes below `Value`. */
export interface ValueClass<T extends Value> {
  new (node: Node): T;
  readonly label: string;
  readonly type: WasmType;
  /** The same number in every lane. */
  of(constant: number): T;
}

/** Something that a kernel computes. It has no number in it yet: it stands for one in the code being built. */
export abstract class Value {
  /** @internal */
  readonly node: Node;

  /** @internal */
  constructor(node: Node) {
    this.node = node;
  }

  /** @internal */
  get kind(): ValueClass<this> {
    return this.constructor as ValueClass<this>;
  }

  /** @internal Another value of this kind, from this one and others like it. */
  protected apply(code: readonly number[], ...others: (this | number)[]): this {
    const { kind } = this;
    const operands = [this.node];
    for (let i = 0; i < others.length; i++) operands.push(coerce(kind, others[i]).node);
    return new kind(graph().pure(kind.type, code, operands));
  }

  /** Stops JavaScript's own operators, which would run once while building and not for each pixel. */
  valueOf(): never {
    throw new TypeError(
      '+, -, *, /, < and Math do not work on four-lane values. Use methods, such as a.add(b) and a.lt(b).',
    );
  }
}

export function operation<T extends Value>(kind: ValueClass<T>, code: readonly number[], ...operands: Value[]): T {
  return new kind(
    graph().pure(
      kind.type,
      code,
      operands.map((operand) => operand.node),
    ),
  );
}

export function constant<T extends Value>(kind: ValueClass<T>, code: readonly number[], value: number): T {
  const result = operation(kind, code);
  result.node.constant = value;
  return result;
}

/** What a wrong argument is, for a message. */
export function describe(value: unknown): string {
  if (value === null || typeof value !== 'object') return typeof value === 'string' ? `"${value}"` : String(value);
  return Array.isArray(value) ? 'an array' : `a ${(value.constructor as { label?: string })?.label ?? 'plain object'}`;
}

export function coerce<T extends Value>(kind: ValueClass<T>, value: T | number): T {
  if (typeof value === 'number') return kind.of(value);
  if (value instanceof kind) return value;
  throw new TypeError(`Expected a ${kind.label} or a number, but got ${describe(value)}.`);
}
