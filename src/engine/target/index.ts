export { DEFAULT_TARGET, DEFAULT_VALIDATION, targetChoices, targetOfModule } from './environment';
export type { TargetChoices } from './environment';
export { parseTargetOptions, parseValidationOptions, printTargetFlags } from './options';
export { validateModule } from './validate';
