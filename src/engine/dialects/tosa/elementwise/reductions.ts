import { BF16, F32 } from '../../../formats';
import { DYNAMIC, elementOf, floatType, operandType, tensorType } from '../../../ir';
import type { Operation, Shape, Type } from '../../../ir';
import { AS_FOR_FLOATS, resultsMatchInference } from '../../../opdef';
import type { Check, Evaluation, Finding, OpDefinition } from '../../../opdef';
import { Combination, Formula, loopsAlong } from '../../../tensor';
import type { Mapping, Reader, Tensor } from '../../../tensor';
import {
  AXIS,
  NAN_MODE,
  alongLastAxis,
  axisOf,
  compatibleResult,
  defineTosaOp,
  holdsIntegers,
  ignoresNan,
  integerFormatOf,
  keyOfOperandsAndResults,
  operandShape,
  resultShape,
  tensorAtLeast1D,
} from '../shared';
import type { TosaOpDescription } from '../shared';
import { LARGER, SMALLER } from './extremes';
import { arithmeticType, integerContext, realContext, undefinedFor } from './kernel';
import type { Kernels } from './kernel';
import { lanesOf } from './lanes';
import type { Lanes } from './lanes';

/** An accumulator holds a number, so it is exact only for integers up to this width. */
const WIDEST_ACCUMULATED = 48;

const reducedShape = (shape: Shape, axis: number): Shape => shape.map((size, i) => (i === axis ? 1 : size));

function inferredShape(op: Operation): Shape | undefined {
  const shape = operandShape(op, 0);
  return shape && reducedShape(shape, axisOf(op));
}

function hasAxis(name: string, shape: Shape | undefined, axis: number): Finding {
  if (!shape || axis < shape.length) return undefined;
  return {
    message: `expect ${name} tensor rank (${shape.length}) to be larger than reduce axis (${axis})`,
    help: `Axes count from 0, so the last is ${shape.length - 1}.`,
  };
}

const axisInInput: Check = (op) =>
  axisOf(op) < 0
    ? { message: 'reduce axis must not be negative', help: 'Axes count from 0 at the outermost; there is no -1.' }
    : hasAxis('input', operandShape(op, 0), axisOf(op));

const axisKeptInOutput: Check = (op) => {
  const [axis, inferred, output] = [axisOf(op), inferredShape(op), resultShape(op)];
  if (!output) return undefined;
  const refuse = (message: string): Finding => ({
    message,
    help: 'A reduction keeps its axis, with size 1.',
  });
  if (inferred && inferred.length !== output.length) {
    return refuse('expect output tensor rank to be equal to input tensor rank');
  }
  const size = output[axis];
  if (size === undefined) return hasAxis('output', output, axis);
  return size === 1 || size === DYNAMIC ? undefined : refuse(`expect reduced dimension size to be 1, got ${size}`);
};

const matchesInference = resultsMatchInference(
  (op) => ({ types: [tensorType(inferredShape(op), elementOf(operandType(op, 0)))] }),
  compatibleResult,
);

function foldLanes<Element>(
  { length, at }: Lanes,
  read: Reader<Element>,
  combine: (sofar: Element, next: Element) => Element,
): Reader<Element> {
  return (lane) => {
    let sofar = read(at(lane, 0));
    for (let step = 1; step < length; step++) sofar = combine(sofar, read(at(lane, step)));
    return sofar;
  };
}

function mappingOf(
  { op, operand, result }: Evaluation,
  combination: Combination | undefined,
  accumulator: Type,
): Mapping {
  const [source, axis] = [operand(0), axisOf(op)];
  const formula = (): Formula | undefined => {
    if (combination === undefined) return undefined;
    const total = Formula.reduction({ ...loopsAlong(source.shape, axis), source, combination, accumulator });
    return ignoresNan(op) ? Formula.within(total, -Infinity, Infinity) : total;
  };
  return { layout: result(reducedShape(source.shape, axis)), formula, terms: source.shape[axis] };
}

/** Combines the elements along the axis, two at a time in index order. `combination` says the same to a kernel. */
function fold(evaluation: Evaluation, combination: Combination | undefined, { real, integer }: Kernels): Tensor[] {
  const { op, operand, numerics } = evaluation;
  const input = operand(0);
  const lanes = lanesOf(op, input.shape);
  const format = integerFormatOf(input.element);
  const mapping = mappingOf(evaluation, combination, format ? input.element : arithmeticType(input.element));
  if (format && integer) {
    const context = integerContext(evaluation, format);
    const compute = foldLanes(lanes, numerics.integers(input), (a, b) => integer(context, a, b));
    return [numerics.map(mapping, () => numerics.fillIntegers(mapping.layout, compute))];
  }
  if (format || !real) throw undefinedFor(op, input.element);
  const context = realContext(evaluation, input.element);
  const compute = foldLanes(lanes, numerics.reals(input), (a, b) => real(context, a, b));
  return [numerics.map(mapping, () => numerics.fillReals(mapping.layout, compute))];
}

