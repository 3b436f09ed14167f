import type { ArithRules, ReleaseChanges } from '../../opdef';

export const arith: ReleaseChanges<ArithRules> = {
  addedOps: ['arith.convertf', 'arith.flush_denormals', 'arith.subui_extended'],
  rules: {
    zeroWidthArithmetic: false,
    roundedFloatArithmetic: true,
    nonNegativeFlag: true,
    signlessConstantElements: true,
    scalableConstantVerb: 'initializing',
  },
};
