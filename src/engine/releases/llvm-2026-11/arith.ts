import type { ArithRules, ReleaseChanges } from '../../opdef';

export const arith: ReleaseChanges<ArithRules> = { addedOps: ['arith.maximumnumf', 'arith.minimumnumf'], rules: {} };
