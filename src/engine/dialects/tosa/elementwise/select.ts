import { elementCount, operandType, resultType } from '../../../ir';
import { AS_FOR_FLOATS } from '../../../opdef';
import { Formula, broadcastIndex } from '../../../tensor';
import type { Tensor } from '../../../tensor';
import { anyTensor, boolTensor, defineTosaOp, keyOfOperandsAndResults, sameElementTypes, smallTensor } from '../shared';
import { BROADCASTING } from './family';
import { broadcastOf, spread } from './kernel';

export const select = defineTosaOp({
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
    const [layout, copies] = [result(shape), [onTrue, onFalse]];
    const formula = (): Formula => Formula.select(Formula.read(condition), Formula.read(onTrue), Formula.read(onFalse));
    const each = (): Tensor =>
      numerics.move(layout, copies, (index) => (holds(index) ? inTrue(index) : falseStart + inFalse(index)));
    return [numerics.map({ layout, formula, copies }, each)];
  },
  lanewise: { chooses: true },
  onReals: AS_FOR_FLOATS,
  sample: ([element = 'f32']) => ({
    operands: [smallTensor('i1', element), smallTensor(element), smallTensor(element)],
    results: [smallTensor(element)],
  }),
});
