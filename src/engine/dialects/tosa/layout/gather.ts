import { sizesOnly } from '../../../opdef';
import type { Check } from '../../../opdef';
import { defineTosaOp, keyOfOperandsAndResults, operandShape, resultShape, sampleTensor, sizeAt } from '../shared';
import { keepsElementType } from './movement';
import { claimsAgree, dimensionComplaint, gatherRows, indicesTensor, rowsTensor } from './rows';

const sizesAgree: Check = (op) => {
  const [values, indices] = [operandShape(op, 0), operandShape(op, 1)];
  const [batches, picks, channels] = [sizeAt(values, 0), sizeAt(indices, 1), sizeAt(values, 2)];
  return claimsAgree(
    [
      { of: 'N', size: batches },
      { of: 'W', size: picks },
      { of: 'C', size: channels },
      { of: 'N', size: sizeAt(indices, 0), complaint: dimensionComplaint('indices', 0) },
      ...['N', 'W', 'C'].map((of, axis) => ({
        of,
        size: sizeAt(resultShape(op), axis),
        complaint: dimensionComplaint('output', axis),
      })),
    ],
    'Values of [N, K, C] and indices of [N, W] give a result of [N, W, C].',
  );
};

export const gather = defineTosaOp({
  name: 'gather',
  summary: 'Looks up rows by index, within each batch: output[n, w, c] is values[n, indices[n, w], c].',
  operands: [
    { name: 'values', type: rowsTensor },
    {
      name: 'indices',
      type: indicesTensor,
      suggest: (_, shapeOfOperand) => ({ kind: 'range', min: 0, max: (shapeOfOperand(0)[1] ?? 1) - 1 }),
    },
  ],
  results: [{ name: 'output', type: rowsTensor }],
  checks: [keepsElementType, sizesAgree],
  target: { typeKey: keyOfOperandsAndResults(0, 1), ranksAndSizes: sizesOnly },
  evaluate: (evaluation) => [gatherRows(evaluation, 0, evaluation.operand(1), 1)],
  sample: ([element = 'f32', index = 'i32']) => ({
    operands: [sampleTensor([1, 4, 2], element), `tensor<1x3x${index}>`],
    results: [sampleTensor([1, 3, 2], element)],
  }),
});
