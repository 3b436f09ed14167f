import { isShaped, isStatic, resultType } from '../../ir';
import { anyType, attributeKind, defineRunOp } from '../../opdef';
import type { OpDefinition } from '../../opdef';
import { EvaluationError, unspecifiedBecause } from '../../tensor';

export const poisonWith =
  (reason: string): OpDefinition['evaluate'] =>
  ({ op, numerics, result }) => {
    const type = resultType(op);
    const shape = isShaped(type) ? type.shape : [];
    if (!isStatic(shape)) throw new EvaluationError(`nothing gives the sizes of ${type.text}`);
    return [numerics.unspecified(result(shape), reason)];
  };

const poisonOp = defineRunOp({
  name: 'ub.poison',
  summary:
    'A value that must not be used. Narrowcast stores zeros, and marks them and all that follows from them as undefined.',
  results: [{ name: 'result', type: anyType }],
  attributes: [
    {
      name: 'value',
      kind: attributeKind('a poison attribute', ({ kind }) => kind === 'opaque'),
      default: { kind: 'opaque', text: '#ub.poison' },
    },
  ],
  format: 'attr-dict {<$value>} : type($result)',
  evaluate: poisonWith(unspecifiedBecause('ub.poison has no value')),
  sample: () => ({ operands: [], results: ['f32'] }),
});

export const UB_OPS: readonly OpDefinition[] = [poisonOp];
