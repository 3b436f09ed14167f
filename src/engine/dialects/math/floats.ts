// The math dialect's functions of floats. Each is computed in f64 and rounded once.
import { codeOfFields, fieldsOf } from '../../formats';
import type { FloatFormat } from '../../formats';
import { I1, withElement } from '../../ir';
import { defineRunOp, elementwise, sameOperandsAndResultShape, suggestPositive } from '../../opdef';
import type { Accuracy, Evaluation, InputSuggestion, OpDefinition } from '../../opdef';
import { Formula, requireFormat } from '../../tensor';
import type { Reader, Tensor } from '../../tensor';
import {
  FLOAT_OP,
  boolLike,
  elementwiseLayout,
  fastmath,
  fastmathCheck,
  fastmathGuard,
  fieldOp,
  floatLike,
  integerLike,
  sameTypeOp,
  unguarded,
} from '../arith/shared';
import { erf, erfc, estimateErf } from '../tosa/elementwise/erf';

type Compute = (a: number, b: number) => number;
type Row = readonly [name: string, meaning: string, compute: Compute, domain?: InputSuggestion];

const suggestUnitRange: InputSuggestion = () => ({ kind: 'range', min: -1, max: 1 });
const suggestFromOne: InputSuggestion = () => ({ kind: 'range', min: 1, max: 4 });

function roundHalfAway(x: number): number {
  const whole = Math.trunc(x);
  return Math.abs(x - whole) >= 0.5 ? whole + Math.sign(x) : whole;
}

const roundHalfEven = (x: number): number =>
  Math.abs(x - Math.trunc(x)) === 0.5 ? 2 * roundHalfAway(x / 2) : roundHalfAway(x);

/** As C's `pow`. JavaScript's gives NaN in these cases. */
const power: Compute = (x, y) => (x === 1 || (x === -1 && Math.abs(y) === Infinity) ? 1 : x ** y);

const EXACT: readonly Row[] = [
  ['ceil', 'The nearest whole number at or above a float', Math.ceil],
  ['floor', 'The nearest whole number at or below a float', Math.floor],
  ['round', 'The nearest whole number. A tie goes away from zero', roundHalfAway],
  ['roundeven', 'The nearest whole number. A tie goes to the even one', roundHalfEven],
  // Rounding a root from f64 to a narrower type gives what rounding it once would.
  ['sqrt', 'The square root', Math.sqrt, suggestPositive],
  ['trunc', 'A float without its fraction', Math.trunc],
];

const APPROXIMATE: readonly Row[] = [
  ['acos', 'The arc cosine, in radians', Math.acos, suggestUnitRange],
  ['acosh', 'The inverse of the hyperbolic cosine', Math.acosh, suggestFromOne],
  ['asin', 'The arc sine, in radians', Math.asin, suggestUnitRange],
  ['asinh', 'The inverse of the hyperbolic sine', Math.asinh],
  ['atan', 'The arc tangent, in radians', Math.atan],
  ['atanh', 'The inverse of the hyperbolic tangent', Math.atanh, suggestUnitRange],
  ['cbrt', 'The cube root', Math.cbrt],
  ['cos', 'The cosine of an angle in radians', Math.cos],
  ['cosh', 'The hyperbolic cosine', Math.cosh],
  ['erf', 'The Gauss error function, which runs from -1 to 1 and underlies GELU', erf],
  ['erfc', '1 minus the error function, without the loss of digits in that subtraction', erfc],
  ['exp', 'e raised to a float', Math.exp],
  ['exp2', '2 raised to a float', (x) => 2 ** x],
  ['expm1', 'e raised to a float, minus 1. It keeps its digits near zero', Math.expm1],
  ['log', 'The natural logarithm', Math.log, suggestPositive],
  ['log10', 'The logarithm to base 10', Math.log10, suggestPositive],
  ['log1p', 'The natural logarithm of 1 plus a float. It keeps its digits near zero', Math.log1p, suggestPositive],
  ['log2', 'The logarithm to base 2', Math.log2, suggestPositive],
  ['rsqrt', '1 over the square root', (x) => 1 / Math.sqrt(x), suggestPositive],
  ['sin', 'The sine of an angle in radians', Math.sin],
  ['sinh', 'The hyperbolic sine', Math.sinh],
  ['tan', 'The tangent of an angle in radians', Math.tan],
  ['tanh', 'The hyperbolic tangent', Math.tanh],
];

const OF_TWO: readonly Row[] = [
  ['atan2', 'The angle of the point (rhs, lhs), in radians from -pi to pi', Math.atan2],
  ['powf', 'lhs raised to rhs', power, suggestPositive],
];

