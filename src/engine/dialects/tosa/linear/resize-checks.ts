import { DYNAMIC, elementOf, enumAttribute, isStatic, operandType } from '../../../ir';
import type { Operation, Shape } from '../../../ir';
import { firstFinding, withinLevel } from '../../../opdef';
import type { Check, Finding, TargetCheck } from '../../../opdef';
import { constantSizes, operandShape, printValues, resultShape } from '../shared';
import { axisNames, outputSizesFault, placesAlong, spatialSizes } from './spatial-checks';
import type { OutputSize } from './spatial-checks';

/** Output position o samples the input at (o * denominator + offset) / numerator. */
export interface ResizeAxis {
  readonly input: number;
  readonly numerator: number;
  readonly denominator: number;
  readonly offset: number;
  readonly border: number;
}

type Values = readonly number[];

const NAMES = axisNames(2);
const IMAGE_SIZE_LIMIT = 16384;
const LARGEST_NUMERATOR = 1 << 11;
const DOWNSCALE_LIMIT = 16;

export const resizeAxes = (inputSizes: Values, scale: Values, offset: Values, border: Values): ResizeAxis[] =>
  inputSizes.map((input, i) => ({
    input,
    numerator: scale[2 * i]!,
    denominator: scale[2 * i + 1]!,
    offset: offset[i]!,
    border: border[i]!,
  }));

function declaredAxes(op: Operation): ResizeAxis[] | undefined {
  const [scale, offset, border] = [1, 2, 3].map((position) => constantSizes(op, position));
  return scale && offset && border && resizeAxes(spatialSizes(operandShape(op, 0)), scale, offset, border);
}

export function scaleFault(scale: Values): Finding {
  return scale.every((value) => value > 0) ? undefined : `expect all scale values to be > 0, got ${printValues(scale)}`;
}

export function resizedSize({ input, numerator, denominator, offset, border }: ResizeAxis, axis: number): OutputSize {
  if (input === DYNAMIC) return DYNAMIC;
  const { size, letter } = NAMES[axis]!;
  return placesAlong(
    {
      distance: (input - 1) * numerator - offset + border,
      step: denominator,
      edge: { name: `border_${letter}`, value: border, least: -DOWNSCALE_LIMIT * numerator, most: numerator - 1 },
    },
    `expected (input_${size} - 1) * scale_${letter}_n - offset_${letter} + border_${letter} to be wholly divisible by ` +
      `scale_${letter}_d, got ((${input} - 1) * ${numerator} - ${offset} + ${border}) / ${denominator}`,
  );
}

export const isBilinear = (op: Operation): boolean => enumAttribute(op, 'mode') === 'BILINEAR';

export const blocksAreOnlyCopied: Check = (op) => {
  if (!isBilinear(op) || elementOf(operandType(op, 0)).kind !== 'block-scaled') return undefined;
  return {
    message: 'requires NEAREST_NEIGHBOR mode for block scaled input',
    help: 'NEAREST_NEIGHBOR copies whole blocks with their scales. BILINEAR would blend blocks of different scales: for that, cast to a float type first.',
    remedies: [{ kind: 'enum-case', attribute: 'mode', enumCase: 'NEAREST_NEIGHBOR' }],
  };
};

export const resultHasResizedShape: Check = (op, rules) => {
  const axes = rules.resizeVerifiesSizes ? declaredAxes(op) : undefined;
  if (!axes) return undefined;
  const fault = scaleFault(constantSizes(op, 1)!);
  if (fault || !resultShape(op)) return fault;
  // The verifier lets a size of 1 be broadcast to any other; validation does not.
  return outputSizesFault(
    op,
    axes.map((axis, i) => (axis.input === 1 ? DYNAMIC : resizedSize(axis, i))),
  );
};

const unreadable = (operands: string, purpose: string): Finding => ({
  message: `needs ${operands} from tosa.const_shape to check ${purpose}`,
  help: 'mlir-opt fails here without printing a message. Fold the shape ops into constants first.',
  beyondUpstream: true,
});

export const resizeLevel: TargetCheck = (op, context) => {
  const scale = constantSizes(op, 1);
  if (!scale) return unreadable('its scale', 'the level');
  return withinLevel(
    context,
    NAMES.map(({ letter }, i) => [
      `scale_${letter}_n/scale_${letter}_d`,
      [scale[2 * i]! / scale[2 * i + 1]!],
      'MAX_SCALE',
    ]),
  );
};

function imageSizeFault(input: Shape, output: Shape): Finding {
  const sizes = [...spatialSizes(output), ...spatialSizes(input)];
  if (!isStatic(input) || !isStatic(output) || sizes.every((size) => size < IMAGE_SIZE_LIMIT)) return undefined;
  return `expect input/output height/width dims to be < ${IMAGE_SIZE_LIMIT}, got [OH, OW, IH, IW] = ${printValues(sizes)}`;
}

function ratioFault([yN = 1, yD = 1, xN = 1, xD = 1]: Values): Finding {
  if (Math.max(yN, xN) > LARGEST_NUMERATOR) {
    return `expect all scale numerator values to be <= (1 << 11), got scale_y_n=${yN}, scale_x_n=${xN}`;
  }
  if (yD < DOWNSCALE_LIMIT * yN && xD < DOWNSCALE_LIMIT * xN) return undefined;
  return `expect a downscale ratio larger than 1/${DOWNSCALE_LIMIT}, got y=${yN}/${yD}, x=${xN}/${xD}`;
}

/** `lowest` and `past` bound the setting in input pixels. */
function marginFault(axes: readonly ResizeAxis[], setting: 'offset' | 'border', lowest: number, past: number): Finding {
  return firstFinding(axes, ({ [setting]: value, numerator }, i) => {
    if (value >= lowest * numerator && value < past * numerator) return undefined;
    const letter = NAMES[i]!.letter.toUpperCase();
    return `expect ${setting}${letter} / scale${letter}Numerator to be in range [${lowest}, ${past}), got ${value}/${numerator}`;
  });
}

export const resizeErrorIf: TargetCheck = (op, { options }) => {
  const [input, output] = [operandShape(op, 0), resultShape(op)];
  if (!input || !output) return 'expect ranked input/output tensor';
  // Releases that check the rest without strict validation keep the limits on size, offset and border for it.
  const [scale, axes] = [constantSizes(op, 1), declaredAxes(op)];
  const fault =
    (options.strict ? imageSizeFault(input, output) : undefined) ?? (scale && (scaleFault(scale) ?? ratioFault(scale)));
  if (fault || !axes) return fault ?? unreadable('its scale, offset and border', 'their ranges');
  const marginsFault =
    marginFault(axes, 'offset', -1, DOWNSCALE_LIMIT) ?? marginFault(axes, 'border', -DOWNSCALE_LIMIT, 1);
  return (options.strict ? marginsFault : undefined) ?? outputSizesFault(op, axes.map(resizedSize));
};
