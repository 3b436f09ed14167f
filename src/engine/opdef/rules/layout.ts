export interface LayoutRules {}
