import { F32, clamp, findFloatFormat, isNegative } from '../../../formats';
import type { Arithmetic } from '../../../formats';
import { DYNAMIC, floatType } from '../../../ir';
import type { Type } from '../../../ir';
import { sizesOnly } from '../../../opdef';
import type { Evaluation } from '../../../opdef';
import { checkedCount, fillNumbers } from '../../../tensor';
import type { Tensor } from '../../../tensor';
import {
  defineTosaOp,
  holdsIntegers,
  keyOfOperandsAndResults,
  readSizes,
  requireOneDomain,
  resultShape,
  sampleChannels,
  sampleShape,
  shapeOfRank,
  tensorND,
  tosaEnum,
} from '../shared';
import {
  blocksAreOnlyCopied,
  isBilinear,
  resizeAxes,
  resizeErrorIf,
  resizeLevel,
  resizedSize,
  resultHasResizedShape,
  scaleFault,
} from './resize-checks';
import type { ResizeAxis } from './resize-checks';
import { refuse } from './shape-rules';
import { actualOutputSizes, spatialSizes } from './spatial-checks';

/** For each output position along an axis: the input positions on either side of it, and the weight of each. */
interface Neighbours {
  readonly low: Int32Array;
  readonly high: Int32Array;
  readonly lowWeight: Float64Array;
  readonly highWeight: Float64Array;
}

/** Float weights add up to 1. Integer ones, computed with no `arithmetic`, add up to the scale's numerator. */
function neighboursAlong(axis: ResizeAxis, length: number, arithmetic: Arithmetic | undefined): Neighbours {
  const { input, numerator, denominator, offset } = axis;
  const [low, high] = [new Int32Array(length), new Int32Array(length)];
  const [lowWeight, highWeight] = [new Float64Array(length), new Float64Array(length)];
  const onInput = (position: number): number => clamp(position, 0, input - 1);
  for (let output = 0; output < length; output++) {
    const scaled = output * denominator + offset;
    const position = Math.floor(scaled / numerator);
    const remainder = scaled - position * numerator;
    const weight = arithmetic?.divide(arithmetic.round(remainder), arithmetic.round(numerator)) ?? remainder;
    low[output] = onInput(position);
    high[output] = onInput(position + 1);
    lowWeight[output] = arithmetic?.subtract(1, weight) ?? numerator - weight;
    highWeight[output] = weight;
  }
  return { low, high, lowWeight, highWeight };
}

const nearest = ({ low, high, lowWeight, highWeight }: Neighbours, output: number): number =>
  highWeight[output]! >= lowWeight[output]! ? high[output]! : low[output]!;

/** Floats of 16 bits or more are resized in their own type, and narrower ones in f32. */
const workingType = (element: Type): Type =>
  element.kind === 'float' && element.width >= 16 ? element : floatType(F32);

function outputSizes({ op }: Evaluation, axes: readonly ResizeAxis[]): number[] {
  const declared = spatialSizes(resultShape(op));
  // MLIR broadcasts an input size of 1 to whatever the result type says.
  return actualOutputSizes(
    axes.map((axis, i) => (axis.input === 1 && declared[i] !== DYNAMIC ? declared[i]! : resizedSize(axis, i))),
  );
}

