import type { LinearRules, ReleaseChanges } from '../../opdef';

export const linear: ReleaseChanges<LinearRules> = {
  rules: { matmulOfAnyRank: true, resizeVerifiesSizes: false },
};
