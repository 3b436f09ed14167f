// Integer ops whose second result holds what does not fit in the first.
import { typesOf } from '../../ir';
import { defineOp, elementwise } from '../../opdef';
import type { Evaluation, OpDefinition, ValueSpec } from '../../opdef';
import { Formula } from '../../tensor';
import type { Tensor } from '../../tensor';
import { boolLike, elementwiseLayout, integerLike, operandsThen, typeOf, typesMatch } from './shared';

type Operation = 'add' | 'subtract' | 'multiply';

const EXACTLY: Record<Operation, (a: bigint, b: bigint) => bigint> = {
  add: (a, b) => a + b,
  subtract: (a, b) => a - b,
  multiply: (a, b) => a * b,
};

function highFormula(operation: Operation, a: Formula, b: Formula, bits: number): Formula {
  const dropping = (x: Formula, count: number): Formula => Formula.floor(Formula.divide(x, 2 ** count));
  if (operation !== 'multiply' || bits <= 16) return dropping(Formula[operation](a, b), bits);
  // An f64 holds the product of `b` with each half of `a`.
  const low = dropping(Formula.multiply(Formula.and(a, 0xffff), b), 16);
  return dropping(Formula.add(Formula.multiply(dropping(a, 16), b), low), bits - 16);
}

function splitResult(evaluation: Evaluation, operation: Operation, signed: boolean): Tensor[] {
  const { numerics } = evaluation;
  const [lhs, rhs] = [
    numerics.integers(evaluation.operand(0), signed),
    numerics.integers(evaluation.operand(1), signed),
  ];
  const { bits } = evaluation.operand(0).format;
  return [0n, BigInt(bits)].map((shift, position) => {
    const layout = elementwiseLayout(evaluation, position);
    const formula = (): Formula | undefined => {
      if (bits > 32) return undefined;
      const [a, b] = evaluation.operands.map((operand) => Formula.read(operand, signed)) as [Formula, Formula];
      if (position > 0) return highFormula(operation, a, b, bits);
      return Formula[operation === 'multiply' ? 'multiplyLow' : operation](a, b);
    };
    const each = (): Tensor => numerics.fillIntegers(layout, (i) => EXACTLY[operation](lhs(i), rhs(i)) >> shift);
    return numerics.map({ layout, formula }, each);
  });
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
  operation: Operation,
): OpDefinition {
  return defineOp({
    name: `arith.${name}`,
    summary,
    operands: [integer('lhs', value), integer('rhs', value)],
    results: [integer(value), { name: carry, type: boolLike }],
    syntax: { kind: 'sequence', elements: operandsThen([], typeOf(value), ',', typeOf(carry)) },
    checks: [(op) => typesMatch(['lhs', 'rhs', value], typesOf([...op.operands, op.results[0]!])), elementwise],
    evaluate: (evaluation) => splitResult(evaluation, operation, false),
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
    evaluate: (evaluation) => splitResult(evaluation, 'multiply', signed),
    sample: ([type = 'i32']) => ({ operands: [type, type], results: [type, type] }),
  });
}

export const EXTENDED_OPS: readonly OpDefinition[] = [
  carryOp('addui_extended', 'The sum of two unsigned integers, and whether it overflowed.', ['sum', 'overflow'], 'add'),
  carryOp(
    'subui_extended',
    'The difference of two unsigned integers, and whether lhs is the smaller.',
    ['diff', 'borrow'],
    'subtract',
  ),
  wideProductOp('mulsi_extended', true),
  wideProductOp('mului_extended', false),
];
