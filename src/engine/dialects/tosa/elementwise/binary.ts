import { boolAttribute, elementOf, formatOf, resultType } from '../../../ir';
import { anyOf, boolKind, signless, suggestNonzero, suggestPositive } from '../../../opdef';
import type { InputSuggestion, OpDefinition } from '../../../opdef';
import { Formula } from '../../../tensor';
import { NAN_MODE, boolTensor, tensorOf } from '../shared';
import { LARGER, SMALLER } from './extremes';
import { defineBinary } from './family';
import type { ElementwiseDescription } from './family';
import type { IntegerContext, Kernels, RealContext } from './kernel';

function power({ markUndefined }: RealContext, base: number, exponent: number): number {
  if (!Number.isFinite(base) || !Number.isFinite(exponent)) markUndefined('pow needs finite operands');
  else if (base < 0) markUndefined('the base is negative');
  else if (base === 0 && exponent <= 0) markUndefined('a base of zero needs a positive exponent');
  return base ** exponent;
}

function quotient({ inRange, markUndefined }: IntegerContext, dividend: bigint, divisor: bigint): bigint {
  if (divisor !== 0n) return inRange(dividend / divisor);
  markUndefined('division by zero');
  return 0n;
}

const ARITHMETIC: readonly ElementwiseDescription[] = [
  {
    name: 'add',
    summary: 'Adds two tensors element by element, stretching axes of size 1. Integer overflow is undefined.',
    real: ({ arithmetic }, a, b) => arithmetic.add(a, b),
    integer: ({ inRange }, a, b) => inRange(a + b),
    realFormula: ({ type }, a, b) => Formula.add(a, b, type),
    integerFormula: ({ format }, a, b) => Formula.fitting(Formula.add(a, b), format),
  },
  {
    name: 'sub',
    summary: 'Subtracts the second tensor from the first, stretching axes of size 1. Integer overflow is undefined.',
    real: ({ arithmetic }, a, b) => arithmetic.subtract(a, b),
    integer: ({ inRange }, a, b) => inRange(a - b),
    realFormula: ({ type }, a, b) => Formula.subtract(a, b, type),
    integerFormula: ({ format }, a, b) => Formula.fitting(Formula.subtract(a, b), format),
  },
  {
    name: 'intdiv',
    summary: 'Divides integers, dropping the fraction. A zero divisor is undefined.',
    type: tensorOf(anyOf([signless(32), signless(64)])),
    suggest: [undefined, suggestNonzero],
    integer: quotient,
    integerFormula: ({ format }, a, b) => Formula.fitting(Formula.trunc(Formula.divide(a, b)), format),
  },
  {
    name: 'pow',
    summary: 'Raises the first tensor to the powers in the second. A negative base is undefined.',
    accuracy: 'within-one-ulp',
    suggest: [suggestPositive],
    real: power,
    realFormula: (_, base, exponent) =>
      Formula.apply(
        { compute: (a, b) => a ** b },
        Formula.within(base, Number.MIN_VALUE, Number.MAX_VALUE),
        Formula.within(exponent, -Number.MAX_VALUE, Number.MAX_VALUE),
      ),
  },
  ...[
    { name: 'maximum', adjective: 'larger', kernels: LARGER },
    { name: 'minimum', adjective: 'smaller', kernels: SMALLER },
  ].map(({ name, adjective, kernels }): ElementwiseDescription => ({
    name,
    summary: `The ${adjective} of each pair of elements. A NaN wins unless nan_mode is IGNORE.`,
    attributes: [NAN_MODE],
    syntax: { kind: 'functional', bareEnums: true },
    ...kernels,
  })),
];

const BIT_OPERATIONS = [
  { name: 'and', condition: 'both are', apply: (a: bigint, b: bigint) => a & b, formula: Formula.and },
  { name: 'or', condition: 'either is', apply: (a: bigint, b: bigint) => a | b, formula: Formula.or },
  { name: 'xor', condition: 'exactly one is', apply: (a: bigint, b: bigint) => a ^ b, formula: Formula.xor },
].flatMap(({ name, condition, apply, formula }): ElementwiseDescription[] => [
  {
    name: `bitwise_${name}`,
    summary: `Compares the bits of two integers, and sets each where ${condition} set.`,
    integer: (_, a, b) => apply(a, b),
    integerFormula: (_, a, b) => formula(a, b),
  },
  {
    name: `logical_${name}`,
    summary: `Compares two tensors of booleans, and is true where ${condition} true.`,
    type: boolTensor,
    sampleElement: 'i1',
    integer: (_, a, b) => apply(a, b),
    integerFormula: (_, a, b) => formula(a, b),
  },
]);

const suggestShift: InputSuggestion = (op) => ({
  kind: 'range',
  min: 0,
  max: Math.min(7, (formatOf(elementOf(resultType(op)))?.bits ?? 1) - 1),
});

/** An amount outside the width is undefined; we then shift every bit out. */
function shiftOp(
  description: ElementwiseDescription,
  shift: (context: IntegerContext, value: bigint, amount: bigint) => bigint,
  formula: Required<Kernels>['integerFormula'],
): ElementwiseDescription {
  return {
    ...description,
    suggest: [undefined, suggestShift],
    integerFormula: (context, value, amount) =>
      formula(context, value, Formula.within(amount, 0, context.format.bits - 1)),
    integer: (context, value, amount) => {
      const { bits } = context.format;
      if (amount >= 0n && amount < bits) return shift(context, value, amount);
      context.markUndefined(`the shift is outside 0 to ${bits - 1}`);
      return shift(context, value, BigInt(bits));
    },
  };
}

const SHIFTS: readonly ElementwiseDescription[] = [
  shiftOp(
    { name: 'logical_left_shift', summary: 'Shifts bits to the left, filling with zeros.' },
    (_, value, amount) => value << amount,
    (_, value, amount) => Formula.shiftLeft(value, amount),
  ),
  shiftOp(
    { name: 'logical_right_shift', summary: 'Shifts bits to the right, filling with zeros.' },
    ({ format }, value, amount) => BigInt.asUintN(format.bits, value) >> amount,
    ({ format }, value, amount) => Formula.shiftRightUnsigned(Formula.and(value, -1 >>> (32 - format.bits)), amount),
  ),
  shiftOp(
    {
      name: 'arithmetic_right_shift',
      summary: 'Shifts bits to the right, keeping the sign. With round, the last bit shifted out is added back.',
      attributes: [{ name: 'round', kind: boolKind }],
      sampleAttributes: 'round = false',
    },
    ({ op, format }, value, amount) => {
      const half = boolAttribute(op, 'round') ? (1n << amount) >> 1n : 0n;
      return (BigInt.asIntN(format.bits, value) + half) >> amount;
    },
    ({ op, format }, value, amount) => {
      const spare = 32 - format.bits;
      const shifted = Formula.shiftRight(Formula.shiftRight(Formula.shiftLeft(value, spare), spare), amount);
      const lastOut = Formula.and(Formula.shiftRight(Formula.shiftLeft(value, 1), amount), 1);
      return boolAttribute(op, 'round') ? Formula.addLow(shifted, lastOut) : shifted;
    },
  ),
];

export const BINARY_OPS: readonly OpDefinition[] = [...ARITHMETIC, ...BIT_OPERATIONS, ...SHIFTS].map(defineBinary);
