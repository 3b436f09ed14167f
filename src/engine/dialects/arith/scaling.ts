// Casts that apply a scale. The scale, once read, is cast to the wide type, where the product or quotient is rounded.
import { E8M0, F64, createScaleReader } from '../../formats';
import { floatType, isShaped, operandType } from '../../ir';
import type { Type } from '../../ir';
import { defineOp, elementwise, printInRemark, suggestScale } from '../../opdef';
import type { Evaluation, OpDefinition, Remark } from '../../opdef';
import { Formula } from '../../tensor';
import type { Reader, Tensor } from '../../tensor';
import {
  castCompatible,
  describeWidths,
  elementwiseLayout,
  fastmathCheck,
  fastmathGuard,
  floatLike,
  operandsThen,
  optionalFastmath,
  roundingMode,
  roundingModeOf,
  sameTensorDimensions,
  typeOf,
  unguarded,
  widthOf,
} from './shared';
import type { CastObjection, Modifier } from './shared';

function factorReader(evaluation: Evaluation, wide: Type): Reader {
  const { op, numerics, semantics } = evaluation;
  const scale = numerics.reals(evaluation.operand(1));
  const asRead = createScaleReader(semantics.scaleReading, (reason) => numerics.markUndefined(reason));
  const { round } = numerics.arithmetic(wide);
  const isShared = !isShaped(operandType(op, 1));
  return (i) => round(asRead(scale(isShared ? 0 : i)));
}

/** An f64 scale is left out, since the `exponent` reading rounds that twice. */
function factorFormula({ operand, semantics: { scaleReading } }: Evaluation, wide: Type): Formula | undefined {
  const scale = Formula.read(operand(1));
  if (scaleReading === 'value') return Formula.round(scale, wide);
  const mode = scaleReading === 'nearest' ? 'to_nearest_even' : 'toward_zero';
  return operand(1).format === F64 ? undefined : Formula.round(Formula.round(scale, floatType(E8M0), mode), wide);
}

function scaleUp(evaluation: Evaluation): Tensor {
  const { numerics } = evaluation;
  const layout = elementwiseLayout(evaluation);
  const [input, factor] = [numerics.reals(evaluation.operand(0)), factorReader(evaluation, layout.element)];
  const [{ round, multiply }, guard] = [numerics.arithmetic(layout.element), fastmathGuard(evaluation) ?? unguarded];
  const formula = (): Formula | undefined => {
    const [check, factors] = [fastmathCheck(evaluation), factorFormula(evaluation, layout.element)];
    const widened = Formula.round(check(Formula.read(evaluation.operand(0))), layout.element);
    return factors && check(Formula.multiply(widened, check(factors), layout.element));
  };
  const each = (): Tensor =>
    numerics.fillReals(layout, (i) => guard(multiply(round(guard(input(i))), guard(factor(i)))));
  return numerics.map({ layout, formula }, each);
}

function scaleDown(evaluation: Evaluation): Tensor {
  const { op, numerics } = evaluation;
  const [wide, layout] = [evaluation.operand(0).element, elementwiseLayout(evaluation)];
  const [input, factor] = [numerics.reals(evaluation.operand(0)), factorReader(evaluation, wide)];
  const [{ divide }, guard] = [numerics.arithmetic(wide), fastmathGuard(evaluation) ?? unguarded];
  const { round } = numerics.arithmetic(layout.element, roundingModeOf(op));
  const formula = (): Formula | undefined => {
    const [check, factors] = [fastmathCheck(evaluation), factorFormula(evaluation, wide)];
    const quotient = factors && Formula.divide(check(Formula.read(evaluation.operand(0))), check(factors), wide);
    return quotient && check(Formula.round(check(quotient), layout.element, roundingModeOf(op)));
  };
  const each = (): Tensor =>
    numerics.fillReals(layout, (i) => guard(round(guard(divide(guard(input(i)), guard(factor(i)))))));
  return numerics.map({ layout, formula }, each);
}

const scaleAsRead: Remark = ({ op, operand, numerics, semantics: { scaleReading } }, index) => {
  const written = numerics.reals(operand(1))(isShaped(operandType(op, 1)) ? index : 0);
  const read = createScaleReader(scaleReading)(written);
  const effect = Object.is(read, written) ? 'is used as it is' : `acts as ${printInRemark(read)}`;
  return `Under the ${scaleReading} reading, the scale ${printInRemark(written)} ${effect}.`;
};

interface ScalingOp {
  readonly name: string;
  readonly summary: string;
  readonly result: 'wider' | 'narrower';
  readonly modifiers: readonly Modifier[];
  readonly sampleTypes: readonly [from: string, to: string];
  readonly evaluate: (evaluation: Evaluation) => Tensor;
}

function scalingOp({ name, summary, result, modifiers, sampleTypes, evaluate }: ScalingOp): OpDefinition {
  const objection: CastObjection = (from, to) =>
    (result === 'wider' ? widthOf(to) > widthOf(from) : widthOf(to) < widthOf(from))
      ? undefined
      : `The result must be ${result} than the input, but ${describeWidths(from, to)}. The scale may have any float type.`;
  return defineOp({
    name: `arith.${name}`,
    summary: `${summary} What a scale that is not a power of two means depends on the scale reading.`,
    operands: [
      { name: 'in', type: floatLike },
      { name: 'scale', type: floatLike, suggest: suggestScale },
    ],
    results: [{ name: 'out', type: floatLike }],
    attributes: modifiers,
    syntax: {
      kind: 'sequence',
      elements: operandsThen(modifiers, typeOf('in'), ',', typeOf('scale'), 'to', typeOf('out')),
    },
    checks: [sameTensorDimensions, castCompatible(objection), elementwise],
    evaluate: (evaluation) => [evaluate(evaluation)],
    scaleOperand: 1,
    remark: scaleAsRead,
    accuracy: 'exact-in-order',
    sample: ([input = sampleTypes[0], scale = 'f8E8M0FNU', output = sampleTypes[1]]) => ({
      operands: [input, scale],
      results: [output],
    }),
  });
}

export const scalingExtf = scalingOp({
  name: 'scaling_extf',
  summary: 'Widens a float and multiplies it by a scale, in the result type.',
  result: 'wider',
  modifiers: [optionalFastmath],
  sampleTypes: ['f4E2M1FN', 'f32'],
  evaluate: scaleUp,
});

export const scalingTruncf = scalingOp({
  name: 'scaling_truncf',
  summary: 'Divides a float by a scale, in its own type, and rounds the quotient to a narrower one.',
  result: 'narrower',
  modifiers: [roundingMode, optionalFastmath],
  sampleTypes: ['f32', 'f4E2M1FN'],
  evaluate: scaleDown,
});
