export interface ArithRules {}
