import { DYNAMIC, elementOf, operandType, quoted, resultType, sameType } from '../../../ir';
import type { Operation, Shape, Type } from '../../../ir';
import type { Check, Finding } from '../../../opdef';
import {
  operandShape,
  resultShape,
  sizeAt,
  sizesClash,
  storageElementOf,
  zeroPointAllowed,
  zeroPointTypeFault,
} from '../shared';
import { accumulatorSuitsInput } from './accumulators';
import type { AccumulatorRule } from './accumulators';
import { allAtLeast, axisNames, placesAlong } from './spatial-checks';
import type { OutputSize } from './spatial-checks';
import type { WindowAxis, WindowSettings } from './window';

const storedElement = (op: Operation, position: number): Type => storageElementOf(operandType(op, position));
const both = (a: Type, b: Type): string => `got ${quoted(a)} and ${quoted(b)}`;

const floatBiasMatchesResult: Check = (op) => {
  const [bias, result] = [elementOf(operandType(op, 2)), elementOf(resultType(op))];
  if (bias.kind !== 'float' || result.kind !== 'float' || sameType(bias, result)) return undefined;
  return {
    message: `expect both bias and result to have same element type, ${both(bias, result)}`,
    help: "The bias is added after the sum has been cast to the result's type.",
  };
};

const fp8IsUnmixed: Check = (op) => {
  const [input, weight] = [storedElement(op, 0), storedElement(op, 1)];
  const hasFp8 = [input, weight].some(({ text }) => text === 'f8E5M2' || text === 'f8E4M3FN');
  if (!hasFp8 || sameType(input, weight)) return undefined;
  return `expect both input and weight to have same element type, ${both(input, weight)}`;
};

const isReal = ({ kind }: Type): boolean => kind === 'float' || kind === 'block-scaled';

const bothRealOrNeither: Check = (op) => {
  const [input, weight] = [storedElement(op, 0), storedElement(op, 1)];
  if (isReal(input) === isReal(weight)) return undefined;
  return `expect both input and weight to be float or not together, ${both(input, weight)}`;
};

function zeroPointSuits(name: string, position: number, zeroPointPosition: number): Check {
  return (op) => {
    const [element, zeroPoint] = [storedElement(op, position), storedElement(op, zeroPointPosition)];
    if (element.kind !== 'block-scaled') return zeroPointTypeFault(name, element, zeroPoint);
    if (zeroPoint.text === 'f32') return undefined;
    return `expect block scaled ${name} to have fp32 zero point, ${both(element, zeroPoint)}`;
  };
}

const ACCUMULATOR_RULES: readonly AccumulatorRule[] = [
  { noun: 'i8', covers: (input) => input.kind === 'integer' && input.width === 8, allowed: ['i32'] },
  { noun: 'i16', covers: (input) => input.kind === 'integer' && input.width === 16, allowed: ['i48'] },
  // Upstream names f8E4M3 here, so f8E4M3FN escapes the rule.
  { noun: 'f8', covers: ({ text }) => text === 'f8E5M2' || text === 'f8E4M3', allowed: ['f16'] },
];

function ifModesAreVerified(check: Check): Check {
  return (op, rules) => (rules.convolutionVerifiesModes ? check(op, rules) : undefined);
}

/** For the convolutions whose operands are input, weight, bias and two zero points. */
export const CONVOLUTION_TYPE_CHECKS: readonly Check[] = [
  floatBiasMatchesResult,
  ifModesAreVerified(fp8IsUnmixed),
  bothRealOrNeither,
  zeroPointSuits('input', 0, 3),
  zeroPointSuits('weight', 1, 4),
  (op) => zeroPointAllowed(op.operands[3]!, 'input'),
  (op) => zeroPointAllowed(op.operands[4]!, 'weight'),
  ifModesAreVerified(accumulatorSuitsInput(ACCUMULATOR_RULES)),
];

export const convolutionSettingsFault = ({ pad, stride, dilation }: Partial<WindowSettings>): Finding =>
  allAtLeast('padding', pad, 0) ?? allAtLeast('stride', stride, 1) ?? allAtLeast('dilation', dilation, 1);

export function convolvedSizes(axes: readonly WindowAxis[]): OutputSize[] {
  return axes.map(({ input, kernel, stride, dilation, before, after }, i) => {
    if (input === DYNAMIC || kernel === DYNAMIC) return DYNAMIC;
    const names = axisNames(axes.length)[i]!;
    return placesAlong(
      {
        distance: input - 1 + before + after - (kernel - 1) * dilation,
        step: stride,
        edge: { name: `pad_${names.after}`, value: after, least: 0, most: Infinity },
        input,
      },
      `expected input_${names.size} - 1 + pad_${names.before} + pad_${names.after} - (kernel_${names.size} - 1) * ` +
        `dilation_${names.letter} to be wholly divisible by stride_${names.letter}, ` +
        `got (${input} - 1 + ${before} + ${after} - (${kernel} - 1) * ${dilation}) / ${stride}`,
    );
  });
}

export function biasFault(bias: Shape | undefined, output: Shape | undefined): Finding {
  const [count, channels] = [sizeAt(bias, 0), sizeAt(output, -1)];
  if (count === 1 || !sizesClash(count, channels)) return undefined;
  return `bias channels expected to be equal to output channels (${channels}) or 1, got ${count}`;
}

export function biasFitsResult(position: number): Check {
  return (op) => biasFault(operandShape(op, position), resultShape(op));
}
