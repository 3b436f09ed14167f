// The math dialect's functions of one float, which upstream's tests and lowered programs mix with arith.
import type { OpDefinition } from '../../opdef';
import { elementwiseLayout, fastmath, fastmathGuard, floatLike, sameTypeOp, unguarded } from '../arith/shared';

type Row = readonly [name: string, meaning: string, compute: (x: number) => number];

const EXACT: readonly Row[] = [
  ['absf', 'The magnitude of a float', Math.abs],
  ['ceil', 'The nearest whole number at or above a float', Math.ceil],
  ['floor', 'The nearest whole number at or below a float', Math.floor],
  ['trunc', 'A float without its fraction', Math.trunc],
];

const APPROXIMATE: readonly Row[] = [
  ['acos', 'The arc cosine, in radians', Math.acos],
  ['asin', 'The arc sine, in radians', Math.asin],
  ['atan', 'The arc tangent, in radians', Math.atan],
  ['cos', 'The cosine of an angle in radians', Math.cos],
  ['exp', 'e raised to a float', Math.exp],
  ['exp2', '2 raised to a float', (x) => 2 ** x],
  ['log', 'The natural logarithm', Math.log],
  ['log2', 'The logarithm to base 2', Math.log2],
  ['sin', 'The sine of an angle in radians', Math.sin],
  ['sqrt', 'The square root', Math.sqrt],
  ['tan', 'The tangent of an angle in radians', Math.tan],
  ['tanh', 'The hyperbolic tangent', Math.tanh],
];

function unaryOp([name, meaning, compute]: Row, accuracy: OpDefinition['accuracy']): OpDefinition {
  const definition = sameTypeOp({
    name,
    summary: `${meaning}.`,
    operandNames: ['operand'],
    type: floatLike,
    modifiers: [fastmath],
    sampleType: 'f32',
    evaluate(evaluation) {
      const { numerics } = evaluation;
      const [read, guard] = [numerics.reals(evaluation.operand(0)), fastmathGuard(evaluation) ?? unguarded];
      return numerics.fillReals(elementwiseLayout(evaluation), (i) => guard(compute(guard(read(i)))));
    },
  });
  return { ...definition, name: `math.${name}`, accuracy };
}

export const MATH_OPS: readonly OpDefinition[] = [
  ...EXACT.map((row) => unaryOp(row, 'exact')),
  ...APPROXIMATE.map((row) => unaryOp(row, 'within-one-ulp')),
];
