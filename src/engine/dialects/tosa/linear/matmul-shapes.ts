import { DYNAMIC } from '../../../ir';
import type { Operation, Shape } from '../../../ir';
import { broadcastShapes } from '../../../opdef';
import type { Failure, Rules } from '../../../opdef';
import { channelBlocksFault, printShape, sizeAt, sizesClash } from '../shared';
import { agreedSizes, isFailure } from './shape-rules';
import type { OperandShapes } from './shape-rules';

/** How the second matrix is stored: [C, W], or transposed as [W, C]. */
export type SecondMatrix = 'plain' | 'transposed';

const NOUNS = { N: 'batch', D: 'batch', H: 'height', W: 'width', C: 'channels', blocks: 'C/block_size' };

function sharedBatchFault(aBatch: number, bBatch: number): Failure | undefined {
  if (bBatch === 1 || !sizesClash(aBatch, bBatch)) return undefined;
  return {
    message: `expect B matrix batch size to be broadcast compatible with A, got D=${bBatch} vs N=${aBatch}`,
    help: 'The second operand holds one matrix for each of the first, or a single one for them all.',
  };
}

function rank3Product([a, b]: OperandShapes, second: SecondMatrix): Shape | Failure {
  const sizes = agreedSizes(NOUNS, [
    ['a', a, ['N', 'H', 'C']],
    ['b', b, second === 'plain' ? ['N', 'C', 'W'] : ['D', 'W', 'C']],
  ]);
  if (isFailure(sizes)) return sizes;
  const { N, D, H, W } = sizes;
  return sharedBatchFault(N, D) ?? [N === DYNAMIC && D !== 1 ? D : N, H, W];
}

function anyRankProduct([a, b]: OperandShapes, second: SecondMatrix, output: Shape | undefined): Shape | Failure {
  const sizes = agreedSizes(NOUNS, [
    ['a', a?.slice(-2), ['H', 'C']],
    ['b', b?.slice(-2), second === 'plain' ? ['C', 'W'] : ['W', 'C']],
  ]);
  if (isFailure(sizes)) return sizes;
  const leastRank = Math.max(a?.length ?? 2, b?.length ?? 2);
  if (output && output.length < leastRank) {
    return { message: `expected output rank of at least ${leastRank}, got ${output.length}` };
  }
  const batchOf = (shape: Shape | undefined): Shape => (shape ?? output?.map(() => DYNAMIC) ?? []).slice(0, -2);
  const batch = broadcastShapes(batchOf(a), batchOf(b));
  if (batch) return [...batch, sizes.H, sizes.W];
  return {
    message: `expected batch dimensions of a and b to be broadcast compatible, got a=[${printShape(batchOf(a))}] and b=[${printShape(batchOf(b))}]`,
    help: 'Batch dimensions are lined up from the right, and each pair must be equal or hold a 1.',
  };
}

/** `output` lends its rank to an unranked operand. */
export function productShape(
  shapes: OperandShapes,
  second: SecondMatrix,
  rules: Rules,
  output?: Shape,
): Shape | Failure {
  return rules.matmulOfAnyRank ? anyRankProduct(shapes, second, output) : rank3Product(shapes, second);
}

export function scaledProductShape(op: Operation, shapes: OperandShapes): Shape | Failure {
  const sizes = agreedSizes(NOUNS, [
    ['a_data', shapes[0], ['N', 'H', 'C']],
    ['a_scale', shapes[1], ['N', 'H', 'blocks']],
    ['b_data', shapes[2], ['D', 'W', 'C']],
    ['b_scale', shapes[3], ['D', 'W', 'blocks']],
  ]);
  if (isFailure(sizes)) return sizes;
  const { N, D, H, W, C, blocks } = sizes;
  return sharedBatchFault(N, D) ?? channelBlocksFault(op, 'C', C, blocks) ?? [N === DYNAMIC ? D : N, H, W];
}

/** Whether these shapes, of both matrices and the result, are beyond TOSA 1.0's rank 3 and equal batches. */
export function needsBroadcasting(shapes: OperandShapes): boolean {
  const batches = shapes.map((shape) => sizeAt(shape, 0));
  return (
    shapes.some((shape) => shape && shape.length !== 3) ||
    batches.some((batch) => batches.some((other) => sizesClash(batch, other)))
  );
}
