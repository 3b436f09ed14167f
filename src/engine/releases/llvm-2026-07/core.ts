import type { CoreRules, ReleaseChanges } from '../../opdef';

export const core: ReleaseChanges<CoreRules> = { rules: { blockScaledType: true } };
