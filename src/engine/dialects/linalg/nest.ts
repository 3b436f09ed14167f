// A structured op with the sizes of one run, and what its body shows of itself.
import { INDEX_ORDER, holdsAllOf } from '../../formats';
import type { SumPlan } from '../../formats';
import { LIMITS, childOps, findAttribute, formatOf, walk } from '../../ir';
import type { Block, Operation, Shape, Value } from '../../ir';
import type { Evaluation } from '../../opdef';
import { EvaluationError, chooseSum } from '../../tensor';
import type { Layout } from '../../tensor';
import type { Indexed } from './loops';

export interface Nest {
  readonly evaluation: Evaluation;
  /** It has an argument for each input, and then for each output. */
  readonly body: Block;
  readonly sizes: Shape;
  readonly inputs: readonly Indexed[];
  readonly outputs: readonly Indexed[];
  readonly layouts: readonly Layout[];
  /** The loops that count through each output and those that are left, if all outputs agree on them. */
  readonly loops?: { readonly parallel: readonly (readonly number[])[]; readonly reduced: readonly number[] };
}

export const yieldedBy = (body: Block): readonly Value[] => body.operations.at(-1)!.operands;

export function countUses(body: Block): Map<Value, number> {
  const uses = new Map<Value, number>();
  for (const child of body.operations)
    walk(child, ({ operands }) => operands.forEach((value) => uses.set(value, (uses.get(value) ?? 0) + 1)));
  return uses;
}

export const countOps = (ops: readonly Operation[]): number =>
  ops.reduce((count, op) => count + 1 + countOps(childOps(op)), 0);

/** A body that adds a term, or a product of two factors, to its only output. */
export interface Sum {
  readonly factors: readonly [Value] | readonly [Value, Value];
  /** The factors before any cast that only widens them. A chip's instruction goes by these types. */
  readonly narrow: readonly Value[];
  /** The addition, and the multiplication if there is one. */
  readonly ops: readonly Operation[];
}

/** Flags that allow a compiler more, but leave no result undefined. */
const HARMLESS_FLAGS = ['none', 'reassoc', 'contract', 'nsz', 'arcp', 'afn'];

const isPlain = (op: Operation): boolean =>
  [...op.attributes.keys()].every((name) =>
    findAttribute(op, name, 'enum')?.cases.every((flag) => HARMLESS_FLAGS.includes(flag)),
  );

function beforeWidening(value: Value, nest: Nest): Value {
  const { evaluation, body } = nest;
  const op = value.definingOp;
  if (op?.parent !== body || evaluation.ops.get(op.name)?.passesOn !== 'cast' || op.operands.length > 1) return value;
  const [from, to] = [formatOf(op.operands[0]!.type), formatOf(value.type)];
  const widens = from?.kind === 'float' && to?.kind === 'float' && holdsAllOf(to, from);
  return widens ? beforeWidening(op.operands[0]!, nest) : value;
}

export function findSum(nest: Nest): Sum | undefined {
  const { body, inputs, outputs, loops } = nest;
  const [total, format] = [body.arguments[inputs.length], formatOf(outputs[0]!.tensor.element)];
  const isExactInF64 = format?.kind === 'float' || (format && format.bits > 1 && format.bits <= 32);
  if (!total || outputs.length > 1 || !loops?.reduced.length || !isExactInF64) return undefined;
  const uses = countUses(body);
  // A chip's instruction adds the products whatever flags the body has.
  const hasModel = format.kind === 'float' && (nest.evaluation.semantics.sums ?? INDEX_ORDER) !== INDEX_ORDER;
  const madeBy = (value: Value, name: string): Operation | undefined => {
    const op = value.definingOp;
    const matches = op?.parent === body && new RegExp(`^arith\\.${name}[fi]\\b`).test(op.name);
    return matches && uses.get(value) === 1 && (isPlain(op) || hasModel) ? op : undefined;
  };
  const addition = madeBy(yieldedBy(body)[0]!, 'add');
  if (!addition?.operands.includes(total) || uses.get(total) !== 1) return undefined;
  const term = addition.operands.find((value) => value !== total)!;
  const product = madeBy(term, 'mul');
  if (!product) return { factors: [term], narrow: [term], ops: [addition] };
  const narrow = product.operands.map((factor) => beforeWidening(factor, nest));
  return { factors: [product.operands[0]!, product.operands[1]!], narrow, ops: [addition, product] };
}

/** Undefined where the body's own order holds. A sum of terms that are no products always keeps it. */
export function planOf({ evaluation, layouts }: Nest, sum: Sum | undefined): SumPlan | undefined {
  const [a, b] = sum?.narrow.map(({ type }) => ({ element: type })) ?? [];
  return a && b && chooseSum(evaluation, a, b, layouts[0]!.element);
}

const WAYS = {
  products: 'products',
  tensors: 'operations',
  scalars: 'operations that run one at a time',
} as const;

export function requireWithinLimit(way: keyof typeof WAYS, count: number): void {
  const limit = LIMITS.structuredWork[way];
  if (count > limit)
    throw new EvaluationError(`its loops hold ${BigInt(count)} ${WAYS[way]}, which is past the limit of ${limit}`);
}
