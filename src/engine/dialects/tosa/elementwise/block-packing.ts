// Upstream's messages for these two ops are not known, so they borrow those of the block casts.
import { E8M0 } from '../../../formats';
import { elementOf, operandType, quoted, resultType, sameType, shapeOf } from '../../../ir';
import type { Type } from '../../../ir';
import { suggestScale } from '../../../opdef';
import type { Finding, OpDefinition } from '../../../opdef';
import { anyTensor, defineTosaOp, oneScalePerBlock, sameDataShape, tosaEnum, wholeBlocks } from '../shared';
import type { NamedType } from '../shared';

function partsMatch(packed: NamedType, data: Type, scale: Type): Finding {
  const [element, dataElement, scaleElement] = [elementOf(packed.type), elementOf(data), elementOf(scale)];
  if (element.kind !== 'block-scaled') {
    return `expect ${packed.name} to have block scaled element type, got ${quoted(element)}`;
  }
  if (!sameType(dataElement, element.valueType)) {
    return `expect data to have element type ${quoted(element.valueType)}, got ${quoted(dataElement)}`;
  }
  if (scaleElement.text !== E8M0.name) {
    return `expect scale to have element type '${E8M0.name}', got ${quoted(scaleElement)}`;
  }
  return (
    wholeBlocks('data', shapeOf(data)) ?? oneScalePerBlock({ name: 'data', type: data }, { name: 'scale', type: scale })
  );
}

const sampleParts = (value: string): string[] => [`tensor<2x32x${value}>`, `tensor<2x1x${E8M0.name}>`];
const samplePacked = (value: string): string => `tensor<2x32x!tosa.block_scaled<BLOCK_SHAPE_32:${E8M0.name}:${value}>>`;

const compose = defineTosaOp({
  name: 'compose_block_scaled',
  summary:
    'Joins MX data and its scales into one block-scaled tensor, bit for bit. A utility outside the specification.',
  operands: [
    { name: 'data', type: anyTensor },
    { name: 'scale', type: anyTensor, suggest: suggestScale },
  ],
  results: [{ name: 'output', type: anyTensor }],
  attributes: [
    {
      name: 'block_shape',
      kind: tosaEnum('block_shape', 'BlockShape', 'Block shape for the block_scaled formats', () => ['BLOCK_SHAPE_32']),
    },
  ],
  checks: [
    (op) => {
      const [data, output] = [operandType(op, 0), { name: 'output', type: resultType(op) }];
      return partsMatch(output, data, operandType(op, 1)) ?? sameDataShape({ name: 'data', type: data }, output);
    },
  ],
  target: { ranksAndSizes: false },
  evaluate: ({ operand, numerics }) => [numerics.packBlocks(operand(0), operand(1))],
  sample: ([value = 'f4E2M1FN']) => ({
    operands: sampleParts(value),
    attributes: 'block_shape = #tosa.block_shape<BLOCK_SHAPE_32>',
    results: [samplePacked(value)],
  }),
});

const decompose = defineTosaOp({
  name: 'decompose_block_scaled',
  summary:
    'Splits a block-scaled tensor into its data and its scales, bit for bit. A utility outside the specification.',
  operands: [{ name: 'input', type: anyTensor }],
  results: [
    { name: 'data', type: anyTensor },
    { name: 'scale', type: anyTensor },
  ],
  checks: [
    (op) => {
      const [input, data] = [{ name: 'input', type: operandType(op, 0) }, resultType(op)];
      return partsMatch(input, data, resultType(op, 1)) ?? sameDataShape(input, { name: 'data', type: data });
    },
  ],
  target: { ranksAndSizes: false },
  evaluate: ({ operand, numerics }) => numerics.unpackBlocks(operand(0)),
  sample: () => ({ operands: [samplePacked('f4E2M1FN')], results: sampleParts('f4E2M1FN') }),
});

export const BLOCK_PACKING_OPS: readonly OpDefinition[] = [compose, decompose];
