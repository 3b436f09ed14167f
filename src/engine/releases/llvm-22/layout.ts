import type { LayoutRules } from '../../opdef';

export const layout: LayoutRules = {
  sharedRankWording: false,
  computedPadding: false,
  reverseKeepsType: false,
  sliceBoundsChecker: 'nobody',
  tileMultiplesChecker: 'verifier',
  inferableSizesRefused: false,
  layoutKeepsBlocks: false,
  concatShapeRefusesEmpty: false,
  variableVisibility: false,
};
