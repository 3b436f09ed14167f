import type { ArithRules } from '../../opdef';

export const arith: ArithRules = {};
