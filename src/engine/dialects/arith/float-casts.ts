// Casts that have a float on at least one side.
import { NEAREST_EVEN, integerFormat, ratio, roundExact } from '../../formats';
import type { RoundingMode } from '../../formats';
import { elementOf, resultType } from '../../ir';
import type { Evaluation, OpDefinition } from '../../opdef';
import { Formula, requireFormat } from '../../tensor';
import type { Tensor } from '../../tensor';
import {
  bitcastable,
  castOp,
  describeWidths,
  elementwiseLayout,
  fastmathCheck,
  fastmathGuard,
  fixedWidthIntegerLike,
  floatLike,
  mustKeepWidth,
  mustNarrow,
  mustWiden,
  nonNegativeFlag,
  nonNegativeGuard,
  optionalFastmath,
  roundingMode,
  roundingModeOf,
  widthOf,
} from './shared';

function floatToFloat(evaluation: Evaluation, mode?: RoundingMode): Tensor {
  const { numerics } = evaluation;
  const [input, layout, guard] = [evaluation.operand(0), elementwiseLayout(evaluation), fastmathGuard(evaluation)];
  if (!guard) return numerics.convert(input, layout.element, mode && { mode, saturate: false });
  const [read, { round }] = [numerics.reals(input), numerics.arithmetic(layout.element, mode)];
  const check = fastmathCheck(evaluation);
  const formula = (): Formula => check(Formula.round(check(Formula.read(input)), layout.element, mode));
  return numerics.map({ layout, formula }, () => numerics.fillReals(layout, (i) => guard(round(guard(read(i))))));
}

function integerToFloat(evaluation: Evaluation, signed: boolean): Tensor {
  const { numerics } = evaluation;
  const [input, layout] = [evaluation.operand(0), elementwiseLayout(evaluation)];
  const guard = signed ? undefined : nonNegativeGuard(evaluation);
  if (!guard) return numerics.convert(input, layout.element, NEAREST_EVEN, signed);
  const [read, format] = [numerics.integers(input, false), requireFormat(layout.element)];
  const each = (): Tensor =>
    numerics.fillReals(layout, (i) => {
      const integer = guard(read(i));
      // Past 2^53, going through f64 would round twice.
      return integer <= Number.MAX_SAFE_INTEGER ? Number(integer) : roundExact(format, ratio(integer)).value;
    });
  return numerics.map({ layout, formula: () => Formula.within(Formula.read(input, true), 0, Infinity) }, each);
}

function floatToInteger(evaluation: Evaluation, signed: boolean): Tensor {
  const { numerics } = evaluation;
  const layout = elementwiseLayout(evaluation);
  const read = numerics.reals(evaluation.operand(0));
  const format = integerFormat(requireFormat(layout.element).bits, signed);
  const { minCode, maxCode } = format;
  const each = (): Tensor =>
    numerics.fillIntegers(layout, (i) => {
      const whole = Math.trunc(read(i));
      if (whole >= minCode && whole <= maxCode) return BigInt(whole);
      if (Number.isNaN(whole)) {
        numerics.markUndefined('NaN has no integer value; 0 is stored');
        return 0n;
      }
      numerics.markUndefined(`the value is outside ${minCode} to ${maxCode}; the nearest limit is stored`);
      return whole < 0 ? minCode : maxCode;
    });
  const formula = (): Formula => Formula.fitting(Formula.trunc(Formula.read(evaluation.operand(0))), format);
  return numerics.map({ layout, formula }, each);
}

const FLOAT_TO_FLOAT = { from: floatLike, to: floatLike };
const ROUNDED = {
  ...FLOAT_TO_FLOAT,
  modifiers: [roundingMode, optionalFastmath],
  evaluate: (evaluation: Evaluation) => floatToFloat(evaluation, roundingModeOf(evaluation.op)),
};
const INTEGER_TO_FLOAT = { from: fixedWidthIntegerLike, to: floatLike, sampleTypes: ['i32', 'f16'] } as const;
const FLOAT_TO_INTEGER = { from: floatLike, to: fixedWidthIntegerLike, sampleTypes: ['f32', 'i32'] } as const;

export const FLOAT_CAST_OPS: readonly OpDefinition[] = [
  castOp({
    ...FLOAT_TO_FLOAT,
    name: 'extf',
    summary:
      'Casts a float to a type of more bits. It rounds only where that type lacks the range, as f16 does for f8E8M0FNU.',
    objection: mustWiden,
    modifiers: [optionalFastmath],
    sampleTypes: ['f16', 'f32'],
    evaluate: floatToFloat,
  }),
  castOp({
    ...ROUNDED,
    name: 'truncf',
    summary: 'Rounds a float to a type of fewer bits: to nearest even, unless a rounding keyword says otherwise.',
    objection: mustNarrow,
    sampleTypes: ['f32', 'f16'],
  }),
  castOp({
    ...ROUNDED,
    name: 'convertf',
    summary:
      'Rounds a float to another type of the same width: to nearest even, unless a rounding keyword says otherwise.',
    objection: mustKeepWidth,
    sampleTypes: ['f16', 'bf16'],
  }),
  castOp({
    ...INTEGER_TO_FLOAT,
    name: 'sitofp',
    summary: 'Rounds a signed integer to the nearest float.',
    evaluate: (evaluation) => integerToFloat(evaluation, true),
  }),
  castOp({
    ...INTEGER_TO_FLOAT,
    name: 'uitofp',
    summary: 'Rounds an unsigned integer to the nearest float.',
    modifiers: [nonNegativeFlag],
    evaluate: (evaluation) => integerToFloat(evaluation, false),
  }),
  castOp({
    ...FLOAT_TO_INTEGER,
    name: 'fptosi',
    summary: 'Rounds a float toward zero, to a signed integer. NaN and values that do not fit have no defined result.',
    evaluate: (evaluation) => floatToInteger(evaluation, true),
  }),
  castOp({
    ...FLOAT_TO_INTEGER,
    name: 'fptoui',
    summary:
      'Rounds a float toward zero, to an unsigned integer. NaN and values that do not fit have no defined result.',
    suggest: (op) => ({ kind: 'range', min: 0, max: Math.min(6, 2 ** widthOf(elementOf(resultType(op))) - 1) }),
    evaluate: (evaluation) => floatToInteger(evaluation, false),
    onReals: { givesUnsigned: () => true },
  }),
  castOp({
    name: 'bitcast',
    summary: 'Reads the same bits as another type of the same width.',
    from: bitcastable,
    to: bitcastable,
    objection: (from, to) =>
      widthOf(from) === widthOf(to) ? undefined : `A bitcast keeps every bit, but ${describeWidths(from, to)}.`,
    readsBits: true,
    sampleTypes: ['f32', 'i32'],
    evaluate(evaluation) {
      const { numerics } = evaluation;
      const [input, layout] = [evaluation.operand(0), elementwiseLayout(evaluation)];
      const formula = (): Formula | undefined =>
        input.format === requireFormat(input.element) ? Formula.codes(input) : undefined;
      return numerics.map({ layout, formula }, () => numerics.fillCodes(layout, numerics.codes(input)));
    },
  }),
];
