// Control flow that runs in the kernel. TypeScript's own `if` and `for` run while it is built, and so specialise it.
import { Op, unsigned } from './binary.ts';
import { graph, WasmType } from './graph.ts';
import { I32 } from './scalar.ts';
import { coerce, type Value, type ValueClass } from './value.ts';

/** A value that can change as the kernel runs. */
export class Variable<T extends Value> {
  readonly #kind: ValueClass<T>;
  readonly #local: number[];

  constructor(initial: T) {
    this.#kind = initial.kind;
    this.#local = unsigned(graph().addLocal(this.#kind.type));
    this.set(initial);
  }

  get(): T {
    return new this.#kind(graph().ordered(this.#kind.type, [Op.localGet, ...this.#local], []));
  }

  set(value: T | number): void {
    graph().ordered(WasmType.none, [Op.localSet, ...this.#local], [coerce(this.#kind, value).node]);
  }

  update(change: (value: T) => T): void {
    this.set(change(this.get()));
  }
}

/** Computes a value here and now. Otherwise each branch that needs it computes it again. */
export function pin<T extends Value>(value: T): T {
  return new value.kind(graph().ordered(value.kind.type, [], [value.node]));
}

function branch(kind: 'branch' | 'cold', condition: I32, yes: () => void, no?: () => void): void {
  condition.node.uses++;
  const [first, second] = [graph().nested(kind, yes), no && graph().nested('branch', no)];
  graph().scope.statements.push({ kind: 'if', condition: condition.node, yes: first, no: second });
}

export const when = (condition: I32, yes: () => void, no?: () => void): void => branch('branch', condition, yes, no);

/** Like `when`, but nothing is prepared for `yes` ahead of the loops around it. */
export const rarely = (condition: I32, yes: () => void, no?: () => void): void => branch('cold', condition, yes, no);

export interface Loop {
  exitIf(condition: I32): void;
  restartIf(condition: I32): void;
}

/** Runs `body`, and again for as long as the condition that it returns holds. */
export function repeat(body: (loop: Loop) => I32): void {
  const scope = graph().nested('loop', (loop) => {
    const jump =
      (to: 'start' | 'end') =>
      (condition: I32): void => {
        condition.node.uses++;
        graph().scope.statements.push({ kind: 'jump', to, loop, condition: condition.node });
      };
    jump('start')(body({ exitIf: jump('end'), restartIf: jump('start') }));
  });
  graph().scope.statements.push({ kind: 'loop', body: scope });
}

/** Counts from `first` while under `end`, both unsigned. `skipIf` goes on to the next count. */
export function forRange(
  first: I32 | number,
  end: I32 | number,
  step: I32 | number,
  body: (index: I32, skipIf: (condition: I32) => void) => void,
): void {
  const counter = new Variable(coerce(I32, first));
  repeat((loop) => {
    const index = counter.get();
    loop.exitIf(index.below(end).isZero());
    counter.set(index.add(step));
    body(index, loop.restartIf);
    return I32.of(1);
  });
}

/** Calls a function that the host gave to `instantiate`. */
export function callHost(name: string, ...parameters: I32[]): I32 {
  const { hostFunctions } = graph();
  if (!hostFunctions.some((known) => known.name === name)) hostFunctions.push({ name, parameters: parameters.length });
  const index = hostFunctions.findIndex((known) => known.name === name);
  return new I32(
    graph().ordered(
      WasmType.i32,
      [Op.call, ...unsigned(index)],
      parameters.map((value) => value.node),
    ),
  );
}
