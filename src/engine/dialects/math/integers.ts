// The math dialect's functions of integers.
import { bitLength } from '../../formats';
import type { Evaluation, InputSuggestion, OpDefinition } from '../../opdef';
import type { Tensor } from '../../tensor';
import { elementwiseLayout, integerLike, sameTypeOp } from '../arith/shared';

function integerOp(
  name: string,
  summary: string,
  operandNames: readonly string[],
  evaluate: (evaluation: Evaluation) => Tensor,
  suggest?: InputSuggestion,
): OpDefinition {
  const op = sameTypeOp({
    name,
    summary,
    operandNames,
    type: integerLike,
    modifiers: [],
    sampleType: 'i32',
    suggest,
    evaluate,
  });
  return { ...op, name: `math.${name}` };
}

/** `compute` is given the operand read as unsigned, and its width. */
const unaryOp = (name: string, summary: string, compute: (x: bigint, bits: number) => number | bigint): OpDefinition =>
  integerOp(name, summary, ['operand'], (evaluation) => {
    const { numerics, operand } = evaluation;
    const [read, { bits }] = [numerics.integers(operand(0), false), operand(0).format];
    return numerics.fillIntegers(elementwiseLayout(evaluation), (i) => compute(read(i), bits));
  });

function wrappedPower(base: bigint, exponent: bigint, bits: number): bigint {
  let result = 1n;
  for (let [square, rest] = [base, exponent]; rest > 0n; rest >>= 1n, square = BigInt.asUintN(bits, square * square))
    if (rest & 1n) result = BigInt.asUintN(bits, result * square);
  return BigInt.asIntN(bits, result);
}

function raise(evaluation: Evaluation): Tensor {
  const { numerics, operands } = evaluation;
  const [lhs, rhs] = operands.map((operand) => numerics.integers(operand, true));
  return numerics.fillIntegers(elementwiseLayout(evaluation), (i) => {
    const [base, exponent] = [lhs!(i), rhs!(i)];
    if (exponent >= 0n) return wrappedPower(base, exponent, operands[0]!.format.bits);
    if (base === 0n) numerics.markUndefined('zero to a negative power is a division by zero; 0 is stored');
    return base * base === 1n ? base ** (exponent & 1n) : 0;
  });
}

export const INTEGER_FUNCTIONS: readonly OpDefinition[] = [
  unaryOp('absi', 'The magnitude of a signed integer. The lowest integer stays as it is.', (x, bits) =>
    BigInt.asIntN(bits, x) < 0n ? -BigInt.asIntN(bits, x) : x,
  ),
  unaryOp('ctlz', 'The number of zeros above the highest set bit.', (x, bits) => bits - bitLength(x)),
  unaryOp('cttz', 'The number of zeros below the lowest set bit.', (x, bits) =>
    x === 0n ? bits : bitLength(x & -x) - 1,
  ),
  unaryOp('ctpop', 'The number of set bits.', (x) => x.toString(2).replaceAll('0', '').length),
  integerOp(
    'ipowi',
    'A signed integer raised to another. It wraps on overflow, and a fraction is cut to 0.',
    ['lhs', 'rhs'],
    raise,
    () => ({ kind: 'range', min: 0, max: 4 }),
  ),
];
