import type { ValidationRules, ReleaseChanges } from '../../opdef';

export const validation: ReleaseChanges<ValidationRules> = {
  rules: { signatureCheck: 'full', firstFailureOnly: true, errorIfNeedsStrict: false },
};
