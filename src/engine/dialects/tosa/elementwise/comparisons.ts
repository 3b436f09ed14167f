import { AS_FOR_FLOATS, comparisonRemark, sameOperandsElementType } from '../../../opdef';
import type { Evaluation, OpDefinition } from '../../../opdef';
import { Formula, Outcome } from '../../../tensor';
import type { Reader, Tensor } from '../../../tensor';
import { anyTensor, boolTensor, comparableReader, defineTosaOp, keyOfOperandsAndResults, smallTensor } from '../shared';
import { BROADCASTING } from './family';
import { broadcastOf, spread } from './kernel';

type Element = number | bigint;

function sidesOf({ operands, numerics }: Evaluation): Reader<Element>[] {
  const shape = broadcastOf(operands);
  return operands.map((operand) => spread(comparableReader(numerics, operand), operand, shape));
}

function defineComparison(
  name: string,
  relation: string,
  outcomes: number,
  holds: (a: Element, b: Element) => boolean,
): OpDefinition {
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
    evaluate(evaluation) {
      const { operands, result, numerics } = evaluation;
      const layout = result(broadcastOf(operands));
      const formula = (): Formula => Formula.compare(outcomes, Formula.read(operands[0]!), Formula.read(operands[1]!));
      const [a, b] = sidesOf(evaluation);
      const each = (): Tensor => numerics.fillIntegers(layout, (index) => Number(holds(a!(index), b!(index))));
      return [numerics.map({ layout, formula }, each)];
    },
    remark(evaluation, index) {
      const [a, b] = sidesOf(evaluation).map((read) => read(index));
      return comparisonRemark(a!, b!, holds(a!, b!));
    },
    lanewise: {},
    onReals: AS_FOR_FLOATS,
    sample: ([element = 'f32']) => ({
      operands: [smallTensor(element), smallTensor(element)],
      results: [smallTensor('i1', element)],
    }),
  });
}

export const COMPARISON_OPS: readonly OpDefinition[] = [
  defineComparison('equal', 'equal to', Outcome.Equal, (a, b) => a === b),
  defineComparison('greater', 'greater than', Outcome.Greater, (a, b) => a > b),
  defineComparison('greater_equal', 'at least', Outcome.Greater | Outcome.Equal, (a, b) => a >= b),
];
