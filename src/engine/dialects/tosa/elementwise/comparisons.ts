import { elementCount, operandType, resultType } from '../../../ir';
import { sameOperandsElementType } from '../../../opdef';
import type { OpDefinition } from '../../../opdef';
import { broadcastIndex } from '../../../tensor';
import { anyTensor, boolTensor, defineTosaOp, keyOfOperandsAndResults, sameElementTypes } from '../shared';
import { BROADCASTING } from './family';
import { broadcastOf, integerFormatOf, spread } from './kernel';
import { sampleTensors } from './samples';

type Element = number | bigint;

function defineComparison(name: string, relation: string, holds: (a: Element, b: Element) => boolean): OpDefinition {
  return defineTosaOp({
    name,
    summary: `True where the first element is ${relation} the second. Any comparison with NaN is false.`,
    operands: [
      { name: 'input1', type: anyTensor },
      { name: 'input2', type: anyTensor },
    ],
    results: [{ name: 'output', type: boolTensor }],
    traits: [sameOperandsElementType, ...BROADCASTING],
    target: { typeKey: keyOfOperandsAndResults(0, 1) },
    evaluate: ({ operands, result, numerics }) => {
      const shape = broadcastOf(operands);
      const [a, b] = operands.map((operand) => {
        const read = integerFormatOf(operand.element) ? numerics.integers(operand) : numerics.reals(operand);
        return spread<Element>(read, operand, shape);
      });
      return [numerics.fillIntegers(result(shape), (index) => Number(holds(a!(index), b!(index))))];
    },
    sample: ([element = 'f32']) => {
      const tensor = sampleTensors(element);
      return { operands: [tensor(element), tensor(element)], results: [tensor('i1')] };
    },
  });
}

const select = defineTosaOp({
  name: 'select',
  summary: 'Takes each element from the second tensor where the first is true, and from the third where it is false.',
  operands: [
    { name: 'input1', type: boolTensor },
    { name: 'input2', type: anyTensor },
    { name: 'input3', type: anyTensor },
  ],
  results: [{ name: 'output', type: anyTensor }],
  traits: BROADCASTING,
  checks: [1, 2].map((position) => (op) => sameElementTypes(operandType(op, position), resultType(op))),
  target: { typeKey: keyOfOperandsAndResults(1, 2) },
  evaluate: ({ operand, operands, result, numerics }) => {
    const shape = broadcastOf(operands);
    const [condition, onTrue, onFalse] = [operand(0), operand(1), operand(2)];
    const holds = spread(numerics.reals(condition), condition, shape);
    const [inTrue, inFalse] = [broadcastIndex(shape, onTrue.shape), broadcastIndex(shape, onFalse.shape)];
    const falseStart = elementCount(onTrue.shape);
    return [
      numerics.move(result(shape), [onTrue, onFalse], (index) =>
        holds(index) ? inTrue(index) : falseStart + inFalse(index),
      ),
    ];
  },
  sample: ([element = 'f32']) => {
    const tensor = sampleTensors(element);
    return { operands: [tensor('i1'), tensor(element), tensor(element)], results: [tensor(element)] };
  },
});

export const COMPARISON_OPS: readonly OpDefinition[] = [
  defineComparison('equal', 'equal to', (a, b) => a === b),
  defineComparison('greater', 'greater than', (a, b) => a > b),
  defineComparison('greater_equal', 'at least', (a, b) => a >= b),
  select,
];
