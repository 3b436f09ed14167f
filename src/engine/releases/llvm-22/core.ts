import type { CoreRules } from '../../opdef';

export const core: CoreRules = { keywordSpelling: false, blockScaledType: false };
