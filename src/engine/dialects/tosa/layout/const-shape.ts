import { LIMITS, elementCount, requireAttribute, resultType } from '../../../ir';
import type { Check } from '../../../opdef';
import { anyShape, defineTosaOp, indexElementsKind, shapeLayout, shapeLength } from '../shared';

const valuesFillShape: Check = (op) => {
  const { shape = [] } = requireAttribute(op, 'values', 'elements').type;
  if (shape.length !== 1) {
    return {
      message: 'expect elements in attribute values with rank 1',
      help: 'The sizes are a flat list, such as dense<[2, 3]> : tensor<2xindex>.',
    };
  }
  const [count, length] = [elementCount(shape), shapeLength(resultType(op))];
  // Upstream lets one placeholder value stand in the empty shape.
  if (count === length || (count === 1 && length === 0)) return undefined;
  return `expect number of elements in attribute values (${count}) to be equal to the rank (${length}) for the result shape type`;
};

/** Checks take a longer constant as unknown, and so would pass an op that upstream refuses. */
const isWithinLimit: Check = (op) =>
  shapeLength(resultType(op)) > LIMITS.shapeLength
    ? `has a rank past Narrowcast's limit of ${LIMITS.shapeLength}`
    : undefined;

export const constShape = defineTosaOp({
  name: 'const_shape',
  summary: 'A fixed list of sizes, for the shape operands of ops such as reshape, slice, pad and resize.',
  attributes: [{ name: 'values', kind: indexElementsKind }],
  results: [{ name: 'output', type: anyShape }],
  shapeOperator: true,
  constantAttribute: 'values',
  checks: [valuesFillShape, isWithinLimit],
  target: { ranksAndSizes: false },
  evaluate: ({ op, numerics }) => {
    const values = numerics.constant(requireAttribute(op, 'values', 'elements'));
    return [numerics.move(shapeLayout(elementCount(values.shape)), [values], (index) => index)];
  },
  sample: () => ({ operands: [], attributes: 'values = dense<[2, 3]> : tensor<2xindex>', results: ['!tosa.shape<2>'] }),
});
