// What test programs write around tensors for the sake of bufferization. A memref is held only while nothing can write
// to it: any other op on memory is a hole, and makes holes of these too.
import { compatibleShapes, elementOf, isShaped, operandType, quoted, resultType, sameType, shapeOf } from '../../ir';
import { anyIndex, anyRankedTensor, constraint, defineRunOp, tensorsNamed, unitKind, valuesNamed } from '../../opdef';
import type { Check, OpDefinition, RunOpDescription } from '../../opdef';
import { reshaped, unspecifiedBecause } from '../../tensor';
import { DYNAMIC_SIZES, anyTensor, oneSizePerDynamicDimension, shapeWithSizes } from '../tensor/shared';

const ALLOCATED = unspecifiedBecause('bufferization.alloc_tensor leaves its elements unspecified');
const OPTIONAL = { variadic: true, optional: true } as const;

const allocTensor = defineRunOp({
  name: 'bufferization.alloc_tensor',
  summary: 'A copy of a tensor, or else one whose elements are unspecified, as those of tensor.empty are.',
  operands: [
    DYNAMIC_SIZES,
    { name: 'copy', type: anyTensor, ...OPTIONAL },
    { name: 'size_hint', type: anyIndex, ...OPTIONAL },
  ],
  results: [{ name: 'result', type: anyRankedTensor }],
  format: '($dynamicSizes) {copy($copy)} {size_hint = $size_hint} attr-dict : type($result)',
  implied: { copy: 'result' },
  checks: [(op, rules) => (valuesNamed(op, 'copy').length > 0 ? undefined : oneSizePerDynamicDimension(op, rules))],
  evaluate(evaluation) {
    const { numerics, result } = evaluation;
    const [copy] = tensorsNamed(evaluation, 'copy');
    return [
      copy
        ? reshaped(numerics, result(copy.shape), copy)
        : numerics.unspecified(result(shapeWithSizes(evaluation)), ALLOCATED),
    ];
  },
  sample: () => ({
    operands: ['tensor<2xf32>'],
    attributes: 'operandSegmentSizes = array<i32: 0, 1, 0>',
    results: ['tensor<2xf32>'],
  }),
});

const deallocTensor = defineRunOp({
  name: 'bufferization.dealloc_tensor',
  summary: 'Frees the memory that a tensor will have. It changes no value.',
  operands: [{ name: 'tensor', type: anyTensor }],
  format: '$tensor attr-dict : type($tensor)',
  evaluate: () => [],
  sample: () => ({ operands: ['tensor<2xf32>'], results: [] }),
});

const anyMemref = constraint('a memref', (type) => isShaped(type) && type.kind === 'memref');

const keepsElements: Check = (op) => {
  const [from, to] = [operandType(op, 0), resultType(op)];
  return sameType(elementOf(from), elementOf(to)) && compatibleShapes(shapeOf(from), shapeOf(to))
    ? undefined
    : `cannot take ${quoted(from)} as ${quoted(to)}`;
};

const CAST = {
  results: [{ name: 'result', type: anyMemref }],
  checks: [keepsElements],
  evaluate: ({ numerics, operand, result }) => [reshaped(numerics, result(operand(0).shape), operand(0))],
  passesOn: 'cast',
} satisfies Partial<RunOpDescription>;

const toBuffer = defineRunOp({
  ...CAST,
  name: 'bufferization.to_buffer',
  summary: 'Gives the elements of a tensor as a memref, which Narrowcast can only cast, pass on and print.',
  operands: [{ name: 'tensor', type: anyTensor }],
  attributes: [{ name: 'read_only', kind: unitKind('read_only'), optional: true }],
  format: '$tensor {$read_only} attr-dict : type($tensor) to type($result)',
  sample: () => ({ operands: ['tensor<2xf32>'], results: ['memref<2xf32>'] }),
});

const memrefCast = defineRunOp({
  ...CAST,
  name: 'memref.cast',
  summary: "Makes a memref's sizes or rank known or unknown, and leaves its elements as they are.",
  operands: [{ name: 'source', type: anyMemref }],
  format: '$source attr-dict : type($source) to type($result)',
  sample: () => ({ operands: ['memref<2xf32>'], results: ['memref<?xf32>'] }),
});

export const BUFFERIZATION_OPS: readonly OpDefinition[] = [allocTensor, deallocTensor, toBuffer, memrefCast];
