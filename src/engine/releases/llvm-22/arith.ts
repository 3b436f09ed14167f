import type { ArithRules } from '../../opdef';

export const arith: ArithRules = {
  zeroWidthArithmetic: true,
  roundedFloatArithmetic: false,
  nonNegativeFlag: false,
  signlessConstantElements: false,
  scalableConstantVerb: 'intializing',
};
