import { DYNAMIC, constantOf, elementCount, printInteger, shapeOf } from '../../../ir';
import type { Codes } from '../../../ir';
import { sizesOnly } from '../../../opdef';
import type { Check, Evaluation, TargetCheck } from '../../../opdef';
import type { Tensor } from '../../../tensor';
import { defineTosaOp, keyOfOperandsAndResults, operandShape, resultShape, sampleTensor, sizeAt } from '../shared';
import { elementKept, keepsElementType } from './movement';
import { claimsAgree, dimensionComplaint, indicesTensor, rowsTensor } from './rows';

/** Each operand and then the result, with the letters of its sizes. */
const SIGNATURE = [
  ['values_in', 'N', 'K', 'C'],
  ['indices', 'N', 'W'],
  ['input', 'N', 'W', 'C'],
  ['values_out', 'N', 'K', 'C'],
] as const;

const sizesAgree: Check = (op) => {
  const values = [...op.operands, ...op.results];
  const claims = SIGNATURE.flatMap(([subject, ...letters], position) =>
    letters.map((of, axis) => ({
      of,
      size: sizeAt(shapeOf(values[position]!.type), axis),
      complaint: dimensionComplaint(subject, axis),
    })),
  );
  return claimsAgree(claims, 'values_in and the result are [N, K, C], the indices [N, W] and the input [N, W, C].');
};

const roomForEveryRow: Check = (op) => {
  // By now the sizes agree wherever both are known, and a known size is the larger.
  const rows = Math.max(sizeAt(operandShape(op, 0), 1), sizeAt(resultShape(op), 1));
  const picks = Math.max(sizeAt(operandShape(op, 1), 1), sizeAt(operandShape(op, 2), 1));
  if (rows === DYNAMIC || rows >= picks) return undefined;
  return {
    message: `requires dimensions K >= W, got K=${printInteger(rows)} and W=${printInteger(picks)}`,
    help: 'Each of the W input rows must go to a different one of the K rows of values_in.',
  };
};

function repeatsWithinBatch(codes: Codes, picks: number): boolean {
  const isSplat = codes.length === 1;
  if (isSplat) return picks > 1;
  for (let start = 0; start < codes.length; start += picks) {
    if (new Set<number | bigint>(codes.subarray(start, start + picks)).size < picks) return true;
  }
  return false;
}

const constantIndicesDistinct: TargetCheck = (op) => {
  const indices = constantOf(op.operands[1]!);
  if (indices?.kind !== 'elements' || indices.type.element.kind !== 'integer' || indices.resource !== undefined)
    return undefined;
  if (!operandShape(op, 1)) return 'expect ranked indices tensor';
  if (!indices.codes || !repeatsWithinBatch(indices.codes, indices.type.shape?.at(-1) ?? 1)) return undefined;
  return {
    message: 'indices values contain duplicates',
    help: 'Within a batch, scatter may write each row only once.',
  };
};

const UNWRITTEN = -1;

/** Where a row is written twice the last write wins. A write outside the rows is dropped, and taints its batch. */
function evaluate({ operand, numerics, result }: Evaluation): Tensor[] {
  const [values, indices, input] = [operand(0), operand(1), operand(2)];
  const layout = result(values.shape);
  const [batches = 0, rows = 0, channels = 0] = values.shape;
  const [, picks = 0] = indices.shape;
  const readIndex = numerics.reals(indices);
  const writers = new Int32Array(batches * rows).fill(UNWRITTEN);
  const rewritten = new Uint8Array(writers.length);
  const strayIndices = new Map<number, number>();
  for (let pick = 0; pick < batches * picks; pick++) {
    const [batch, row] = [Math.floor(pick / picks), readIndex(pick)];
    if (row >= 0 && row < rows) {
      if (writers[batch * rows + row] !== UNWRITTEN) rewritten[batch * rows + row] = 1;
      writers[batch * rows + row] = pick;
    } else strayIndices.set(batch, row);
  }
  const inputStart = elementCount(values.shape);
  return [
    numerics.move(
      layout,
      [values, input],
      (index) => {
        const row = Math.floor(index / channels);
        const [writer, stray] = [writers[row]!, strayIndices.get(Math.floor(row / rows))];
        // Read again here, so that a trace of this element names the index that wrote it.
        const written = writer === UNWRITTEN ? undefined : readIndex(writer);
        if (rewritten[row]) numerics.markUndefined(`index ${written} occurs more than once in its batch`);
        if (stray !== undefined) numerics.markUndefined(`index ${stray} is outside the rows 0 to ${rows - 1}`);
        return writer === UNWRITTEN ? index : inputStart + writer * channels + (index % channels);
      },
      { kind: 'runs', length: channels },
    ),
  ];
}

export const scatter = defineTosaOp({
  name: 'scatter',
  summary:
    'Copies values_in with some rows replaced: input[n, w] goes to row indices[n, w] of batch n. No row may be named twice.',
  operands: [
    { name: 'values_in', type: rowsTensor },
    {
      name: 'indices',
      type: indicesTensor,
      suggest: (_, shapeOfOperand) => ({ kind: 'range', min: 0, max: (shapeOfOperand(0)[1] ?? 1) - 1, distinct: true }),
    },
    { name: 'input', type: rowsTensor },
  ],
  results: [{ name: 'values_out', type: rowsTensor }],
  checks: [keepsElementType, (op) => elementKept(op, 2), sizesAgree, roomForEveryRow],
  target: { typeKey: keyOfOperandsAndResults(0, 1, 2), ranksAndSizes: sizesOnly, errorIf: constantIndicesDistinct },
  evaluate,
  sample: ([element = 'f32', index = 'i32']) => ({
    operands: [sampleTensor([1, 4, 2], element), `tensor<1x2x${index}>`, sampleTensor([1, 2, 2], element)],
    results: [sampleTensor([1, 4, 2], element)],
  }),
});
