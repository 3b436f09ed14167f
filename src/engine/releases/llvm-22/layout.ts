import type { LayoutRules } from '../../opdef';

export const layout: LayoutRules = {};
