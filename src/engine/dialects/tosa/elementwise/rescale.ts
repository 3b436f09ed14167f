import { addExact, clamp, integerFormat, integerOfCode, powerOfTwo, ratio, toNumber } from '../../../formats';
import type { IntegerFormat } from '../../../formats';
import { boolAttribute, codeAt, elementCount, elementOf, resultType, shapeOf } from '../../../ir';
import type { Operation } from '../../../ir';
import { anyOf, boolKind, constraint, printInRemark, signless } from '../../../opdef';
import type { AttributeSpec, Evaluation, Remark, TypeConstraint } from '../../../opdef';
import { EvaluationError, Formula } from '../../../tensor';
import type { Reader, Tensor } from '../../../tensor';
import {
  anyTensor,
  applyScale16,
  applyScale32,
  defineTosaOp,
  fitsInt32,
  keyOfOperandsAndResults,
  sampleScalar,
  smallTensor,
  zeroPointOperand,
} from '../shared';
import { requireIntegers, smallIntegers } from './kernel';
import { RESCALE_CHECKS, rescaleErrorIf, roundingModeEnabled, sidesOf, zeroPointFault } from './rescale-checks';
import type { Side } from './rescale-checks';
import { ROUNDING_MODE, SAMPLE_ROUNDING_MODE, roundsTwice, suggestMultiplier, suggestShift } from './scaling';

function vectorOf(element: TypeConstraint): TypeConstraint {
  return constraint(
    (rules) => `1D tensor of ${element.summary(rules)} values`,
    (type, rules) => type.kind === 'tensor' && shapeOf(type)?.length === 1 && element.accepts(type.element, rules),
  );
}

const requiredFlag = (name: string): AttributeSpec => ({ name, kind: boolKind });

function sideZeroPoint({ operand, numerics }: Evaluation, side: Side): Reader {
  const read = smallIntegers(numerics, operand(side.zeroPointOperand), !side.unsigned);
  const fault = zeroPointFault(side, read(0));
  if (fault) throw new EvaluationError(fault.message);
  return read;
}

/** A multiplier or shift holds one element, or one for each index of the last dimension. */
function channelReader({ operand, numerics }: Evaluation, position: number): Reader {
  const [read, channels] = [numerics.reals(operand(position)), elementCount(operand(position).shape)];
  return (index) => read(index % channels);
}

const clampedTo = (op: Operation): IntegerFormat =>
  integerFormat(requireIntegers(op, elementOf(resultType(op))).bits, !sidesOf(op)[1].unsigned);

/** The five operands, each read by an index of the result, and the format that the result is clamped to. */
interface Terms extends Record<'input' | 'multiplier' | 'shift' | 'inputZero' | 'outputZero', Reader> {
  readonly format: IntegerFormat;
}

function termsOf(evaluation: Evaluation): Terms {
  const { op, operand, numerics } = evaluation;
  const [input, output] = sidesOf(op);
  return {
    input: smallIntegers(numerics, operand(0), !input.unsigned),
    multiplier: channelReader(evaluation, 1),
    shift: channelReader(evaluation, 2),
    inputZero: sideZeroPoint(evaluation, input),
    outputZero: sideZeroPoint(evaluation, output),
    format: clampedTo(op),
  };
}

/** The specification's `apply_scale_16`, wherever its product is exact in f64. */
function scale16Formula(value: Formula, multiplier: Formula, shift: Formula): Formula {
  const product = Formula.within(Formula.multiply(value, Formula.within(multiplier, 0, Infinity)), -(2 ** 50), 2 ** 50);
  const unit = Formula.apply({ compute: powerOfTwo }, Formula.within(shift, 2, 50));
  return Formula.within(Formula.floor(Formula.add(Formula.divide(product, unit), 0.5)), -(2 ** 30), 2 ** 30);
}

function rescaleFormula({ op, operand }: Evaluation, { inputZero, outputZero, format }: Terms): Formula | undefined {
  const [multiplier, shift] = [Formula.read(operand(1)), Formula.read(operand(2))];
  const fitsChannels = [1, 2].every((position) => [1, operand(0).shape.at(-1)].includes(operand(position).shape[0]));
  if (!fitsChannels || Math.abs(outputZero(0)) >= 2 ** 29) return undefined;
  const value = Formula.subtract(Formula.read(operand(0), !sidesOf(op)[0].unsigned), inputZero(0));
  const scaled = boolAttribute(op, 'scale32')
    ? Formula.scale(value, multiplier, shift, roundsTwice(op))
    : scale16Formula(value, multiplier, shift);
  return Formula.clamp(Formula.add(scaled, outputZero(0)), Number(format.minCode), format.max);
}

