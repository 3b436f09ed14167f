import { I1, I64, integerAttribute, operandType, quoted, resultType, sameType, withElement } from '../../ir';
import type { Type } from '../../ir';
import { comparisonRemark, defineOp, numberedKeywordKind } from '../../opdef';
import type { Check, Evaluation, OpDefinition, TypeConstraint } from '../../opdef';
import { Formula, Outcome } from '../../tensor';
import type { Reader, Tensor } from '../../tensor';
import {
  boolLike,
  elementwiseLayout,
  fastmath,
  fastmathCheck,
  fastmathGuard,
  floatLike,
  integerLike,
  operandsThen,
  typeOf,
  unguarded,
} from './shared';
import type { Modifier } from './shared';

/** Each predicate, in upstream's order, with the outcomes that make it true. `?` is unordered: a NaN on either side. */
type Predicates = Readonly<Record<string, string>>;

// prettier-ignore
const INTEGER_PREDICATES: Predicates = {
  eq: '=', ne: '<>', slt: '<', sle: '<=', sgt: '>', sge: '>=', ult: '<', ule: '<=', ugt: '>', uge: '>=',
};

// prettier-ignore
const FLOAT_PREDICATES: Predicates = {
  false: '',
  oeq: '=', ogt: '>', oge: '>=', olt: '<', ole: '<=', one: '<>', ord: '<=>',
  ueq: '=?', ugt: '>?', uge: '>=?', ult: '<?', ule: '<=?', une: '<>?', uno: '?',
  true: '<=>?',
};

type Comparable = number | bigint;

const outcome = (a: Comparable, b: Comparable): string => (a < b ? '<' : a > b ? '>' : a === b ? '=' : '?');

const isUnsigned = (integerPredicate: string): boolean => integerPredicate.startsWith('u');

const OUTCOMES = Object.entries({
  '<': Outcome.Less,
  '=': Outcome.Equal,
  '>': Outcome.Greater,
  '?': Outcome.Unordered,
});

const asBools = (type: Type): Type => withElement(type, I1);

const resultIsBools: Check = (op) => {
  const wanted = asBools(operandType(op, 0));
  if (sameType(resultType(op), wanted)) return undefined;
  return {
    message: 'failed to verify that result type has i1 element type and same shape as operands',
    help: `The result must be ${quoted(wanted)}.`,
  };
};

const sameTypeOperands: Check = (op) =>
  sameType(operandType(op, 0), operandType(op, 1)) ? undefined : 'requires all operands to have the same type';

interface Comparison {
  readonly name: string;
  readonly summary: string;
  readonly type: TypeConstraint;
  readonly predicates: Predicates;
  readonly modifiers: readonly Modifier[];
  readonly sampleType: string;
  readonly reader: (evaluation: Evaluation, operand: Tensor, predicate: string) => Reader<Comparable>;
  readonly side: (evaluation: Evaluation, operand: Tensor, predicate: string) => Formula;
}

function comparisonOp({
  name,
  summary,
  type,
  predicates,
  modifiers,
  sampleType,
  reader,
  side,
}: Comparison): OpDefinition {
  const keywords = Object.keys(predicates);
  const kind = numberedKeywordKind(
    `allowed 64-bit signless integer cases: ${[...keywords.keys()].join(', ')}`,
    I64,
    keywords,
  );
  return defineOp({
    name: `arith.${name}`,
    summary,
    operands: [
      { name: 'lhs', type },
      { name: 'rhs', type, typeFrom: { value: 'lhs' } },
    ],
    results: [{ name: 'result', type: boolLike, typeFrom: { value: 'lhs', derive: asBools } }],
    attributes: [{ name: 'predicate', kind }, ...modifiers],
    syntax: {
      kind: 'sequence',
      elements: [{ element: 'attribute', name: 'predicate' }, ',', ...operandsThen(modifiers, typeOf('lhs'))],
    },
    checks: [resultIsBools, sameTypeOperands],
    lanewise: {},
    evaluate(evaluation) {
      const predicate = keywords[integerAttribute(evaluation.op, 'predicate')]!;
      const holdsFor = predicates[predicate]!;
      const [lhs, rhs] = [
        reader(evaluation, evaluation.operand(0), predicate),
        reader(evaluation, evaluation.operand(1), predicate),
      ];
      const { numerics, operand } = evaluation;
      const layout = elementwiseLayout(evaluation);
      const formula = (): Formula => {
        const outcomes = OUTCOMES.reduce((set, [sign, bit]) => (holdsFor.includes(sign) ? set | bit : set), 0);
        return Formula.compare(
          outcomes,
          side(evaluation, operand(0), predicate),
          side(evaluation, operand(1), predicate),
        );
      };
      const each = (): Tensor =>
        numerics.fillIntegers(layout, (i) => Number(holdsFor.includes(outcome(lhs(i), rhs(i)))));
      return [numerics.map({ layout, formula }, each)];
    },
    remark(evaluation, index, { codes }) {
      const predicate = keywords[integerAttribute(evaluation.op, 'predicate')]!;
      const [lhs, rhs] = evaluation.operands.map((operand) => reader(evaluation, operand, predicate)(index));
      const prefix = typeof lhs === 'bigint' && isUnsigned(predicate) ? 'Read as unsigned, ' : '';
      return prefix + comparisonRemark(lhs!, rhs!, codes[index] !== 0);
    },
    sample: ([given = sampleType, , result = 'i1']) => ({
      operands: [given, given],
      attributes: 'predicate = 2 : i64',
      results: [result],
    }),
  });
}

export const COMPARE_OPS: readonly OpDefinition[] = [
  comparisonOp({
    name: 'cmpi',
    summary: 'Compares two integers. A predicate that starts with s reads them as signed, and one with u as unsigned.',
    type: integerLike,
    predicates: INTEGER_PREDICATES,
    modifiers: [],
    sampleType: 'i32',
    reader: ({ numerics }, operand, predicate) => numerics.integers(operand, !isUnsigned(predicate)),
    side: (_, operand, predicate) => Formula.read(operand, !isUnsigned(predicate)),
  }),
  comparisonOp({
    name: 'cmpf',
    summary: 'Compares two floats. If either is NaN, a predicate that starts with o is false, and one with u is true.',
    type: floatLike,
    predicates: FLOAT_PREDICATES,
    modifiers: [fastmath],
    sampleType: 'f32',
    reader(evaluation, operand) {
      const [read, guard] = [evaluation.numerics.reals(operand), fastmathGuard(evaluation) ?? unguarded];
      return (i) => guard(read(i));
    },
    side: (evaluation, operand) => fastmathCheck(evaluation)(Formula.read(operand)),
  }),
];
