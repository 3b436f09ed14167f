import type { ElementwiseRules, ReleaseChanges } from '../../opdef';

export const elementwise: ReleaseChanges<ElementwiseRules> = {
  rules: {
    blockSizeOne: true,
    accumulatorTypes: ['i32', 'i48', 'f16', 'f32', 'bf16'],
    verifiesScaledShapes: true,
    scalesRankZeroVectors: true,
  },
};
