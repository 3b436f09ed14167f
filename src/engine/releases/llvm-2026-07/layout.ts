import type { LayoutRules, ReleaseChanges } from '../../opdef';

export const layout: ReleaseChanges<LayoutRules> = {
  addedOps: ['tosa.assert_equal_shape', 'tosa.reshape_block_scaled', 'tosa.row_gather', 'tosa.row_gather_block_scaled'],
  rules: {
    sharedRankWording: true,
    computedPadding: true,
    reverseKeepsType: true,
    sliceBoundsChecker: 'verifier',
    inferableSizesRefused: true,
    concatShapeRefusesEmpty: true,
  },
};
