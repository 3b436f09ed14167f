// vector.contract. It sums as the default lowering of -convert-vector-to-llvm does, which fuses nothing.
import type { SumPlan } from '../../formats';
import { elementCount, elementOf, pickedDimensions, quoted, requireAttribute } from '../../ir';
import type { Attribute, Operation, Shape } from '../../ir';
import { affineMapKind, arrayKind, firstFinding, plainEnumKind } from '../../opdef';
import type { Check, Directive, Evaluation } from '../../opdef';
import { chooseSum, contract, policyOf, stridedIndex, stridesOf } from '../../tensor';
import type { Loop, Tensor } from '../../tensor';
import { COMBINES_REALS, KIND_OR_ADD, combining, kindFits, kindOf } from './combining';
import {
  axesOf,
  defineVectorOp,
  laneReader,
  sameElements,
  scalarOrVector,
  shapeNamed,
  typeNamed,
  vector,
} from './shared';

const ITERATOR = 'vector.iterator_type';
const OPERANDS = ['lhs', 'rhs', 'acc'];
const TRAIT = ['indexing_maps', 'iterator_types', 'kind'];

const mapItems = (attribute: Attribute, change: (item: Attribute) => Attribute): Attribute =>
  attribute.kind === 'array' ? { kind: 'array', items: attribute.items.map(change) } : attribute;

/** The leading dictionary, which is often an alias, and in which iterators are strings. */
const trait: Directive = {
  spells: TRAIT,
  parse(parser) {
    const [span, given] = [parser.here(), parser.attribute()];
    if (given.kind !== 'dictionary')
      return parser.fail('needs a dictionary with indexing_maps and iterator_types', span);
    const asEnum = (item: Attribute): Attribute =>
      item.kind === 'string' ? { kind: 'enum', name: ITERATOR, cases: [item.value] } : item;
    for (const [name, value] of given.entries)
      parser.setAttribute(name, name === 'iterator_types' ? mapItems(value, asEnum) : value);
  },
  print(printer, op) {
    const asString = (item: Attribute): Attribute =>
      item.kind === 'enum' ? { kind: 'string', value: item.cases[0]! } : item;
    const entries = TRAIT.map(
      (name) => [name, mapItems(op.attributes.get(name) ?? KIND_OR_ADD.default!, asString)] as const,
    );
    printer.write(` ${printer.attribute({ kind: 'dictionary', entries: new Map(entries) })}`);
  },
};

const iteratorsOf = (op: Operation): string[] =>
  requireAttribute(op, 'iterator_types', 'array').items.flatMap((item) => (item.kind === 'enum' ? item.cases : []));

/** The loop behind each dimension of lhs, rhs and acc; undefined for a map that does not just pick different loops. */
function loopsOfOperands(op: Operation): (Shape | undefined)[] {
  const { length } = iteratorsOf(op);
  return requireAttribute(op, 'indexing_maps', 'array').items.map((item) => {
    const picked =
      item.kind === 'affine-map' && item.map.dimensions === length ? pickedDimensions(item.map) : undefined;
    return new Set(picked).size === picked?.length ? picked : undefined;
  });
}

interface Nest {
  /** Of each loop. */
  readonly sizes: Shape;
  readonly lhs: Shape;
  readonly rhs: Shape;
  readonly parallel: Shape;
  readonly summed: Shape;
}

function nestOf(op: Operation): Nest {
  const [lhs, rhs, parallel] = loopsOfOperands(op) as [Shape, Shape, Shape];
  const [loops, extents] = [
    [...lhs, ...rhs],
    [...shapeNamed(op, 'lhs'), ...shapeNamed(op, 'rhs')],
  ];
  const all = axesOf(iteratorsOf(op));
  const sizes = all.map((loop) => extents[loops.indexOf(loop)] ?? NaN);
  return { sizes, lhs, rhs, parallel, summed: all.filter((loop) => !parallel.includes(loop)) };
}

const mapsFit: Check = (op) => {
  const maps = loopsOfOperands(op);
  if (maps.length !== OPERANDS.length) return `needs 3 indexing maps, but has ${maps.length}`;
  return firstFinding(OPERANDS, (name, i) =>
    maps[i]?.length === shapeNamed(op, name).length
      ? undefined
      : `needs a map for ${name} that picks ${shapeNamed(op, name).length} different loops of its ${iteratorsOf(op).length}`,
  );
};

const loopsFit: Check = (op) => {
  const [{ sizes, parallel }, maps] = [nestOf(op), loopsOfOperands(op)];
  return (
    firstFinding(iteratorsOf(op), (iterator, loop) => {
      if (iterator !== 'parallel' && iterator !== 'reduction') return `has the unknown iterator type "${iterator}"`;
      if (Number.isNaN(sizes[loop])) return `has the loop d${loop}, which neither lhs nor rhs uses`;
      const isParallel = iterator === 'parallel';
      return isParallel === parallel.includes(loop)
        ? undefined
        : `has the ${iterator} loop d${loop}, which the map of acc must ${isParallel ? 'use' : 'leave out'}`;
    }) ??
    firstFinding(OPERANDS, (name, i) =>
      firstFinding(shapeNamed(op, name), (size, axis) => {
        const loop = maps[i]![axis]!;
        return size === sizes[loop]
          ? undefined
          : `gives the loop d${loop} the size ${sizes[loop]}, but in ${name} it is ${size}`;
      }),
    )
  );
};