/** For the functions that a kernel can do better than by calling them. */
const FORMULAS: Readonly<Record<string, (x: Formula) => Formula>> = {
  ceil: Formula.ceil,
  floor: Formula.floor,
  roundeven: Formula.nearest,
  sqrt: Formula.sqrt,
  trunc: Formula.trunc,
  rsqrt: (x) => Formula.divide(1, Formula.sqrt(x)),
  erf: (x) => Formula.apply({ compute: erf, estimate: estimateErf }, x),
};

function readersOf(evaluation: Evaluation): Reader[] {
  const guard = fastmathGuard(evaluation);
  const readers = evaluation.operands.map((operand) => evaluation.numerics.reals(operand));
  return guard ? readers.map((read) => (i) => guard(read(i))) : readers;
}

function fill(evaluation: Evaluation, compute: Reader, position = 0): Tensor {
  const guard = fastmathGuard(evaluation) ?? unguarded;
  return evaluation.numerics.fillReals(elementwiseLayout(evaluation, position), (i) => guard(compute(i)));
}

function applied(evaluation: Evaluation, name: string, compute: Compute, position = 0): Tensor {
  const [a, b] = readersOf(evaluation);
  const formula = (): Formula => {
    const check = fastmathCheck(evaluation);
    const [x, y] = evaluation.operands.map((operand) => check(Formula.read(operand)));
    return check(FORMULAS[name]?.(x!) ?? Formula.apply({ compute }, x!, y));
  };
  return evaluation.numerics.map({ layout: elementwiseLayout(evaluation, position), formula }, () =>
    fill(evaluation, (i) => compute(a!(i), b ? b(i) : 0), position),
  );
}

const inMath = (definition: OpDefinition, accuracy: Accuracy = 'exact'): OpDefinition => ({
  ...definition,
  name: definition.name.replace('arith.', 'math.'),
  accuracy,
});

function rowOp([name, meaning, compute, domain]: Row, accuracy: Accuracy, operandNames = ['operand']): OpDefinition {
  const evaluate = (evaluation: Evaluation): Tensor => applied(evaluation, name, compute);
  const op = sameTypeOp({ ...FLOAT_OP, name, summary: `${meaning}.`, operandNames, modifiers: [fastmath], evaluate });
  const [first, ...others] = op.operands;
  return inMath({ ...op, operands: [{ ...first!, suggest: domain }, ...others] }, accuracy);
}

const absf = fieldOp('absf', 'The magnitude of a float.', {
  fields: (fields) => ({ ...fields, negative: false }),
  number: (x) => Math.abs(x),
  formula: Formula.abs,
});

const declaredFormat = ({ operand }: Evaluation): FloatFormat => requireFormat(operand(0).element) as FloatFormat;

const copysign = sameTypeOp({
  ...FLOAT_OP,
  name: 'copysign',
  summary: 'The magnitude of lhs with the sign of rhs.',
  operandNames: ['lhs', 'rhs'],
  modifiers: [fastmath],
  evaluate(evaluation) {
    const { numerics, operand } = evaluation;
    const [format, [lhs, rhs]] = [declaredFormat(evaluation), readersOf(evaluation)];
    // As for absf, a NaN keeps its bits wherever the sign bit is only a sign.
    if (!format.hasNegativeZero || evaluation.operands.some((given) => given.format !== format))
      return fill(evaluation, (i) => Math.abs(lhs!(i)) * (rhs!(i) < 0 || Object.is(rhs!(i), -0) ? -1 : 1));
    const [magnitudes, signs] = [numerics.codes(operand(0)), numerics.codes(operand(1))];
    return numerics.fillCodes(elementwiseLayout(evaluation), (i) => {
      for (const read of [lhs!, rhs!]) read(i);
      return codeOfFields(format, {
        ...fieldsOf(format, magnitudes(i)),
        negative: fieldsOf(format, signs(i)).negative,
      });
    });
  },
});

const fma = sameTypeOp({
  ...FLOAT_OP,
  name: 'fma',
  summary: 'a times b plus c, rounded once.',
  operandNames: ['a', 'b', 'c'],
  modifiers: [fastmath],
  evaluate(evaluation) {
    const [[a, b, c], arithmetic] = [
      readersOf(evaluation),
      evaluation.numerics.arithmetic(evaluation.operand(0).element),
    ];
    return fill(evaluation, (i) => arithmetic.fma(a!(i), b!(i), c!(i)));
  },
});

const FLAGS = '{fastmath$fastmath} attr-dict';
const COMMON = { attributes: [fastmath], checks: [elementwise] };
const floats = (...names: string[]): OpDefinition['operands'] => names.map((name) => ({ name, type: floatLike }));

