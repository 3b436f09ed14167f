// Float arithmetic. A NaN that it produces is the type's positive quiet NaN, whatever NaN went in.
import { F64, classify, isNegative } from '../../formats';
import type { Arithmetic, RoundingMode } from '../../formats';
import { formatOf } from '../../ir';
import type { Type } from '../../ir';
import { suggestNonzero } from '../../opdef';
import type { Evaluation, InputSuggestion, OpDefinition } from '../../opdef';
import { Formula, Outcome } from '../../tensor';
import type { Tensor } from '../../tensor';
import {
  FLOAT_OP,
  elementwiseLayout,
  fastmath,
  fastmathCheck,
  fastmathGuard,
  fieldOp,
  roundingMode,
  roundingModeOf,
  sameTypeOp,
  unguarded,
} from './shared';
import type { Modifier } from './shared';

type Binary = (a: number, b: number) => number;

/** For one pair of elements, and for many at once. */
interface Operation {
  readonly apply: Binary;
  readonly formula: (a: Formula, b: Formula) => Formula | undefined;
}

function binaryOp(
  name: string,
  summary: string,
  operation: (evaluation: Evaluation) => Operation,
  { modifiers = [fastmath], suggest }: { modifiers?: Modifier[]; suggest?: InputSuggestion } = {},
): OpDefinition {
  return sameTypeOp({
    ...FLOAT_OP,
    name,
    summary,
    operandNames: ['lhs', 'rhs'],
    modifiers,
    suggest,
    evaluate(evaluation) {
      const { numerics } = evaluation;
      const [lhs, rhs] = [numerics.reals(evaluation.operand(0)), numerics.reals(evaluation.operand(1))];
      const [{ apply, formula }, guard] = [operation(evaluation), fastmathGuard(evaluation) ?? unguarded];
      const layout = elementwiseLayout(evaluation);
      const checkedFormula = (): Formula | undefined => {
        const check = fastmathCheck(evaluation);
        const result = formula(check(Formula.read(evaluation.operand(0))), check(Formula.read(evaluation.operand(1))));
        return result === undefined ? undefined : check(result);
      };
      const each = (): Tensor => numerics.fillReals(layout, (i) => guard(apply(guard(lhs(i)), guard(rhs(i)))));
      return numerics.map({ layout, formula: checkedFormula }, each);
    },
  });
}

type BinaryOperation = Exclude<keyof Arithmetic, 'round' | 'fma'>;

function roundedFormula(
  step: BinaryOperation,
  element: Type,
  mode: RoundingMode = 'to_nearest_even',
): Operation['formula'] {
  if (mode === 'to_nearest_even') return (a, b) => Formula[step](a, b, element);
  // In another mode, f64 decides a narrower product or quotient, but can lose a term of a sum.
  const isDecided = formatOf(element) !== F64 && (step === 'multiply' || step === 'divide');
  return (a, b) => (isDecided ? Formula.round(Formula[step](a, b), element, mode) : undefined);
}

function roundedOp(name: string, summary: string, step: BinaryOperation, suggest?: InputSuggestion): OpDefinition {
  return binaryOp(
    name,
    `${summary}, rounded once: to nearest even, unless a rounding keyword says otherwise.`,
    (evaluation) => {
      const mode = evaluation.rules.roundedFloatArithmetic ? roundingModeOf(evaluation.op) : undefined;
      const { element } = evaluation.operand(0);
      return {
        apply: evaluation.numerics.arithmetic(element, mode)[step],
        formula: roundedFormula(step, element, mode),
      };
    },
    { modifiers: [{ ...roundingMode, when: (rules) => rules.roundedFloatArithmetic }, fastmath], suggest },
  );
}

const LARGER: Operation = { apply: Math.max, formula: Formula.max };
const SMALLER: Operation = { apply: Math.min, formula: Formula.min };
const remainder: Binary = (a, b) => a % b;

const ignoringNan = ({ apply, formula }: Operation): Operation => ({
  apply: (a, b) => (Number.isNaN(a) ? b : Number.isNaN(b) ? a : apply(a, b)),
  formula: (a, b) => Formula.ignoringNan((x, y) => formula(x, y)!, a, b),
});

export const FLOAT_OPS: readonly OpDefinition[] = [
  roundedOp('addf', 'The sum of two floats', 'add'),
  roundedOp('subf', 'The difference of two floats', 'subtract'),
  roundedOp('mulf', 'The product of two floats', 'multiply'),
  roundedOp('divf', 'The quotient of two floats', 'divide', suggestNonzero),
  binaryOp(
    'remf',
    'What is left of lhs after a division rounded toward zero. It is exact and has the sign of lhs.',
    () => ({ apply: remainder, formula: (a, b) => Formula.apply({ compute: remainder }, a, b) }),
    { suggest: suggestNonzero },
  ),
  binaryOp('maximumf', 'The larger of two floats, with -0 below +0. NaN if either is NaN.', () => LARGER),
  binaryOp('minimumf', 'The smaller of two floats, with -0 below +0. NaN if either is NaN.', () => SMALLER),
  binaryOp('maxnumf', 'The larger of two floats, passing over a NaN. Of -0 and +0 it may give either; here, +0.', () =>
    ignoringNan(LARGER),
  ),
  binaryOp('minnumf', 'The smaller of two floats, passing over a NaN. Of -0 and +0 it may give either; here, -0.', () =>
    ignoringNan(SMALLER),
  ),
  binaryOp('maximumnumf', 'The larger of two floats, passing over any NaN, with -0 below +0.', () =>
    ignoringNan(LARGER),
  ),
  binaryOp('minimumnumf', 'The smaller of two floats, passing over any NaN, with -0 below +0.', () =>
    ignoringNan(SMALLER),
  ),
  fieldOp('negf', 'Flips the sign of a float.', {
    fields: (fields) => ({ ...fields, negative: !fields.negative }),
    number: (x) => -x,
    formula: Formula.negate,
  }),
  fieldOp('flush_denormals', 'Turns a subnormal into a zero of the same sign, and leaves any other float as it is.', {
    fields: (fields, format) => (classify(format, fields) === 'subnormal' ? { ...fields, mantissa: 0 } : fields),
    number: (x, format) => (format.hasSubnormals && Math.abs(x) < format.minNormal ? (isNegative(x) ? -0 : 0) : x),
    formula: (x, format) =>
      Formula.select(Formula.compare(Outcome.Less, Formula.abs(x), format.minNormal), Formula.multiply(x, 0), x),
  }),
];
