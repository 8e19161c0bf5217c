import { simd } from './binary.ts';
import { F32x4, FloatOp } from './float-lanes.ts';
import type { Node } from './graph.ts';
import { Mask } from './lanes.ts';

/** The derivative of an operation, from its operands, theirs, and its result. */
type Rule = (operands: F32x4[], slopes: F32x4[], result: F32x4, slopeOf: (node: Node) => F32x4) => F32x4;

const RULES = new Map(
  Object.entries({
    add: (_, [da, db]) => da.add(db),
    sub: (_, [da, db]) => da.sub(db),
    neg: (_, [da]) => da.neg(),
    mul([a, b], [da, db], product, slopeOf) {
      // Multiplying by a reciprocal is a division, whose rule takes fewer steps.
      const [one, divisor] = b.node.operands;
      const divides = one?.constant === 1 && b.node.code === simd(FloatOp.div);
      return divides ? da.sub(product.mul(slopeOf(divisor))).mul(b) : da.mul(b).add(a.mul(db));
    },
    div: ([, b], [da, db], quotient) => da.sub(quotient.mul(db)).mul(b.reciprocal()),
    sqrt: (_, [da], root) => da.div(root.mul(2)),
    abs: ([a], [da]) => a.lt(0).pick(da.neg(), da),
    min: ([a, b], [da, db]) => b.lt(a).pick(db, da),
    max: ([a, b], [da, db]) => a.lt(b).pick(db, da),
    select: ([, , mask], [da, db]) => mask.as(Mask).pick(da, db),
  } satisfies Record<string, Rule>).map(([op, rule]): [readonly number[], Rule] => [
    simd(FloatOp[op as keyof typeof FloatOp]),
    rule,
  ]),
);

const untraceable = new WeakSet<Node>();

/** Marks a value whose slope the graph does not show, such as a loop's total, so that it never passes for a constant. */
export function withUnknownSlope(value: F32x4): F32x4 {
  untraceable.add(value.node);
  return value;
}

/**
 * Differentiates values with respect to `variable`, by the chain rule, while the kernel is built. What is read
 * from memory or rounded counts as constant.
 */
export function differentiator(variable: F32x4): (value: F32x4) => F32x4 {
  const known = new Map<Node, F32x4>([[variable.node, F32x4.of(1)]]);
  function slopeOf(node: Node): F32x4 {
    return known.getOrInsertComputed(node, () => {
      if (untraceable.has(node)) throw new RangeError('The slope of what a loop adds up is not known.');
      if (node.code.length === 0) return slopeOf(node.operands[0]); // A copy.
      const rule = RULES.get(node.code);
      const slopes = rule ? node.operands.map(slopeOf) : [];
      if (slopes.every((slope) => slope.node.constant === 0)) return F32x4.of(0);
      return rule!(
        node.operands.map((operand) => new F32x4(operand)),
        slopes,
        new F32x4(node),
        slopeOf,
      );
    });
  }
  return (value) => slopeOf(value.node);
}
