import type { LinearRules } from '../../opdef';

export const linear: LinearRules = {};