const factorsFit: Check = (op) => {
  const [factor, sum] = [elementOf(typeNamed(op, 'lhs')), elementOf(typeNamed(op, 'acc'))];
  return (factor.kind === 'float') === (sum.kind === 'float')
    ? undefined
    : `cannot add products of ${quoted(factor)} to ${quoted(sum)}`;
};

/**
 * LLVM unrolls the parallel loops one by one. If that leaves a matrix times a vector, with the summed loop last, it sums
 * the products from zero and adds the accumulator afterwards. Any other sum starts from the accumulator.
 */
function addsAccumulatorLast({ lhs, rhs, parallel, summed }: Nest): boolean {
  const ownLoops = (own: Shape, other: Shape): Shape =>
    own.filter((loop) => parallel.includes(loop) && !other.includes(loop));
  const unrolledLast = [...ownLoops(lhs, rhs), ...ownLoops(rhs, lhs)].at(-1);
  return summed.length === 1 && unrolledLast !== undefined && unrolledLast < summed[0]!;
}

function loopsOf({ operand }: Evaluation, { sizes, lhs, rhs }: Nest, loops: Shape): Loop[] {
  const [a, b] = [stridesOf(operand(0).shape), stridesOf(operand(1).shape)];
  return loops.map((loop) => ({ size: sizes[loop]!, a: a[lhs.indexOf(loop)] ?? 0, b: b[rhs.indexOf(loop)] ?? 0 }));
}

/** For integers, which wrap, for a mask, and for kinds other than a sum. */
function contractEach(evaluation: Evaluation, nest: Nest, mask: Tensor | undefined, plan?: SumPlan): Tensor {
  const { sizes, parallel, summed } = nest;
  const order = [...parallel, ...summed];
  const loops = loopsOf(evaluation, nest, order);
  const shape = loops.map(({ size }) => size);
  const walk = (strides: Shape): ((turn: number) => number) => stridedIndex(shape, strides);
  const [aAt, bAt] = [walk(loops.map(({ a }) => a)), walk(loops.map(({ b }) => b))];
  const laneAt = walk(order.map((loop) => stridesOf(sizes)[loop]!));
  const [count, isOn] = [elementCount(shape.slice(parallel.length)), laneReader(evaluation.numerics, mask)];
  const [{ numerics }, layout] = [evaluation, evaluation.result(evaluation.operand(2).shape)];
  if (plan) {
    const [a, b, initial] = evaluation.operands.map((tensor) => numerics.reals(tensor));
    const sum = numerics.productSum(plan, count);
    const totalAt = (index: number): number => {
      for (let k = 0, turn = index * count; k < count; k++, turn++)
        if (isOn(laneAt(turn))) sum.put(k, a!(aAt(turn)), b!(bAt(turn)), 1, 1);
      return sum.take(initial!(index));
    };
    return numerics.fillReals(layout, totalAt, policyOf(plan));
  }
  return combining(evaluation, layout, ({ read, multiply, fold, fill }) => {
    const [a, b, initial] = evaluation.operands.map(read);
    return fill((index) =>
      fold(initial!(index), (take) => {
        for (let turn = index * count; turn < (index + 1) * count; turn++)
          if (!mask || isOn(laneAt(turn))) take(multiply(a!(aAt(turn)), b!(bAt(turn))));
      }),
    );
  });
}

export const contractOp = defineVectorOp({
  name: 'contract',
  summary:
    'Multiplies two vectors along the loops that its maps describe, and adds the products to an accumulator. Factors are first cast to the accumulator’s type, in which each product and each partial sum is rounded.',
  operands: [vector('lhs'), vector('rhs'), { name: 'acc', type: scalarOrVector }],
  results: [{ name: 'result', type: scalarOrVector }],
  attributes: [
    { name: 'indexing_maps', kind: arrayKind(affineMapKind) },
    { name: 'iterator_types', kind: arrayKind(plainEnumKind(ITERATOR, ['parallel', 'reduction'])) },
    KIND_OR_ADD,
  ],
  format: '@trait $lhs, $rhs, $acc attr-dict : type($lhs), type($rhs) into type($result)',
  directives: { trait },
  implied: { acc: 'result' },
  checks: [sameElements('lhs', 'rhs'), factorsFit, mapsFit, loopsFit, kindFits],
  maskShape: (op) => nestOf(op).sizes,
  onReals: COMBINES_REALS,
  accuracy: 'exact-in-order',
  sumsProducts: true,
  evaluate(evaluation, masking) {
    const { op, operand, result } = evaluation;
    const [nest, layout] = [nestOf(op), result(operand(2).shape)];
    const addsFloats = layout.element.kind === 'float' && kindOf(op) === 'add';
    const plan = addsFloats ? chooseSum(evaluation, operand(0), operand(1), layout.element) : undefined;
    if (masking || !addsFloats) return [contractEach(evaluation, nest, masking?.mask, plan)];
    return [
      contract(evaluation, {
        layout,
        accumulator: layout.element,
        a: { tensor: operand(0) },
        b: { tensor: operand(1) },
        parallel: loopsOf(evaluation, nest, nest.parallel),
        summed: loopsOf(evaluation, nest, nest.summed),
        ...(!plan && addsAccumulatorLast(nest) ? { bias: operand(2) } : { initial: operand(2) }),
      }),
    ];
  },
  sample: () => ({
    operands: ['vector<2x4xf16>', 'vector<4x3xf16>', 'vector<2x3xf32>'],
    attributes: [
      'indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]',
      `iterator_types = [#${ITERATOR}<parallel>, #${ITERATOR}<parallel>, #${ITERATOR}<reduction>]`,
    ].join(', '),
    results: ['vector<2x3xf32>'],
  }),
});
