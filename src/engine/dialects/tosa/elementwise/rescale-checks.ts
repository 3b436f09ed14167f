import {
  DYNAMIC,
  boolAttribute,
  elementOf,
  formatOf,
  operandType,
  printInteger,
  quoted,
  resultType,
} from '../../../ir';
import type { Operation, Type } from '../../../ir';
import { firstFinding } from '../../../opdef';
import type { Check, Failure, Finding, TargetCheck } from '../../../opdef';
import { constantZeroPoint, operandShape, resultShapeFault, storageElementOf } from '../shared';
import { ROUNDING_MODE, roundingModeOf, roundsTwice } from './scaling';

const UNSIGNED_16_MIDPOINT = 32768;

/** The input or the output, each of which has a signedness and a zero point. */
export interface Side {
  readonly name: 'input' | 'output';
  readonly type: Type;
  readonly unsigned: boolean;
  readonly zeroPointOperand: number;
}

export function sidesOf(op: Operation): [input: Side, output: Side] {
  return [
    { name: 'input', type: operandType(op, 0), unsigned: boolAttribute(op, 'input_unsigned'), zeroPointOperand: 3 },
    { name: 'output', type: resultType(op), unsigned: boolAttribute(op, 'output_unsigned'), zeroPointOperand: 4 },
  ];
}

const widthOf = (type: Type): number | undefined => (type.kind === 'integer' ? type.width : undefined);

function storesIntegers({ name, type }: Side): Finding {
  const element = storageElementOf(type);
  if (element.kind === 'integer') return undefined;
  return {
    message: `expect ${name} to have integer element type, got ${quoted(element)}`,
    help: 'rescale is fixed-point arithmetic. Scale floats with tosa.mul, and convert them with tosa.cast.',
  };
}

function zeroPointAsWide(op: Operation, { name, type, zeroPointOperand }: Side): Finding {
  const [element, zero] = [storageElementOf(type), storageElementOf(operandType(op, zeroPointOperand))];
  if (widthOf(element) === widthOf(zero)) return undefined;
  return `expected ${name} and ${name}_zp to both be integer of the same bitwidth, but got ${quoted(element)} vs. ${quoted(zero)}`;
}

export function zeroPointFault({ name, type, unsigned }: Side, zeroPoint: number): Failure | undefined {
  const bits = formatOf(elementOf(type))?.bits;
  const isUnsigned16 = bits === 16 && unsigned;
  if (zeroPoint === 0 || bits === 8 || (isUnsigned16 && zeroPoint === UNSIGNED_16_MIDPOINT)) return undefined;
  const allowed = isUnsigned16 ? `0 or ${UNSIGNED_16_MIDPOINT} for unsigned int16 ${name}` : '0';
  return {
    message: `expect ${name}_zp of ${allowed}, got ${printInteger(zeroPoint)}`,
    help: 'Only 8-bit integers may have any zero point.',
  };
}

function zeroPointsAllowed(op: Operation): Finding {
  return firstFinding(sidesOf(op), (side) =>
    zeroPointFault(side, constantZeroPoint(op.operands[side.zeroPointOperand]!, !side.unsigned) ?? 0),
  );
}

const multiplierMatchesScale32: Check = (op) => {
  const [scale32, element] = [boolAttribute(op, 'scale32'), elementOf(operandType(op, 1))];
  const expected = scale32 ? 'i32' : 'i16';
  if (element.text === expected) return undefined;
  return `expect ${expected} element type for multiplier for scale32=${scale32}, got ${quoted(element)}`;
};

const shapesFit: Check = (op, rules) => {
  const shape = operandShape(op, 0);
  if (!shape) return undefined;
  const perChannel = boolAttribute(op, 'per_channel');
  const channels = perChannel ? shape.at(-1) : 1;
  if (channels === undefined) return 'requires input to be at least rank 1 when per_channel is true, but got rank 0';
  const onePerChannel = (name: string, position: number): Finding => {
    const length = operandShape(op, position)?.[0] ?? DYNAMIC;
    if (length === DYNAMIC || length === channels) return undefined;
    return {
      message: `expect shape of { ${printInteger(channels)} } for ${name} input, got { ${length} }`,
      help: perChannel
        ? `With per_channel there is one ${name} for each index of the input's last dimension, and ? needs ?.`
        : `Without per_channel, one ${name} serves the whole tensor.`,
    };
  };
  return (
    (rules.verifiesScaledShapes ? resultShapeFault(op, shape) : undefined) ??
    onePerChannel('multiplier', 1) ??
    onePerChannel('shift', 2)
  );
};

export const RESCALE_CHECKS: readonly Check[] = [
  (op) => firstFinding(sidesOf(op), storesIntegers),
  (op) => firstFinding(sidesOf(op), (side) => zeroPointAsWide(op, side)),
  (op, rules) => (rules.verifiesScalingConstants ? zeroPointsAllowed(op) : undefined),
  multiplierMatchesScale32,
  shapesFit,
];

const ROUNDING_EXTENSIONS: Readonly<Record<string, string>> = {
  DOUBLE_ROUND: 'doubleround',
  INEXACT_ROUND: 'inexactround',
};

export const roundingModeEnabled: TargetCheck = (op, { target }) => {
  const mode = roundingModeOf(op) ?? '';
  const extension = ROUNDING_EXTENSIONS[mode];
  if (extension === undefined || target.extensions.includes(extension)) return undefined;
  return {
    message: `failed attribute check: rounding_mode = ${mode} requires extension [${extension}]`,
    remedies: [{ kind: 'enum-case', attribute: ROUNDING_MODE.name, enumCase: 'SINGLE_ROUND' }],
  };
};

function combinationAllowed(op: Operation): Finding {
  const [input, output] = sidesOf(op);
  const [from, to] = [widthOf(elementOf(input.type)), widthOf(elementOf(output.type))];
  // Upstream lets quantized types through.
  if (from === undefined || to === undefined) return undefined;
  const scale32 = boolAttribute(op, 'scale32');
  const isWide = from === 32 || from === 48;
  const refusals: [applies: boolean, message: string][] = [
    [scale32 && from === 48, 'scale32 is not allowed with 48-bit input.'],
    [!scale32 && roundsTwice(op), 'DOUBLE_ROUND is only allowed with scale32=true.'],
    [input.unsigned && output.unsigned, 'input and output cannot be both unsigned.'],
    [input.unsigned && to === 32, 'i32 output type is not allowed with unsigned input.'],
    [output.unsigned && isWide, `i${from} input type is not allowed with unsigned output.`],
    [input.unsigned && isWide, `i${from} input type cannot be unsigned.`],
    [output.unsigned && to === 32, 'i32 output type cannot be unsigned.'],
  ];
  return refusals.find(([applies]) => applies)?.[1];
}

export const rescaleErrorIf: TargetCheck = (op) => zeroPointsAllowed(op) ?? combinationAllowed(op);
