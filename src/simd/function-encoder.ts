import { schedule } from './scheduler.ts';
import { list, Op, unsigned } from './binary.ts';
import { WasmType, type Graph, type Node, type Scope, type Statement } from './graph.ts';

/** Stands out among the bytes until they are stored, when it wraps round to a plain `if`. */
const COLD_IF = Op.if + 256;

/** Where a function's body has branches that are seldom taken. */
export function coldBranchesOf(body: readonly number[]): number[] {
  const offsets: number[] = [];
  for (let at = body.indexOf(COLD_IF); at >= 0; at = body.indexOf(COLD_IF, at + 1)) offsets.push(at);
  return offsets;
}

/** A scope that is being written. */
interface OpenScope {
  readonly scope: Scope;
  code: number[];
  /** The local that holds each value computed here so far. */
  readonly held: Map<Node, number>;
}

/** Writes a graph as the body of a WebAssembly function. */
export function encodeFunction(graph: Graph, parameters: number, reorders: boolean): number[] {
  const open: OpenScope[] = [];

  /** The outermost scope, up to `depth`, that saves work: the one around the last loop that `node` is the same in. */
  function bestDepth(node: Node, depth: number): number {
    let best = depth;
    for (let inner = depth; inner > node.home.depth && open[inner].scope.kind !== 'cold'; inner--) {
      if (open[inner].scope.kind === 'loop') best = inner - 1;
    }
    return best;
  }

  function compute(node: Node, depth: number): void {
    for (let i = 0; i < node.operands.length; i++) push(node.operands[i], depth);
    open[depth].code.push(...node.code);
  }

  function keep(node: Node, depth: number, instruction: number): number {
    const local = graph.addLocal(node.type);
    open[depth].held.set(node, local);
    open[depth].code.push(instruction, ...unsigned(local));
    return local;
  }

  /** Leaves a value on the stack. */
  function push(node: Node, depth: number): void {
    const isFree = node.pure && node.operands.length === 0 && node.type !== WasmType.v128;
    if (isFree) return compute(node, depth);
    let local: number | undefined;
    for (let outer = depth; outer >= 0 && local === undefined; outer--) local = open[outer].held.get(node);
    if (local === undefined) {
      // An inner scope's code joins its parent's when it closes, so what goes in the parent now runs before it.
      const best = bestDepth(node, depth);
      compute(node, best);
      if (best === depth) return void (node.uses > 1 && keep(node, depth, Op.localTee));
      local = keep(node, best, Op.localSet);
    }
    open[depth].code.push(Op.localGet, ...unsigned(local));
  }

  /** How many labels lie between the innermost scope and a loop's start. A loop has two: its start and its end. */
  function labelsInside(loop: Scope): number {
    return open.slice(loop.depth + 1).reduce((sum, { scope }) => sum + (scope.kind === 'loop' ? 2 : 1), 0);
  }

  function write(statement: Statement, depth: number): void {
    const append = (...parts: (readonly number[])[]): void =>
      void (open[depth].code = open[depth].code.concat(...parts));
    switch (statement.kind) {
      case 'node':
        compute(statement.node, depth);
        if (statement.node.type !== WasmType.none) keep(statement.node, depth, Op.localSet);
        return;
      case 'if':
        push(statement.condition, depth);
        return append(
          [statement.yes.kind === 'cold' ? COLD_IF : Op.if, WasmType.none],
          encode(statement.yes),
          statement.no ? [Op.else, ...encode(statement.no)] : [],
          [Op.end],
        );
      case 'loop':
        return append([Op.block, WasmType.none, Op.loop, WasmType.none], encode(statement.body), [Op.end, Op.end]);
      case 'jump':
        push(statement.condition, depth);
        return append([Op.branchIf], unsigned(labelsInside(statement.loop) + (statement.to === 'end' ? 1 : 0)));
    }
  }

  function encode(scope: Scope): number[] {
    open.push({ scope, code: [], held: new Map() });
    const { statements, depth } = scope;
    const isPending = (node: Node): boolean =>
      node.pure &&
      node.operands.length > 0 &&
      bestDepth(node, depth) === depth &&
      !open.some(({ held }) => held.has(node));
    for (let first = 0; first < statements.length; first++) {
      const run: Node[] = [];
      for (let statement; (statement = statements[first])?.kind === 'node'; first++) run.push(statement.node);
      const last: Statement | undefined = statements[first];
      const condition = last && 'condition' in last ? last.condition : undefined;
      for (const node of reorders && scope.kind !== 'cold' && depth > 1 ? schedule(run, condition, isPending) : run)
        write({ kind: 'node', node }, depth);
      if (last) write(last, depth);
    }
    return open.pop()!.code;
  }

  const code = encode(graph.root);
  return list(graph.locals.slice(parameters).map((type) => [1, type])).concat(code, Op.end);
}
