import type { LinearRules, ReleaseChanges } from '../../opdef';

export const linear: ReleaseChanges<LinearRules> = {
  addedOps: ['tosa.avg_pool2d_adaptive', 'tosa.max_pool2d_adaptive', 'tosa.conv2d_block_scaled', 'tosa.matmul_t'],
  rules: {
    averagePoolKeepsType: true,
    convolutionVerifiesModes: false,
    matmulVerifiesShapes: true,
  },
};
