import { stringAttribute } from '../../../ir';
import { sizesOnly, stringKind } from '../../../opdef';
import { EvaluationError } from '../../../tensor';
import { anyTensor, defineTosaOp } from '../shared';

export const custom = defineTosaOp({
  name: 'custom',
  summary: 'An operator that some backend defines for itself. TOSA carries its name and operands, but not its meaning.',
  operands: [{ name: 'input_list', type: anyTensor, variadic: true }],
  attributes: ['operator_name', 'domain_name', 'implementation_attrs'].map((name) => ({ name, kind: stringKind })),
  results: [{ name: 'output_list', type: anyTensor, variadic: true }],
  target: {
    ranksAndSizes: sizesOnly,
    level: (op, { atMost }) =>
      atMost('input_list', op.operands.length, 'MAX_TENSOR_LIST_SIZE') ??
      atMost('output_list', op.results.length, 'MAX_TENSOR_LIST_SIZE'),
  },
  evaluate: ({ op }) => {
    const [name, domain] = [stringAttribute(op, 'operator_name'), stringAttribute(op, 'domain_name')];
    throw new EvaluationError(`only the backend "${domain}" knows what its custom operator "${name}" computes`);
  },
  sample: ([element = 'f32']) => ({
    operands: [`tensor<4x${element}>`],
    attributes: 'operator_name = "gelu", domain_name = "example.com", implementation_attrs = ""',
    results: [`tensor<4x${element}>`],
  }),
});