function evaluateResize(evaluation: Evaluation): Tensor {
  const { op, numerics } = evaluation;
  const input = evaluation.operand(0);
  const [batches = 1, inputHeight = 1, inputWidth = 1, channels = 1] = input.shape;
  const scale = readSizes(evaluation, 1);
  refuse(scaleFault(scale));
  const axes = resizeAxes([inputHeight, inputWidth], scale, readSizes(evaluation, 2), readSizes(evaluation, 3));
  const [height = 1, width = 1] = outputSizes(evaluation, axes);
  const layout = evaluation.result([batches, height, width, channels]);
  checkedCount(layout.shape);
  requireOneDomain([input.element, layout.element]);

  const arithmetic = holdsIntegers(input.element) ? undefined : numerics.arithmetic(workingType(input.element));
  const [rows, columns] = [neighboursAlong(axes[0]!, height, arithmetic), neighboursAlong(axes[1]!, width, arithmetic)];
  const rowOf = (index: number): number => Math.floor(index / (width * channels)) % height;
  const columnOf = (index: number): number => Math.floor(index / channels) % width;
  const placeOf = (index: number, y: number, x: number): number => {
    const batch = Math.floor(index / (height * width * channels));
    return ((batch * inputHeight + y) * inputWidth + x) * channels + (index % channels);
  };
  if (!isBilinear(op)) {
    return numerics.move(layout, [input], (index) =>
      placeOf(index, nearest(rows, rowOf(index)), nearest(columns, columnOf(index))),
    );
  }

  const read = numerics.reals(input);
  const sum = numerics.accumulator(arithmetic ? workingType(input.element) : layout.element);
  const multiply = arithmetic?.multiply ?? ((a, b) => a * b);
  let allNegative = true;
  const addPixel = (place: number, rowWeight: number, columnWeight: number): void => {
    const pixel = read(place);
    allNegative &&= isNegative(pixel);
    sum.addProduct(multiply(pixel, rowWeight), columnWeight);
  };
  const addRow = (index: number, y: number, weight: number): void => {
    const column = columnOf(index);
    addPixel(placeOf(index, y, columns.low[column]!), weight, columns.lowWeight[column]!);
    addPixel(placeOf(index, y, columns.high[column]!), weight, columns.highWeight[column]!);
  };
  return fillNumbers(numerics, layout, (index) => {
    const row = rowOf(index);
    allNegative = true;
    addRow(index, rows.low[row]!, rows.lowWeight[row]!);
    addRow(index, rows.high[row]!, rows.highWeight[row]!);
    const total = sum.take();
    // This sum starts from its first term and not from +0, so four terms of -0 give -0.
    return total === 0 && allNegative ? -0 : total;
  });
}

export const resize = defineTosaOp({
  name: 'resize',
  summary:
    'Rescales an NHWC image by the fractions in scale, [y_n, y_d, x_n, x_d], copying the nearest pixel or blending four. Blended integers come out multiplied by y_n * x_n.',
  operands: [
    { name: 'input', type: tensorND(4) },
    { name: 'scale', type: shapeOfRank(4) },
    { name: 'offset', type: shapeOfRank(2) },
    { name: 'border', type: shapeOfRank(2) },
  ],
  attributes: [
    {
      name: 'mode',
      kind: tosaEnum('resize_mode', 'ResizeMode', 'Supported resize/upsampling strategies', () => [
        'NEAREST_NEIGHBOR',
        'BILINEAR',
      ]),
    },
  ],
  results: [{ name: 'output', type: tensorND(4) }],
  syntax: { kind: 'functional', bareEnums: true },
  checks: [blocksAreOnlyCopied, resultHasResizedShape],
  target: { typeKey: keyOfOperandsAndResults(0), ranksAndSizes: sizesOnly, level: resizeLevel, errorIf: resizeErrorIf },
  accuracy: 'exact-in-order',
  evaluate: (evaluation) => [evaluateResize(evaluation)],
  sample(types) {
    const [input = 'f32', output = input] = types;
    const channels = sampleChannels(types);
    const blends = input !== output || findFloatFormat(input) !== undefined;
    return {
      operands: [`tensor<1x2x2x${channels}x${input}>`, sampleShape(4, 2, 4, 2), sampleShape(-1, -1), sampleShape(1, 1)],
      attributes: `mode = #tosa.resize_mode<${blends ? 'BILINEAR' : 'NEAREST_NEIGHBOR'}>`,
      results: [`tensor<1x4x4x${channels}x${output}>`],
    };
  },
});
