// Running a kernel's TypeScript builds this graph. Pure values have no place in it: the encoder computes each where
// it is first needed, outside any loop that it does not depend on. So an unused value costs nothing.

export const WasmType = { none: 0x40, i32: 0x7f, i64: 0x7e, f32: 0x7d, f64: 0x7c, v128: 0x7b } as const;
export type WasmType = (typeof WasmType)[keyof typeof WasmType];

export interface Node {
  readonly id: number;
  readonly type: WasmType;
  /** The instruction's bytes, which follow its operands. */
  readonly code: readonly number[];
  operands: readonly Node[];
  /** The innermost scope that the value depends on. */
  readonly home: Scope;
  /** Pure nodes may be moved, shared and dropped. Others run in order. */
  readonly pure: boolean;
  /** The value of every lane, where that is known while the kernel is built. */
  constant?: number;
  uses: number;
  /** The pure nodes whose newest operand this is. A repeat of one is looked for here. */
  readonly followers: Node[];
}

/** A branch is `cold` if work should not be moved out of it, since it seldom runs. */
type ScopeKind = 'function' | 'loop' | 'branch' | 'cold';

export interface Scope {
  readonly kind: ScopeKind;
  readonly depth: number;
  /** Which stage of a `StagedBody` it is in, or 0. */
  readonly stage: number;
  readonly statements: Statement[];
}

export type Statement =
  | { readonly kind: 'node'; readonly node: Node }
  | { readonly kind: 'if'; condition: Node; readonly yes: Scope; readonly no: Scope | undefined }
  | { readonly kind: 'loop'; readonly body: Scope }
  | { readonly kind: 'jump'; readonly to: 'start' | 'end'; readonly loop: Scope; condition: Node };

/** A function of the host, which a kernel may call with whole numbers. */
export interface HostFunction {
  readonly name: string;
  readonly parameters: number;
}

function areAlike<T>(a: readonly T[], b: readonly T[]): boolean {
  if (a === b) return true;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return a.length === b.length;
}

/** One function that is being built. Its code runs once, in V8's interpreter, where iterators and spreads are slow. */
export class Graph {
  readonly root: Scope = { kind: 'function', depth: 0, stage: 0, statements: [] };
  readonly locals: WasmType[] = [];
  readonly hostFunctions: HostFunction[];
  /** The floats that fill all lanes, which most shaders name many times. */
  readonly floats = new Map<number | string, Node>();
  /** The scopes around the place where statements now go, outermost first. */
  open: readonly Scope[] = [this.root];
  /** The scopes of earlier stages, whose values may still be used. */
  readonly passed = new Set<Scope>();
  readonly #leaves = new Map<string, Node>();
  #nodeCount = 0;

  constructor(hostFunctions: HostFunction[]) {
    this.hostFunctions = hostFunctions;
  }

  /** The scope that statements now go in. */
  get scope(): Scope {
    return this.open.at(-1)!;
  }

  addLocal(type: WasmType): number {
    return this.locals.push(type) - 1;
  }

  pure(type: WasmType, code: readonly number[], operands: readonly Node[]): Node {
    if (operands.length === 0) {
      return this.#leaves.getOrInsertComputed(code.join(), () => this.#node(type, code, operands, this.root, true));
    }
    let newest = operands[0];
    let home = newest.home;
    for (let i = 1; i < operands.length; i++) {
      if (operands[i].id > newest.id) newest = operands[i];
      const other = operands[i].home;
      if ((other.stage - home.stage || other.depth - home.depth) > 0) home = other;
    }
    const { followers } = newest;
    for (let i = 0; i < followers.length; i++) {
      if (areAlike(followers[i].code, code) && areAlike(followers[i].operands, operands)) return followers[i];
    }
    const node = this.#node(type, code, operands, home, true);
    followers.push(node);
    return node;
  }

  /** A copy of a value that belongs to a later stage. */
  moved(value: Node, home: Scope): Node {
    return this.#node(value.type, [], [value], home, true);
  }

  ordered(type: WasmType, code: readonly number[], operands: readonly Node[]): Node {
    const node = this.#node(type, code, operands, this.scope, false);
    this.scope.statements.push({ kind: 'node', node });
    return node;
  }

  nested(kind: ScopeKind, build: (scope: Scope) => void): Scope {
    const outer = this.open;
    const scope: Scope = { kind, depth: outer.length, stage: this.scope.stage, statements: [] };
    this.open = [...outer, scope];
    build(scope);
    this.open = outer;
    return scope;
  }

  #node(type: WasmType, code: readonly number[], operands: readonly Node[], home: Scope, pure: boolean): Node {
    for (let i = 0; i < operands.length; i++) {
      const operand = operands[i];
      if (this.open[operand.home.depth] !== operand.home && !this.passed.has(operand.home)) {
        throw new TypeError('A value is used outside the shader, loop or branch that made it.');
      }
      operand.uses++;
    }
    return { id: this.#nodeCount++, type, code, operands, home, pure, constant: undefined, uses: 0, followers: [] };
  }
}

let current: Graph | undefined;

/** The function that is being built. */
export function graph(): Graph {
  if (!current) throw new TypeError('Four-lane values exist only while a shader runs. Make them inside its functions.');
  return current;
}

export function building<T>(target: Graph, build: () => T): T {
  const outer = current;
  current = target;
  try {
    return build();
  } finally {
    current = outer;
  }
}
