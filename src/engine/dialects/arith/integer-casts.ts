import type { Evaluation, OpDefinition } from '../../opdef';
import { Formula, requireFormat } from '../../tensor';
import type { Tensor } from '../../tensor';
import {
  castOp,
  elementwiseLayout,
  fixedWidthIntegerLike,
  indexCastable,
  mustNarrow,
  mustWiden,
  nonNegativeFlag,
  nonNegativeGuard,
  overflowChecks,
  overflowFlags,
  overflowGuard,
  unguarded,
} from './shared';
import type { CastOp } from './shared';

function keepSigned(evaluation: Evaluation): Tensor {
  const { numerics } = evaluation;
  const [input, layout] = [evaluation.operand(0), elementwiseLayout(evaluation)];
  const formula = (): Formula => Formula.read(input, true);
  return numerics.map({ layout, formula }, () => numerics.fillIntegers(layout, numerics.integers(input, true)));
}

function keepUnsigned(evaluation: Evaluation): Tensor {
  const { numerics } = evaluation;
  const [input, layout] = [evaluation.operand(0), elementwiseLayout(evaluation)];
  const [read, guard] = [numerics.integers(input, false), nonNegativeGuard(evaluation)];
  const formula = (): Formula =>
    guard ? Formula.within(Formula.read(input, true), 0, Infinity) : Formula.read(input, false);
  return numerics.map({ layout, formula }, () => numerics.fillIntegers(layout, (i) => (guard ?? unguarded)(read(i))));
}

function keepLowBits(evaluation: Evaluation): Tensor {
  const { numerics } = evaluation;
  const [input, layout] = [evaluation.operand(0), elementwiseLayout(evaluation)];
  const [read, { bits }] = [numerics.integers(input, true), requireFormat(layout.element)];
  const checkOverflow = overflowGuard(evaluation, bits);
  const formula = (): Formula =>
    Formula.provided(
      Formula.read(input, true),
      ...overflowChecks(evaluation, bits, (signed) => Formula.read(input, signed)),
    );
  return numerics.map({ layout, formula }, () =>
    numerics.fillIntegers(layout, (i) => {
      const value = read(i);
      checkOverflow?.((signed) => (signed ? value : BigInt.asUintN(input.format.bits, value)));
      return value;
    }),
  );
}

type Family = Pick<CastOp, 'from' | 'to' | 'objection' | 'sampleTypes'>;

const EXTENSION: Family = {
  from: fixedWidthIntegerLike,
  to: fixedWidthIntegerLike,
  objection: mustWiden,
  sampleTypes: ['i8', 'i32'],
};

const INDEX_CAST: Family = {
  from: indexCastable,
  to: indexCastable,
  objection: (from, to) =>
    from.kind === to.kind
      ? 'Exactly one side must be index. Between integers, use arith.extsi, extui or trunci.'
      : undefined,
  sampleTypes: ['i32', 'index'],
};

const SIGNED = { evaluate: keepSigned };
const UNSIGNED = { modifiers: [nonNegativeFlag], evaluate: keepUnsigned };

export const INTEGER_CAST_OPS: readonly OpDefinition[] = [
  castOp({ ...EXTENSION, ...SIGNED, name: 'extsi', summary: 'Widens an integer with copies of its sign bit.' }),
  castOp({ ...EXTENSION, ...UNSIGNED, name: 'extui', summary: 'Widens an integer with zeros.' }),
  castOp({
    name: 'trunci',
    summary: 'Narrows an integer to its low bits.',
    from: fixedWidthIntegerLike,
    to: fixedWidthIntegerLike,
    objection: mustNarrow,
    modifiers: [overflowFlags],
    sampleTypes: ['i32', 'i8'],
    evaluate: keepLowBits,
  }),
  castOp({
    ...INDEX_CAST,
    ...SIGNED,
    name: 'index_cast',
    summary: 'Casts to or from index, which has 64 bits here. It widens with the sign bit and narrows to the low bits.',
  }),
  castOp({
    ...INDEX_CAST,
    ...UNSIGNED,
    name: 'index_castui',
    summary: 'Casts to or from index, which has 64 bits here. It widens with zeros and narrows to the low bits.',
  }),
];
