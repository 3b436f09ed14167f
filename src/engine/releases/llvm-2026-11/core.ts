import type { CoreRules, ReleaseChanges } from '../../opdef';

export const core: ReleaseChanges<CoreRules> = {
  rules: { keywordSpelling: true, builtinMxInt8: true, directFloatLiterals: true, refusesNegativeUnsignedFloats: true },
};
