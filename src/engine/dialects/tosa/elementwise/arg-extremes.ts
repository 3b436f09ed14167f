import { DYNAMIC, compatibleShapes, elementOf, operandType, resultType } from '../../../ir';
import type { Shape } from '../../../ir';
import { sizesOnly } from '../../../opdef';
import type { Check, Evaluation, OpDefinition, TargetCheck } from '../../../opdef';
import type { Tensor } from '../../../tensor';
import {
  AXIS,
  NAN_MODE,
  alongLastAxis,
  anyTensor,
  axisOf,
  comparableReader,
  defineTosaOp,
  ignoresNan,
  keyOfOperandsAndResults,
  operandShape,
  printValues,
  resultShape,
  tensorAtLeast1D,
} from '../shared';
import { requireIntegers } from './kernel';
import { lanesOf } from './lanes';

type Beats = (candidate: number | bigint, best: number | bigint) => boolean;

const withoutAxis = (shape: Shape, axis: number): Shape => shape.filter((_, i) => i !== axis);

const yieldsIntegers: Check = (op) =>
  elementOf(resultType(op)).kind === 'integer' ? undefined : 'result tensor is not of integer type';

const dropsAxis: Check = (op) => {
  const [axis, input, output] = [axisOf(op), operandShape(op, 0), resultShape(op)];
  if (!input) return undefined;
  if (axis < 0 || axis >= input.length) {
    return {
      message: 'specified axis is outside the rank of the tensor',
      help: `The axis must be from 0 to ${input.length - 1}.`,
    };
  }
  const expected = withoutAxis(input, axis);
  if (!output || compatibleShapes(expected, output)) return undefined;
  const [wanted, given] = [expected, output].map(printValues);
  const dynamicNote = [...expected, ...output].includes(DYNAMIC) ? ' The large negative number stands for ?.' : '';
  return {
    message: `expected output shape '${wanted}', got '${given}'`,
    help: `The result has the input's shape without axis ${axis}.${dynamicNote}`,
  };
};

const ranksAndSizes: TargetCheck = (op, context) =>
  context.rankAtMost('operand', operandType(op, 0), context.limits.MAX_RANK) ??
  context.rankAtMost('result', resultType(op), context.limits.MAX_RANK - 1) ??
  sizesOnly(op, context);

function locate({ op, operand, result, numerics }: Evaluation, beats: Beats): Tensor[] {
  const input = operand(0);
  const { axis, length, at } = lanesOf(op, input.shape);
  const layout = result(withoutAxis(input.shape, axis));
  const { name, max } = requireIntegers(op, layout.element);
  const read = comparableReader(numerics, input);
  const nanWins = !ignoresNan(op);
  const replaces: Beats = (candidate, best) =>
    Number.isNaN(candidate) === Number.isNaN(best) ? beats(candidate, best) : Number.isNaN(candidate) === nanWins;
  return [
    numerics.fillIntegers(layout, (lane) => {
      let [best, place] = [read(at(lane, 0)), 0];
      for (let step = 1; step < length; step++) {
        const candidate = read(at(lane, step));
        if (replaces(candidate, best)) [best, place] = [candidate, step];
      }
      if (place > max) numerics.markUndefined(`the index overflows ${name}`);
      return place;
    }),
  ];
}

function defineArgExtreme(name: string, adjective: string, beats: Beats): OpDefinition {
  return defineTosaOp({
    name,
    summary: `The index of the first ${adjective} element along an axis, which the result drops. A NaN wins unless nan_mode is IGNORE.`,
    operands: [{ name: 'input', type: tensorAtLeast1D }],
    results: [{ name: 'output', type: anyTensor }],
    attributes: [AXIS, NAN_MODE],
    syntax: { kind: 'functional', bareEnums: true },
    checks: [yieldsIntegers, dropsAxis],
    target: { typeKey: keyOfOperandsAndResults(0), ranksAndSizes },
    evaluate: (evaluation) => locate(evaluation, beats),
    onReals: {
      // The result is an index, whatever the input stands for.
      evaluate: (evaluation) =>
        locate({ ...evaluation, result: (shape) => ({ element: elementOf(resultType(evaluation.op)), shape }) }, beats),
    },
    sampleFor: alongLastAxis,
    sample: ([input = 'f32', output = 'i32']) => ({
      operands: [`tensor<2x3x${input}>`],
      attributes: 'axis = 1 : i32',
      results: [`tensor<2x${output}>`],
    }),
  });
}

export const ARG_EXTREME_OPS: readonly OpDefinition[] = [
  defineArgExtreme('argmax', 'largest', (candidate, best) => candidate > best),
  defineArgExtreme('argmin', 'smallest', (candidate, best) => candidate < best),
];
