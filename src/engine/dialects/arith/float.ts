// Float arithmetic. A NaN that it produces is the type's positive quiet NaN, whatever NaN went in.
import { classify, isNegative } from '../../formats';
import type { Arithmetic } from '../../formats';
import { suggestNonzero } from '../../opdef';
import type { Evaluation, InputSuggestion, OpDefinition } from '../../opdef';
import {
  FLOAT_OP,
  elementwiseLayout,
  fastmath,
  fastmathGuard,
  fieldOp,
  roundingMode,
  roundingModeOf,
  sameTypeOp,
  unguarded,
} from './shared';
import type { Modifier } from './shared';

type Binary = (a: number, b: number) => number;

function binaryOp(
  name: string,
  summary: string,
  operation: (evaluation: Evaluation) => Binary,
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
      const [apply, guard] = [operation(evaluation), fastmathGuard(evaluation) ?? unguarded];
      return numerics.fillReals(elementwiseLayout(evaluation), (i) => guard(apply(guard(lhs(i)), guard(rhs(i)))));
    },
  });
}

function roundedOp(
  name: string,
  summary: string,
  step: Exclude<keyof Arithmetic, 'round'>,
  suggest?: InputSuggestion,
): OpDefinition {
  return binaryOp(
    name,
    `${summary}, rounded once: to nearest even, unless a rounding keyword says otherwise.`,
    (evaluation) => {
      const mode = evaluation.rules.roundedFloatArithmetic ? roundingModeOf(evaluation.op) : undefined;
      return evaluation.numerics.arithmetic(evaluation.operand(0).element, mode)[step];
    },
    { modifiers: [{ ...roundingMode, when: (rules) => rules.roundedFloatArithmetic }, fastmath], suggest },
  );
}

const ignoringNan =
  (choose: Binary): Binary =>
  (a, b) =>
    Number.isNaN(a) ? b : Number.isNaN(b) ? a : choose(a, b);

export const FLOAT_OPS: readonly OpDefinition[] = [
  roundedOp('addf', 'The sum of two floats', 'add'),
  roundedOp('subf', 'The difference of two floats', 'subtract'),
  roundedOp('mulf', 'The product of two floats', 'multiply'),
  roundedOp('divf', 'The quotient of two floats', 'divide', suggestNonzero),
  binaryOp(
    'remf',
    'What is left of lhs after a division rounded toward zero. It is exact and has the sign of lhs.',
    () => (a, b) => a % b,
    { suggest: suggestNonzero },
  ),
  binaryOp('maximumf', 'The larger of two floats, with -0 below +0. NaN if either is NaN.', () => Math.max),
  binaryOp('minimumf', 'The smaller of two floats, with -0 below +0. NaN if either is NaN.', () => Math.min),
  binaryOp('maxnumf', 'The larger of two floats, passing over a NaN. Of -0 and +0 it may give either; here, +0.', () =>
    ignoringNan(Math.max),
  ),
  binaryOp('minnumf', 'The smaller of two floats, passing over a NaN. Of -0 and +0 it may give either; here, -0.', () =>
    ignoringNan(Math.min),
  ),
  binaryOp('maximumnumf', 'The larger of two floats, passing over any NaN, with -0 below +0.', () =>
    ignoringNan(Math.max),
  ),
  binaryOp('minimumnumf', 'The smaller of two floats, passing over any NaN, with -0 below +0.', () =>
    ignoringNan(Math.min),
  ),
  fieldOp('negf', 'Flips the sign of a float.', {
    fields: (fields) => ({ ...fields, negative: !fields.negative }),
    number: (x) => -x,
  }),
  fieldOp('flush_denormals', 'Turns a subnormal into a zero of the same sign, and leaves any other float as it is.', {
    fields: (fields, format) => (classify(format, fields) === 'subnormal' ? { ...fields, mantissa: 0 } : fields),
    number: (x, format) => (format.hasSubnormals && Math.abs(x) < format.minNormal ? (isNegative(x) ? -0 : 0) : x),
  }),
];
