// The math dialect's functions of one float, which upstream's tests and lowered programs mix with arith.
import { suggestPositive } from '../../opdef';
import type { Accuracy, InputSuggestion, OpDefinition } from '../../opdef';
import { Formula } from '../../tensor';
import {
  FLOAT_OP,
  elementwiseLayout,
  fastmath,
  fastmathCheck,
  fastmathGuard,
  fieldOp,
  sameTypeOp,
  unguarded,
} from '../arith/shared';

type Row = readonly [name: string, meaning: string, compute: (x: number) => number, domain?: InputSuggestion];

const suggestUnitRange: InputSuggestion = () => ({ kind: 'range', min: -1, max: 1 });

const EXACT: readonly Row[] = [
  ['ceil', 'The nearest whole number at or above a float', Math.ceil],
  ['floor', 'The nearest whole number at or below a float', Math.floor],
  // Rounding a root from f64 to a narrower type gives what rounding it once would.
  ['sqrt', 'The square root', Math.sqrt, suggestPositive],
  ['trunc', 'A float without its fraction', Math.trunc],
];

const APPROXIMATE: readonly Row[] = [
  ['acos', 'The arc cosine, in radians', Math.acos, suggestUnitRange],
  ['asin', 'The arc sine, in radians', Math.asin, suggestUnitRange],
  ['atan', 'The arc tangent, in radians', Math.atan],
  ['cos', 'The cosine of an angle in radians', Math.cos],
  ['exp', 'e raised to a float', Math.exp],
  ['exp2', '2 raised to a float', (x) => 2 ** x],
  ['log', 'The natural logarithm', Math.log, suggestPositive],
  ['log2', 'The logarithm to base 2', Math.log2, suggestPositive],
  ['sin', 'The sine of an angle in radians', Math.sin],
  ['tan', 'The tangent of an angle in radians', Math.tan],
  ['tanh', 'The hyperbolic tangent', Math.tanh],
];

/** The functions that a kernel has an instruction for. */
const INSTRUCTIONS = new Map([
  [Math.ceil, Formula.ceil],
  [Math.floor, Formula.floor],
  [Math.sqrt, Formula.sqrt],
  [Math.trunc, Formula.trunc],
]);

const inMath = (definition: OpDefinition, accuracy: Accuracy): OpDefinition => ({
  ...definition,
  name: definition.name.replace('arith.', 'math.'),
  accuracy,
});

function unaryOp([name, meaning, compute, domain]: Row): OpDefinition {
  return sameTypeOp({
    ...FLOAT_OP,
    name,
    summary: `${meaning}.`,
    operandNames: ['operand'],
    modifiers: [fastmath],
    suggest: domain,
    evaluate(evaluation) {
      const { numerics } = evaluation;
      const [read, guard] = [numerics.reals(evaluation.operand(0)), fastmathGuard(evaluation) ?? unguarded];
      const layout = elementwiseLayout(evaluation);
      const formula = (): Formula => {
        const check = fastmathCheck(evaluation);
        const x = check(Formula.read(evaluation.operand(0)));
        return check(INSTRUCTIONS.get(compute)?.(x) ?? Formula.apply({ compute }, x));
      };
      return numerics.map({ layout, formula }, () => numerics.fillReals(layout, (i) => guard(compute(guard(read(i))))));
    },
  });
}

const absf = fieldOp('absf', 'The magnitude of a float.', {
  fields: (fields) => ({ ...fields, negative: false }),
  number: (x) => Math.abs(x),
  formula: Formula.abs,
});

export const MATH_OPS: readonly OpDefinition[] = [
  ...[absf, ...EXACT.map(unaryOp)].map((op) => inMath(op, 'exact')),
  ...APPROXIMATE.map(unaryOp).map((op) => inMath(op, 'within-one-ulp')),
];
