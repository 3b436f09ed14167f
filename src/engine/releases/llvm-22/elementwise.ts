import type { ElementwiseRules } from '../../opdef';

export const elementwise: ElementwiseRules = {
  detailedTensorConstraints: false,
  blockSizeOne: false,
  accumulatorTypes: ['i32', 'i48', 'f16', 'f32'],
  verifiesScaledShapes: false,
  verifiesScalingConstants: true,
  unsignedCast: false,
  scalesRankZeroVectors: false,
};
