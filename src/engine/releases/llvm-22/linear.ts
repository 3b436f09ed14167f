import type { LinearRules } from '../../opdef';

export const linear: LinearRules = {
  averagePoolKeepsType: false,
  convolutionVerifiesModes: true,
  matmulVerifiesShapes: false,
  matmulOfAnyRank: false,
  resizeVerifiesSizes: true,
};
