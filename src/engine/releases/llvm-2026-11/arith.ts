import type { ArithRules, ReleaseChanges } from '../../opdef';

export const arith: ReleaseChanges<ArithRules> = { rules: {} };
