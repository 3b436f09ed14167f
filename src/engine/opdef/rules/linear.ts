export interface LinearRules {}
