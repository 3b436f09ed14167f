import type { LayoutRules, ReleaseChanges } from '../../opdef';

export const layout: ReleaseChanges<LayoutRules> = {
  rules: {
    sliceBoundsChecker: 'validation',
    tileMultiplesChecker: 'validation',
    layoutKeepsBlocks: true,
    variableVisibility: true,
  },
};
