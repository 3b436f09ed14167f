import type { LayoutRules, ReleaseChanges } from '../../opdef';

export const layout: ReleaseChanges<LayoutRules> = { rules: {} };
