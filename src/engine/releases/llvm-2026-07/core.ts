import type { CoreRules, ReleaseChanges } from '../../opdef';

export const core: ReleaseChanges<CoreRules> = {
  rules: { blockScaledType: true, e5m3Type: true, typeFirstDense: true, packedBoolData: false },
};
