import { sameOperandsElementType } from '../../../opdef';
import type { OpDefinition } from '../../../opdef';
import { anyTensor, boolTensor, comparableReader, defineTosaOp, keyOfOperandsAndResults, smallTensor } from '../shared';
import { BROADCASTING } from './family';
import { broadcastOf, spread } from './kernel';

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
      const [a, b] = operands.map((operand) => spread(comparableReader(numerics, operand), operand, shape));
      return [numerics.fillIntegers(result(shape), (index) => Number(holds(a!(index), b!(index))))];
    },
    sample: ([element = 'f32']) => ({
      operands: [smallTensor(element), smallTensor(element)],
      results: [smallTensor('i1', element)],
    }),
  });
}

export const COMPARISON_OPS: readonly OpDefinition[] = [
  defineComparison('equal', 'equal to', (a, b) => a === b),
  defineComparison('greater', 'greater than', (a, b) => a > b),
  defineComparison('greater_equal', 'at least', (a, b) => a >= b),
];
