// The ways in which reductions, scans and products combine numbers: `#vector.kind<...>`.
import { elementOf, enumAttribute, quoted, resultType } from '../../ir';
import type { Operation } from '../../ir';
import { plainEnumKind } from '../../opdef';
import type { AttributeSpec, Check, Evaluation, RealMeaning } from '../../opdef';
import { EvaluationError, requireFormat } from '../../tensor';
import type { Layout, Numerics, Reader, Tensor } from '../../tensor';

const INTEGER_KINDS = ['minui', 'minsi', 'maxui', 'maxsi', 'and', 'or', 'xor'];
const FLOAT_KINDS = ['minnumf', 'maxnumf', 'minimumf', 'maximumf'];

export const KIND: AttributeSpec = {
  name: 'kind',
  kind: plainEnumKind('vector.kind', ['add', 'mul', ...INTEGER_KINDS, ...FLOAT_KINDS]),
};
export const KIND_OR_ADD: AttributeSpec = { ...KIND, default: { kind: 'enum', name: 'vector.kind', cases: ['add'] } };

export const kindOf = (op: Operation): string => enumAttribute(op, KIND.name) ?? 'add';

export const kindFits: Check = (op) => {
  const element = elementOf(resultType(op));
  const isNumber = ['float', 'integer', 'index'].includes(element.kind);
  return isNumber && !(element.kind === 'float' ? INTEGER_KINDS : FLOAT_KINDS).includes(kindOf(op))
    ? undefined
    : `cannot combine ${quoted(element)} with <${kindOf(op)}>`;
};

const isUnsigned = (op: Operation): boolean => kindOf(op).endsWith('ui');

/** Sums, products and extremes of quantized integers mean what they do of floats. */
export const COMBINES_REALS: RealMeaning = { readsUnsigned: isUnsigned, givesUnsigned: isUnsigned };

/** Hands each term to `take`, in order. */
export type Terms<Item> = (take: (term: Item) => void) => void;

/** One kind of combining in one type: floats as numbers, rounded at each step, or integers as bigints, which wrap. */
export interface Combiner<Item> {
  readonly read: (tensor: Tensor) => Reader<Item>;
  readonly multiply: (a: Item, b: Item) => Item;
  readonly combine: (a: Item, b: Item) => Item;
  /** Without a `start`, from the number that changes nothing. */
  readonly fold: (start: Item | undefined, terms: Terms<Item>) => Item;
  readonly fill: (compute: Reader<Item>) => Tensor;
}

type Rule<Item> = readonly [combine: (a: Item, b: Item) => Item, identity: Item];

const folding =
  <Item>([combine, identity]: Rule<Item>): Combiner<Item>['fold'] =>
  (start, terms) => {
    let total = start;
    terms((term) => (total = total === undefined ? term : combine(total, term)));
    return total ?? identity;
  };

function floatCombiner(numerics: Numerics, layout: Layout, kind: string): Combiner<number> {
  const { add, multiply, round } = numerics.arithmetic(layout.element);
  const [pick, extreme] = kind.startsWith('min') ? [Math.min, Infinity] : [Math.max, -Infinity];
  const operations: Record<string, Rule<number>> = {
    add: [add, 0],
    mul: [multiply, 1],
    num: [(a, b) => (Number.isNaN(a) ? b : Number.isNaN(b) ? a : pick(a, b)), NaN],
  };
  if (!/^(?:add|mul|min|max)/.test(kind)) throw new EvaluationError('it needs whole numbers');
  const operation = operations[kind.endsWith('numf') ? 'num' : kind] ?? [pick, extreme];
  const sum = numerics.accumulator(layout.element);
  const addAll: Combiner<number>['fold'] = (start, terms) => {
    if (start !== undefined) sum.startAt(start);
    terms((term) => sum.add(term));
    return sum.take();
  };
  return {
    read(tensor) {
      const read = numerics.reals(tensor);
      return tensor.element.text === layout.element.text ? read : (index) => round(read(index));
    },
    multiply,
    combine: operation[0],
    fold: kind === 'add' ? addAll : folding(operation),
    fill: (compute) => numerics.fillReals(layout, compute),
  };
}

function integerCombiner(numerics: Numerics, layout: Layout, kind: string): Combiner<bigint> {
  const { bits } = requireFormat(layout.element);
  const wrap = (x: bigint): bigint => (kind.endsWith('ui') ? BigInt.asUintN(bits, x) : BigInt.asIntN(bits, x));
  const multiply = (a: bigint, b: bigint): bigint => wrap(a * b);
  const smaller = (a: bigint, b: bigint): bigint => (wrap(a) < wrap(b) ? a : b);
  const larger = (a: bigint, b: bigint): bigint => (wrap(a) > wrap(b) ? a : b);
  const lowest = -(1n << BigInt(bits - 1));
  const operations: Record<string, Rule<bigint>> = {
    add: [(a, b) => a + b, 0n],
    mul: [multiply, 1n],
    minui: [smaller, -1n],
    minsi: [smaller, ~lowest],
    maxui: [larger, 0n],
    maxsi: [larger, lowest],
    and: [(a, b) => a & b, -1n],
    or: [(a, b) => a | b, 0n],
    xor: [(a, b) => a ^ b, 0n],
  };
  const operation = operations[kind]!;
  return {
    read: (tensor) => numerics.integers(tensor, !tensor.element.text.startsWith('ui')),
    multiply,
    combine: operation[0],
    fold: folding(operation),
    fill: (compute) => numerics.fillIntegers(layout, compute),
  };
}

/** What `compute` makes with the op's kind, in the type of `layout`. */
export function combining(
  { op, numerics }: Evaluation,
  layout: Layout,
  compute: <Item>(combiner: Combiner<Item>) => Tensor,
): Tensor {
  return layout.element.kind === 'float'
    ? compute(floatCombiner(numerics, layout, kindOf(op)))
    : compute(integerCombiner(numerics, layout, kindOf(op)));
}