const clampf = defineRunOp({
  ...COMMON,
  name: 'math.clampf',
  summary: 'A float held within [min, max]. A NaN among the three gives NaN.',
  operands: floats('value', 'min', 'max').map((spec, i) => ({
    ...spec,
    suggest: i === 0 ? undefined : () => ({ kind: 'values', values: [i === 1 ? -1 : 1] }),
  })),
  results: floats('result'),
  format: `$value to [$min, $max] ${FLAGS} : type($result)`,
  implied: { value: 'result', min: 'result', max: 'result' },
  evaluate(evaluation) {
    const [value, min, max] = readersOf(evaluation);
    const clamped: Reader = (i) => {
      if (min!(i) > max!(i)) evaluation.numerics.markUndefined('min is above max; min is stored');
      return Math.max(Math.min(value!(i), max!(i)), min!(i));
    };
    return [fill(evaluation, clamped)];
  },
  sample: ([type = 'f32']) => ({ operands: [type, type, type], results: [type] }),
});

const fpowi = defineRunOp({
  ...COMMON,
  name: 'math.fpowi',
  summary: 'A float raised to a signed integer.',
  operands: [...floats('lhs'), { name: 'rhs', type: integerLike, suggest: () => ({ kind: 'range', min: -4, max: 4 }) }],
  results: floats('result'),
  format: `$lhs, $rhs ${FLAGS} : type($lhs), type($rhs)`,
  implied: { result: 'lhs' },
  checks: [sameOperandsAndResultShape, elementwise],
  accuracy: 'within-one-ulp',
  evaluate(evaluation) {
    const [[base], exponent] = [readersOf(evaluation), evaluation.numerics.integers(evaluation.operand(1), true)];
    const raised: Reader = (i) => {
      const [x, n] = [base!(i), exponent(i)];
      // f64 cannot tell whether a large exponent is odd.
      const isNegated = n % 2n !== 0n && (x < 0 || Object.is(x, -0));
      return power(Math.abs(x), Number(n)) * (isNegated ? -1 : 1);
    };
    return [fill(evaluation, raised)];
  },
  sample: ([type = 'f32']) => ({ operands: [type, 'i32'], results: [type] }),
});

const sincos = defineRunOp({
  ...COMMON,
  name: 'math.sincos',
  summary: 'The sine and the cosine of an angle in radians.',
  operands: floats('operand'),
  results: floats('sin', 'cos'),
  format: `$operand ${FLAGS} : type($operand)`,
  implied: { sin: 'operand', cos: 'operand' },
  accuracy: 'within-one-ulp',
  evaluate: (evaluation) => [applied(evaluation, 'sin', Math.sin), applied(evaluation, 'cos', Math.cos, 1)],
  sample: ([type = 'f32']) => ({ operands: [type], results: [type, type] }),
});

const classifyOp = (name: string, meaning: string, holds: (x: number, format: FloatFormat) => boolean): OpDefinition =>
  defineRunOp({
    ...COMMON,
    name: `math.${name}`,
    summary: `Whether a float is ${meaning}.`,
    operands: floats('operand'),
    results: [
      { name: 'result', type: boolLike, typeFrom: { value: 'operand', derive: (type) => withElement(type, I1) } },
    ],
    format: '$operand attr-dict : type($operand)',
    implied: { result: (typeOf) => withElement(typeOf('operand'), I1) },
    evaluate(evaluation) {
      const [[read], format] = [readersOf(evaluation), declaredFormat(evaluation)];
      return [evaluation.numerics.fillIntegers(elementwiseLayout(evaluation), (i) => Number(holds(read!(i), format)))];
    },
    sample: ([type = 'f32']) => ({ operands: [type], results: ['i1'] }),
  });

export const FLOAT_FUNCTIONS: readonly OpDefinition[] = [
  ...[absf, copysign, fma].map((op) => inMath(op)),
  ...EXACT.map((row) => rowOp(row, 'exact')),
  ...APPROXIMATE.map((row) => rowOp(row, 'within-one-ulp')),
  ...OF_TWO.map((row) => rowOp(row, 'within-one-ulp', ['lhs', 'rhs'])),
  clampf,
  fpowi,
  sincos,
  classifyOp('isfinite', 'neither infinite nor NaN', Number.isFinite),
  classifyOp('isinf', 'infinite', (x) => Math.abs(x) === Infinity),
  classifyOp('isnan', 'NaN', Number.isNaN),
  classifyOp('isnormal', 'finite, and neither zero nor subnormal', (x, { minNormal }) =>
    Number.isFinite(x) ? Math.abs(x) >= minNormal : false,
  ),
];
