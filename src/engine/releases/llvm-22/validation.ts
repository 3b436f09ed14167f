import type { ValidationRules } from '../../opdef';

export const validation: ValidationRules = {};
