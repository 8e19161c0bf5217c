// Orders straight-line code by its longest chains. V8 keeps the order that it is given, and a CPU that meets one long
// chain after another cannot overlap them.
import { simd } from './binary.ts';
import { FloatOp } from './float-lanes.ts';
import { WasmType, type Node } from './graph.ts';

const SLOW = new Set([FloatOp.div, FloatOp.sqrt].map((op) => simd(op)));
const latencyOf = ({ code, type }: Node): number => (SLOW.has(code) ? 14 : type === WasmType.v128 ? 3 : 1);

/** The statements, which keep their order, with each pending value that they or `condition` need. */
export function schedule(
  statements: readonly Node[],
  condition: Node | undefined,
  isPending: (node: Node) => boolean,
): Node[] {
  const order: Node[] = [];
  const heights = new Map<Node, number>();
  function gather(node: Node): void {
    if (heights.has(node) || !isPending(node)) return;
    heights.set(node, 0);
    node.operands.forEach(gather);
    order.push(node);
  }
  for (const statement of statements) {
    statement.operands.forEach(gather);
    order.push(statement);
  }
  if (condition) gather(condition);

  let nextStatement = 0;
  for (const node of order.toReversed()) {
    let height = (heights.get(node) ?? 0) + latencyOf(node);
    if (!node.pure) nextStatement = height = Math.max(height, nextStatement);
    heights.set(node, height);
    for (const operand of node.operands) heights.set(operand, Math.max(heights.get(operand) ?? 0, height));
  }
  return order.sort((a, b) => heights.get(b)! - heights.get(a)!);
}
