export {
  DEFAULT_TARGET,
  DEFAULT_VALIDATION,
  STRICT_VALIDATION,
  attachRefuses,
  contradictionIn,
  targetChoices,
  targetOfModule,
  withinRelease,
} from './environment';
export type { TargetChoices } from './environment';
export { parseTargetOptions, parseValidationOptions, printTargetFlags, validationFlags } from './options';
export { validateModule } from './validate';
export { mergeRequirements, requirementsOf, smallestFor, smallestTarget } from './requirements';
export type { Cause, Requirement } from './requirements';
export { meets, prerequisites } from './features';
export { tosaOpsOf } from './op-checks';
export type { Alternatives, Feature } from './features';
export { supportRows } from './support-rows';
export type { SupportedTypes } from './support-rows';
export { typeKeyNames } from './type-key-names';