/** For single bits, `and` and `or` are the smaller and the larger. */
const foldBits = (evaluation: Evaluation, combination: Combination, integer: Kernels['integer']): Tensor[] =>
  fold(evaluation, evaluation.operand(0).element.text === 'i1' ? combination : undefined, { integer });

/** The specification sums bf16 in f32, as it reads MX types, and everything else in its own type. */
function accumulatorFor(element: Type): Type {
  const inOwnType = element.kind === 'float' ? element.format !== BF16 : holdsIntegers(element);
  return inOwnType ? element : floatType(F32);
}

function sum(evaluation: Evaluation): Tensor[] {
  const { op, operand, numerics } = evaluation;
  const input = operand(0);
  const format = integerFormatOf(input.element);
  if (format && format.bits > WIDEST_ACCUMULATED)
    return fold(evaluation, undefined, { integer: ({ inRange }, a, b) => inRange(a + b) });
  const { length, at } = lanesOf(op, input.shape);
  const [read, accumulator] = [numerics.reals(input), numerics.accumulator(accumulatorFor(input.element))];
  const total: Reader = (lane) => {
    for (let step = 0; step < length; step++) accumulator.add(read(at(lane, step)));
    return accumulator.take();
  };
  const mapping = mappingOf(evaluation, Combination.Sum, accumulatorFor(input.element));
  const { layout } = mapping;
  return [
    numerics.map(mapping, () => (format ? numerics.fillIntegers(layout, total) : numerics.fillReals(layout, total))),
  ];
}

interface ReductionDescription extends Pick<
  TosaOpDescription,
  'name' | 'summary' | 'accuracy' | 'evaluate' | 'onReals'
> {
  readonly hasNanMode?: boolean;
  readonly sampleElement?: string;
}

function defineReduction({ hasNanMode, sampleElement = 'f32', ...rest }: ReductionDescription): OpDefinition {
  return defineTosaOp({
    ...rest,
    operands: [{ name: 'input', type: tensorAtLeast1D }],
    results: [{ name: 'output', type: tensorAtLeast1D }],
    attributes: hasNanMode ? [AXIS, NAN_MODE] : [AXIS],
    syntax: { kind: 'functional', bareEnums: hasNanMode },
    checks: [axisInInput, axisKeptInOutput],
    checksAfterRegions: [matchesInference],
    target: { typeKey: keyOfOperandsAndResults(0) },
    sampleFor: alongLastAxis,
    sample: ([element = sampleElement]) => ({
      operands: [`tensor<2x3x${element}>`],
      attributes: 'axis = 1 : i32',
      results: [`tensor<2x1x${element}>`],
    }),
  });
}

const PRODUCT: Kernels = {
  real: ({ arithmetic }, a, b) => arithmetic.multiply(a, b),
  integer: ({ format }, a, b) => BigInt.asIntN(format.bits, a * b),
};

export const REDUCTION_OPS: readonly OpDefinition[] = [
  defineReduction({
    name: 'reduce_all',
    summary: 'True where every element along an axis is true.',
    sampleElement: 'i1',
    evaluate: (evaluation) => foldBits(evaluation, Combination.Min, (_, a, b) => a & b),
  }),
  defineReduction({
    name: 'reduce_any',
    summary: 'True where some element along an axis is true.',
    sampleElement: 'i1',
    evaluate: (evaluation) => foldBits(evaluation, Combination.Max, (_, a, b) => a | b),
  }),
  defineReduction({
    name: 'reduce_max',
    summary: 'The largest element along an axis. A NaN wins unless nan_mode is IGNORE.',
    hasNanMode: true,
    onReals: AS_FOR_FLOATS,
    evaluate: (evaluation) => fold(evaluation, Combination.Max, LARGER),
  }),
  defineReduction({
    name: 'reduce_min',
    summary: 'The smallest element along an axis. A NaN wins unless nan_mode is IGNORE.',
    hasNanMode: true,
    onReals: AS_FOR_FLOATS,
    evaluate: (evaluation) => fold(evaluation, Combination.Min, SMALLER),
  }),
  defineReduction({
    name: 'reduce_product',
    summary: 'Multiplies the elements along an axis, rounding after each step.',
    accuracy: 'exact-in-order',
    evaluate: (evaluation) => fold(evaluation, Combination.Product, PRODUCT),
  }),
  defineReduction({
    name: 'reduce_sum',
    summary:
      'Adds the elements along an axis, rounding after each step. bf16 is summed in f32; other types in their own.',
    accuracy: 'exact-in-order',
    onReals: AS_FOR_FLOATS,
    evaluate: sum,
  }),
];
