export { DEFAULT_TARGET, DEFAULT_VALIDATION, attachRefuses, targetChoices, targetOfModule } from './environment';
export type { TargetChoices } from './environment';
export { parseTargetOptions, parseValidationOptions, printTargetFlags } from './options';
export { validateModule } from './validate';
export { requirementsOf, smallestTarget } from './requirements';
export type { Cause, Requirement } from './requirements';
export type { Alternatives, Feature } from './features';
export { supportRows } from './support-rows';
export type { SupportedTypes } from './support-rows';
