import type { CoreRules } from '../../opdef';

export const core: CoreRules = {
  keywordSpelling: false,
  blockScaledType: false,
  e5m3Type: false,
  builtinMxInt8: false,
  typeFirstDense: false,
  packedBoolData: true,
  directFloatLiterals: false,
  refusesNegativeUnsignedFloats: false,
};
