import type { ElementwiseRules, ReleaseChanges } from '../../opdef';

export const elementwise: ReleaseChanges<ElementwiseRules> = {
  rules: { detailedTensorConstraints: true, accumulatorTypes: ['i32', 'i48', 'i64', 'f16', 'f32', 'bf16'] },
};
