import { DYNAMIC, arrayAttribute, printInteger } from '../../../ir';
import type { Operation } from '../../../ir';
import { firstFinding, withinLevel } from '../../../opdef';
import type { Check, Finding } from '../../../opdef';
import { printSizes, resultShape, sizeAt } from '../shared';
import { defineConvolution } from './convolution';
import { convolve, inputTimesWeight } from './convolution-kernel';
import { actualShapes, declaredShapes } from './shape-rules';
import type { OperandShapes } from './shape-rules';
import { actualOutputSizes, axisNames, sizesAttribute, spatialSizes } from './spatial-checks';
import { windowAxes } from './window';
import type { WindowAxis } from './window';

const NAMES = axisNames(2);

const axesOf = (op: Operation, [input, weight]: OperandShapes): WindowAxis[] =>
  windowAxes(spatialSizes(input), spatialSizes(weight), {
    pad: arrayAttribute(op, 'out_pad'),
    stride: arrayAttribute(op, 'stride'),
  });

const grownSize = ({ input, kernel, stride, before, after }: WindowAxis): number =>
  input === DYNAMIC || kernel === DYNAMIC ? DYNAMIC : (input - 1) * stride + before + after + kernel;

const stridesArePositive: Check = (op) => {
  const strides = arrayAttribute(op, 'stride');
  if (strides.every((stride) => stride >= 1)) return undefined;
  return `expect all stride values to be >= 1, got ${printSizes(strides)}`;
};

const croppingFault = (axes: readonly WindowAxis[]): Finding =>
  firstFinding(axes, (axis, i) =>
    firstFinding(['before', 'after'] as const, (side) => {
      if (axis.kernel === DYNAMIC || axis[side] > -axis.kernel) return undefined;
      const [pad, kernel] = [`out_pad_${NAMES[i]![side]}`, `K${NAMES[i]!.initial}`];
      return {
        message: `expected ${pad} > -${kernel}, but got: ${pad}=${axis[side]} and ${kernel}=${axis.kernel}`,
        help: 'Negative padding crops the output, and must crop less than one kernel.',
      };
    }),
  );

const resultHasGrownSize: Check = (op) => {
  const shapes = declaredShapes(op);
  if (!shapes[1]) return undefined;
  const axes = axesOf(op, shapes);
  return firstFinding(axes, (axis, i) => {
    const declared = sizeAt(resultShape(op), i + 1);
    if (axis.input === DYNAMIC || declared === DYNAMIC || declared === grownSize(axis)) return undefined;
    const { initial, letter, before, after, size } = NAMES[i]!;
    const message =
      `dimension mismatch: expected O${initial} == (I${initial} - 1) * stride_${letter} + out_pad_${before} + ` +
      `out_pad_${after} + K${initial}, but got ${declared} != (${axis.input} - 1) * ${axis.stride} + ` +
      `${axis.before} + ${axis.after} + ${printInteger(axis.kernel)}`;
    if (axis.kernel !== DYNAMIC) return message;
    return {
      message,
      help: `The huge number is how MLIR stores the weight's '?'. Give the weight a static ${size}, or the result a dynamic one.`,
    };
  });
};

export const transposeConv2d = defineConvolution({
  name: 'transpose_conv2d',
  summary:
    'Enlarges an NHWC image: each input pixel adds its filters, of shape [OC, KH, KW, IC], to the output, stride apart from its neighbours.',
  rank: 4,
  transposed: true,
  windowAttributes: [sizesAttribute('out_pad', 4), sizesAttribute('stride', 2)],
  checks: [stridesArePositive, (op) => croppingFault(axesOf(op, declaredShapes(op))), resultHasGrownSize],
  level(op, context) {
    const weight = declaredShapes(op)[1];
    return withinLevel(context, [
      ['KH', [sizeAt(weight, 1)], 'MAX_KERNEL'],
      ['KW', [sizeAt(weight, 2)], 'MAX_KERNEL'],
      ['pad', arrayAttribute(op, 'out_pad'), 'MAX_KERNEL'],
      ['stride', arrayAttribute(op, 'stride'), 'MAX_STRIDE'],
    ]);
  },
  evaluate(evaluation) {
    const axes = axesOf(evaluation.op, actualShapes(evaluation));
    const outputSizes = actualOutputSizes(axes.map(grownSize));
    const sliding = { weightLayout: 'dense', axes, outputSizes, transposed: true } as const;
    return [convolve(evaluation, inputTimesWeight(evaluation), sliding)];
  },
  sample: (channels) => ({
    input: [1, 2, 2, channels],
    weight: [2, 3, 3, channels],
    output: [1, 5, 5, 2],
    attributes: 'out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>',
  }),
});
