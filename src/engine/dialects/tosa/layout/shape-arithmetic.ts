// The shape ops that work size by size.
import { bitLength } from '../../../formats';
import { boolAttribute, elementCount, operandType } from '../../../ir';
import { boolKind, shapeLengthsFit } from '../../../opdef';
import type { Check, Evaluation, OpDefinition } from '../../../opdef';
import { EvaluationError } from '../../../tensor';
import type { Tensor } from '../../../tensor';
import { anyShape, defineTosaOp, printSizes, readSizes, sampleShape, shapeLayout, shapeLength } from '../shared';

const UNARY = ['input'];
const BINARY = ['input1', 'input2'];
const INDEX_BITS = 64;

const lengthsAgree: Check = (op) => {
  const length = shapeLength(operandType(op, 0));
  if (op.operands.some(({ type }) => shapeLength(type) !== length)) {
    return {
      message: "operands don't have matching ranks",
      help: 'Shape ops do not broadcast: both need as many sizes.',
    };
  }
  if (op.results.every(({ type }) => shapeLength(type) === length)) return undefined;
  return 'result shape has different rank than operands';
};

/** One size from the operands' sizes, or why the specification gives none. */
type SizeRule = (a: bigint, b: bigint) => bigint | string;

function applySizeRule(rule: SizeRule, { operands, operand, numerics }: Evaluation): Tensor {
  const [first, second] = operands.map((tensor) => numerics.integers(tensor));
  return numerics.fillIntegers(shapeLayout(elementCount(operand(0).shape)), (index) => {
    const size = rule(first!(index), second?.(index) ?? 0n);
    if (typeof size === 'string') {
      numerics.markUndefined(size);
      return 0;
    }
    if (size !== BigInt.asIntN(INDEX_BITS, size)) numerics.markUndefined(`the size overflows ${INDEX_BITS} bits`);
    return size;
  });
}

function defineSizeOp(name: string, operandNames: readonly string[], summary: string, rule: SizeRule): OpDefinition {
  return defineTosaOp({
    name: `${name}_shape`,
    summary,
    operands: operandNames.map((operandName) => ({ name: operandName, type: anyShape })),
    results: [{ name: 'output', type: anyShape }],
    shapeOperator: true,
    traits: [lengthsAgree],
    target: { ranksAndSizes: shapeLengthsFit },
    evaluate: (evaluation) => [applySizeRule(rule, evaluation)],
    sample: () => ({
      operands: [sampleShape(7, 8), sampleShape(2, 4)].slice(0, operandNames.length),
      results: ['!tosa.shape<2>'],
    }),
  });
}

const division =
  (rule: SizeRule): SizeRule =>
  (a, b) => {
    if (a < 0n) return 'the size to divide is negative';
    return b < 1n ? 'the divisor is less than 1' : rule(a, b);
  };

const logarithm =
  (rule: (size: bigint) => number): SizeRule =>
  (size) =>
    size < 1n ? 'a size below 1 has no logarithm' : BigInt(rule(size));

const exponential: SizeRule = (power) =>
  power >= 0n && power < INDEX_BITS - 1 ? 1n << power : `the exponent is outside 0 to ${INDEX_BITS - 2}`;

const assertEqualShape = defineTosaOp({
  name: 'assert_equal_shape',
  summary: 'Stops the program unless two shapes are equal. With allow_broadcast, a size of 1 matches any other.',
  operands: BINARY.map((name) => ({ name, type: anyShape })),
  attributes: [{ name: 'allow_broadcast', kind: boolKind }],
  traits: [lengthsAgree],
  target: { ranksAndSizes: shapeLengthsFit },
  evaluate: (evaluation) => {
    const [first, second] = [readSizes(evaluation, 0), readSizes(evaluation, 1)];
    const broadcasts = boolAttribute(evaluation.op, 'allow_broadcast');
    if (first.every((size, i) => size === second[i] || (broadcasts && (size === 1 || second[i] === 1)))) return [];
    const fault = broadcasts ? 'do not broadcast together' : 'are not equal';
    throw new EvaluationError(
      `the assertion fails: the shapes ${printSizes(first)} and ${printSizes(second)} ${fault}`,
    );
  },
  sample: () => ({
    operands: [sampleShape(2, 3), sampleShape(2, 1)],
    attributes: 'allow_broadcast = true',
    results: [],
  }),
});

export const SHAPE_ARITHMETIC_OPS: readonly OpDefinition[] = [
  defineSizeOp('add', BINARY, 'Adds two shapes, size by size.', (a, b) => a + b),
  defineSizeOp('sub', BINARY, 'Subtracts the second shape from the first, size by size.', (a, b) => a - b),
  defineSizeOp('mul', BINARY, 'Multiplies two shapes, size by size.', (a, b) => a * b),
  defineSizeOp('max', BINARY, 'Takes the larger of each pair of sizes.', (a, b) => (a > b ? a : b)),
  defineSizeOp('min', BINARY, 'Takes the smaller of each pair of sizes.', (a, b) => (a < b ? a : b)),
  defineSizeOp(
    'div_floor',
    BINARY,
    'Divides two shapes, size by size, rounding down.',
    division((a, b) => a / b),
  ),
  defineSizeOp(
    'div_ceil',
    BINARY,
    'Divides two shapes, size by size, rounding up.',
    division((a, b) => (a + b - 1n) / b),
  ),
  defineSizeOp(
    'mod',
    BINARY,
    'Takes the remainder of dividing two shapes, size by size.',
    division((a, b) => a % b),
  ),
  defineSizeOp('exp2', UNARY, 'Raises 2 to each size of a shape.', exponential),
  defineSizeOp(
    'log2_floor',
    UNARY,
    'Takes the base-2 logarithm of each size, rounding down.',
    logarithm((size) => bitLength(size) - 1),
  ),
  defineSizeOp(
    'log2_ceil',
    UNARY,
    'Takes the base-2 logarithm of each size, rounding up.',
    logarithm((size) => bitLength(size - 1n)),
  ),
  assertEqualShape,
];
