export interface ValidationRules {}
