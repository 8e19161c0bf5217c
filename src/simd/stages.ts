// Loop fission at gathers. A CPU looks only so far ahead, and a gather waits for all of the arithmetic before it, so
// a loop that works out addresses and then reads them runs at half speed. Here its body is cut there: the first stage
// fills a queue, and each further stage goes through the queue in a loop of its own. Whatever a stage needs from an
// earlier one is found in the graph, and handed on in the queue.
import { Op, simd, unsigned } from './binary.ts';
import { Variable } from './control.ts';
import { graph, WasmType, type Node, type Scope } from './graph.ts';
import type { I32x4 } from './integer-lanes.ts';
import { LANES, type Lanes } from './lanes.ts';
import { fixed } from './memory.ts';
import { I32 } from './scalar.ts';

/** The most that one turn of a body may hand on. */
export const MAX_RECORD_BYTES = 4096;
const MAX_STAGES = 4;

const ACCESS: Partial<Record<WasmType, { load: readonly number[]; store: readonly number[] }>> = {
  [WasmType.i32]: { load: [0x28], store: [0x36] },
  [WasmType.i64]: { load: [0x29], store: [0x37] },
  [WasmType.f64]: { load: [0x2b], store: [0x39] },
  [WasmType.v128]: { load: simd(0), store: simd(11) },
};

interface Stage {
  /** The scopes that are open in it, outermost first. */
  readonly scopes: readonly Scope[];
  /** The address of the current turn's record, and the local that holds it. */
  readonly record: I32;
  readonly counter: number[];
}

const bodies: StagedBody[] = [];

/** The lanes of a vector of addresses. In a staged body, what is read through them is read in the next stage. */
export function addressesIn(vector: I32x4): I32[] {
  const body = bodies.at(-1);
  const record = body?.recordAfter(vector.node);
  return record ? LANES.map((lane) => fixed.i32(record, body!.offsetOf(vector.node) + 4 * lane)) : vector.lanes();
}

/** The same value, in the next stage of a staged body. Cutting a long chain of divisions lets turns overlap. */
export function inNextStage<T extends Lanes>(value: T): T {
  const record = bodies.at(-1)?.recordAfter(value.node);
  return record ? new value.kind(graph().moved(value.node, record.node.home)) : value;
}

/** Declare it before a loop, `run` the body once inside that loop, and `drain` it after the loop. */
export class StagedBody {
  readonly #outer = graph().open;
  readonly #queue: I32;
  readonly #cursor: Variable<I32>;
  readonly #stages: Stage[] = [];
  /** Where each value that is handed on lies in a record. */
  readonly #offsets = new Map<Node, number>();

  constructor(queue: I32) {
    this.#queue = queue;
    this.#cursor = new Variable(queue);
  }

  get queuedBytes(): I32 {
    return this.#cursor.get().sub(this.#queue);
  }

  get #recordBytes(): number {
    return 16 * this.#offsets.size;
  }

  /** The body may skip its turn only before its first gather. */
  run(body: () => void): void {
    const scopes = graph().open;
    const record = this.#cursor.get();
    this.#stages.push({ scopes, record, counter: [] });
    bodies.push(this);
    try {
      body();
    } finally {
      bodies.pop();
    }
    this.#stages
      .slice(1)
      .reverse()
      .forEach((stage) => this.#connect(stage));
    if (this.#recordBytes > MAX_RECORD_BYTES) throw new RangeError('It holds too many values while it reads textures.');
    graph().open = scopes;
    graph().passed.clear();
    if (this.#recordBytes > 0) this.#cursor.set(record.add(this.#recordBytes));
  }

  drain(): void {
    const end = this.#cursor.get();
    for (const { scopes, record, counter } of this.#stages.slice(1)) {
      const loop = scopes.at(-1)!;
      const setCounter = (value: I32): void =>
        void graph().ordered(WasmType.none, [Op.localSet, ...counter], [value.node]);
      setCounter(this.#queue);
      graph().scope.statements.push({ kind: 'loop', body: loop });
      graph().open = scopes;
      loop.statements.splice(1, 0, { kind: 'jump', to: 'end', loop, condition: record.eq(end).node });
      setCounter(record.add(this.#recordBytes));
      loop.statements.push({ kind: 'jump', to: 'start', loop, condition: I32.of(1).node });
      graph().open = this.#outer;
    }
  }

  /** The record as the stage after a value's sees it. Undefined where the value cannot be handed on, as in a branch. */
  recordAfter(node: Node): I32 | undefined {
    const from = node.home.stage;
    const { scopes } = this.#stages[from];
    if (node.home.depth < this.#outer.length || scopes[node.home.depth] !== node.home) return undefined;
    if (from === this.#stages.length - 1) {
      if (graph().scope !== scopes.at(-1) || this.#stages.length === MAX_STAGES) return undefined;
      this.#beginStage();
    }
    return this.#stages[from + 1].record;
  }

  #beginStage(): void {
    for (const scope of graph().open) graph().passed.add(scope);
    const scopes = [
      ...this.#outer,
      { kind: 'loop', depth: this.#outer.length, stage: this.#stages.length, statements: [] } satisfies Scope,
    ];
    const counter = unsigned(graph().addLocal(WasmType.i32));
    graph().open = scopes;
    this.#stages.push({
      scopes,
      counter,
      record: new I32(graph().ordered(WasmType.i32, [Op.localGet, ...counter], [])),
    });
  }

  /** The first time, it has the stage that computes the value store it. */
  offsetOf(value: Node): number {
    return this.#offsets.getOrInsertComputed(value, () => {
      const { scopes, record } = this.#stages[value.home.stage];
      const [offset, current] = [this.#recordBytes, graph().open];
      graph().open = scopes;
      graph().ordered(WasmType.none, [...ACCESS[value.type]!.store, 0, ...unsigned(offset)], [record.node, value]);
      graph().open = current;
      return offset;
    });
  }

  /** Makes a stage read from the queue each value that it uses of an earlier one. */
  #connect({ scopes, record }: Stage): void {
    const top = scopes.at(-1)!;
    const seen = new Set<Node>();
    const resolve = (node: Node): Node => {
      if (this.#outer[node.home.depth] === node.home) return node;
      if (node.home.stage < top.stage) {
        const received = graph().pure(
          node.type,
          [...ACCESS[node.type]!.load, 0, ...unsigned(this.offsetOf(node))],
          [record.node],
        );
        received.uses++;
        return received;
      }
      if (!seen.has(node)) node.operands = node.operands.map(resolve);
      seen.add(node);
      return node;
    };
    const visit = (scope: Scope | undefined): void => {
      for (const statement of scope?.statements ?? []) {
        if (statement.kind === 'node') resolve(statement.node);
        else if (statement.kind === 'loop') visit(statement.body);
        else statement.condition = resolve(statement.condition);
        if (statement.kind === 'if') [statement.yes, statement.no].forEach(visit);
      }
    };
    visit(top);
  }
}
