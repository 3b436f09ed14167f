// Integer ops whose second result holds what does not fit in the first.
import { typesOf } from '../../ir';
import { defineOp, elementwise } from '../../opdef';
import type { Evaluation, OpDefinition, ValueSpec } from '../../opdef';
import type { Tensor } from '../../tensor';
import { boolLike, elementwiseLayout, integerLike, operandsThen, typeOf, typesMatch } from './shared';

type Binary = (a: bigint, b: bigint) => bigint;

function splitResult(evaluation: Evaluation, apply: Binary, signed: boolean): Tensor[] {
  const { numerics } = evaluation;
  const [lhs, rhs] = [
    numerics.integers(evaluation.operand(0), signed),
    numerics.integers(evaluation.operand(1), signed),
  ];
  return [0n, BigInt(evaluation.operand(0).format.bits)].map((shift, position) =>
    numerics.fillIntegers(elementwiseLayout(evaluation, position), (i) => apply(lhs(i), rhs(i)) >> shift),
  );
}

const integer = (name: string, typedLike?: string): ValueSpec => ({
  name,
  type: integerLike,
  typeFrom: typedLike === undefined ? undefined : { value: typedLike },
});

function carryOp(
  name: string,
  summary: string,
  [value, carry]: readonly [string, string],
  apply: Binary,
): OpDefinition {
  return defineOp({
    name: `arith.${name}`,
    summary,
    operands: [integer('lhs', value), integer('rhs', value)],
    results: [integer(value), { name: carry, type: boolLike }],
    syntax: { kind: 'sequence', elements: operandsThen([], typeOf(value), ',', typeOf(carry)) },
    checks: [(op) => typesMatch(['lhs', 'rhs', value], typesOf([...op.operands, op.results[0]!])), elementwise],
    evaluate: (evaluation) => splitResult(evaluation, apply, false),
    sample: ([type = 'i32', , , carryType = 'i1']) => ({ operands: [type, type], results: [type, carryType] }),
  });
}

function wideProductOp(name: string, signed: boolean): OpDefinition {
  return defineOp({
    name: `arith.${name}`,
    summary: `The full product of two ${signed ? 'signed' : 'unsigned'} integers, as its low half and its high half.`,
    operands: [integer('lhs'), integer('rhs', 'lhs')],
    results: [integer('low', 'lhs'), integer('high', 'lhs')],
    syntax: { kind: 'sequence', elements: operandsThen([], typeOf('lhs')) },
    checks: [(op) => typesMatch(['lhs', 'rhs', 'low', 'high'], typesOf([...op.operands, ...op.results]))],
    evaluate: (evaluation) => splitResult(evaluation, (a, b) => a * b, signed),
    sample: ([type = 'i32']) => ({ operands: [type, type], results: [type, type] }),
  });
}

export const EXTENDED_OPS: readonly OpDefinition[] = [
  carryOp(
    'addui_extended',
    'The sum of two unsigned integers, and whether it overflowed.',
    ['sum', 'overflow'],
    (a, b) => a + b,
  ),
  carryOp(
    'subui_extended',
    'The difference of two unsigned integers, and whether lhs is the smaller.',
    ['diff', 'borrow'],
    (a, b) => a - b,
  ),
  wideProductOp('mulsi_extended', true),
  wideProductOp('mului_extended', false),
];
