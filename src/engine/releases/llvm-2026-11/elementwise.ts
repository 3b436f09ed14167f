import type { ElementwiseRules, ReleaseChanges } from '../../opdef';

export const elementwise: ReleaseChanges<ElementwiseRules> = {
  addedOps: ['tosa.argmin', 'tosa.compose_block_scaled', 'tosa.decompose_block_scaled'],
  rules: {
    detailedTensorConstraints: true,
    accumulatorTypes: ['i32', 'i48', 'i64', 'f16', 'f32', 'bf16'],
    verifiesScalingConstants: false,
    unsignedCast: true,
  },
};