function evaluate(evaluation: Evaluation): Tensor[] {
  const { op, operand, result, numerics } = evaluation;
  const [layout, terms] = [result(operand(0).shape), termsOf(evaluation)];
  const { input, multiplier, shift, inputZero, outputZero, format } = terms;
  const [min, scale32, doubleRound] = [Number(format.minCode), boolAttribute(op, 'scale32'), roundsTwice(op)];
  const markUndefined = (reason: string): void => numerics.markUndefined(reason);
  const each = (): Tensor =>
    numerics.fillIntegers(layout, (index) => {
      const value = input(index) - inputZero(0);
      const scaled = scale32
        ? applyScale32(value, multiplier(index), shift(index), doubleRound, markUndefined)
        : applyScale16(value, multiplier(index), shift(index), markUndefined);
      const offset = scaled + outputZero(0);
      if (!fitsInt32(offset)) markUndefined('adding the output zero point overflows i32');
      return clamp(offset, min, format.max);
    });
  return [numerics.map({ layout, formula: () => rescaleFormula(evaluation, terms) }, each)];
}

/** It keeps its clamp, which exporters use as the layer's ReLU. */
function evaluateOnReals(evaluation: Evaluation): Tensor[] {
  const { op, operand, result, numerics } = evaluation;
  const input = numerics.reals(operand(0));
  const [multiplier, shift] = [channelReader(evaluation, 1), channelReader(evaluation, 2)];
  const [inputZero, outputZero] = [3, 4].map((position) => numerics.reals(operand(position))(0));
  const format = clampedTo(op);
  const min = Number(format.minCode);
  const scaled: Reader = (index) => ((input(index) - inputZero!) * multiplier(index)) / 2 ** shift(index) + outputZero!;
  return [numerics.fillReals(result(operand(0).shape), (index) => clamp(scaled(index), min, format.max))];
}

const bracketed = (integer: number): string => (integer < 0 ? `(${integer})` : `${integer}`);

const remark: Remark = (evaluation, index, { codes }) => {
  const terms = termsOf(evaluation);
  const [x, multiplier, shift] = [terms.input(index), terms.multiplier(index), terms.shift(index)];
  const [inputZero, outputZero, { format }] = [terms.inputZero(0), terms.outputZero(0), terms];
  if (shift < 0) return undefined;
  const exact = addExact(ratio(BigInt(x - inputZero) * BigInt(multiplier), 1n << BigInt(shift)), outputZero);
  const rounding =
    toNumber(exact) > format.max || toNumber(exact) < Number(format.minCode)
      ? `Clamped to ${format.name},`
      : roundsTwice(evaluation.op) && shift > 31
        ? 'Rounded twice, as DOUBLE_ROUND asks,'
        : 'Rounded to nearest, with ties upward,';
  const formula = `(${x} − ${bracketed(inputZero)}) × ${multiplier} / 2^${shift} + ${bracketed(outputZero)}`;
  return `${formula} is ${printInRemark(exact)}. ${rounding} that is ${integerOfCode(format, codeAt(codes, index))}.`;
};

export const rescale = defineTosaOp({
  name: 'rescale',
  summary:
    'Requantizes integers: subtracts the input zero point, multiplies by multiplier / 2^shift with rounding, adds the output zero point and saturates.',
  operands: [
    { name: 'input', type: anyTensor },
    { name: 'multiplier', type: vectorOf(anyOf([signless(16), signless(32)])), suggest: suggestMultiplier },
    { name: 'shift', type: vectorOf(signless(8)), suggest: suggestShift },
    zeroPointOperand('input_zp'),
    zeroPointOperand('output_zp'),
  ],
  results: [{ name: 'output', type: anyTensor }],
  attributes: [
    requiredFlag('scale32'),
    ROUNDING_MODE,
    ...['per_channel', 'input_unsigned', 'output_unsigned'].map(requiredFlag),
  ],
  syntax: { kind: 'functional', bareEnums: true },
  checks: RESCALE_CHECKS,
  target: {
    typeKey: keyOfOperandsAndResults(0, 3, 4),
    constantOperands: ['multiplier', 'shift', 'input_zp', 'output_zp'],
    attributes: roundingModeEnabled,
    errorIf: rescaleErrorIf,
  },
  evaluate,
  lanewise: { parameters: [3, 4] },
  remark,
  onReals: {
    evaluate: evaluateOnReals,
    rounds: () => true,
    readsUnsigned: (op, position) => (position === 0 || position >= 3) && sidesOf(op)[position === 4 ? 1 : 0].unsigned,
    givesUnsigned: (op) => sidesOf(op)[1].unsigned,
  },
  sample: ([input = 'i32', , , output = 'i8']) => {
    const scale32 = input !== 'i48';

    const half = scale32
      ? [sampleScalar('i32', 1 << 30), sampleScalar('i8', 31)]
      : [sampleScalar('i16', 1 << 14), sampleScalar('i8', 15)];
    return {
      operands: [smallTensor(input), ...half, sampleScalar(input), sampleScalar(output)],
      attributes: `scale32 = ${scale32}, ${SAMPLE_ROUNDING_MODE}, per_channel = false, input_unsigned = false, output_unsigned = false`,
      results: [smallTensor(output)],
    };
  },
});
