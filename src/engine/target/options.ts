// The text after `=` in -tosa-attach-target and -tosa-validate.
import { TOSA_LEVELS, TOSA_VERSIONS } from '../opdef';
import type { Release, Rules, Target, ValidationOptions } from '../opdef';
import { DEFAULT_TARGET, DEFAULT_VALIDATION, PROFILE_NAMES } from './environment';

class OptionError extends Error {}

function catchOptionError<Result>(parse: () => Result): Result | { error: string } {
  try {
    return parse();
  } catch (error) {
    if (error instanceof OptionError) return { error: error.message };
    throw error;
  }
}

interface Option {
  readonly name: string;
  readonly value: string | undefined;
}

/** A value runs to the next space that is outside quotes and braces. */
const OPTION = /(?=\S)([^\s=]*)(?:=((?:"[^"]*"|'[^']*'|\{[^}]*\}|\S)*))?/g;

const unwrap = (value: string): string =>
  value
    .trim()
    .replace(/^"(.*)"$|^'(.*)'$|^\{(.*)\}$/s, '$1$2$3')
    .trim();

function splitOptions(text: string): Option[] {
  return [...text.matchAll(OPTION)].map(([, name = '', value]) => ({ name, value: value && unwrap(value) }));
}

const unknownOption = ({ name }: Option): OptionError =>
  new OptionError(`<Pass-Options-Parser>: no such option ${name}`);

const badValue = ({ name }: Option, reason: string): OptionError =>
  new OptionError(`for the --${name} option: ${reason}`);

function requiredValue(option: Option): string {
  if (option.value === undefined) throw badValue(option, 'requires a value!');
  return option.value;
}

function choiceOf<Choice extends string>(option: Option, choices: readonly Choice[]): Choice {
  const value = requiredValue(option);
  const choice = choices.find((candidate) => candidate === value);
  if (!choice) throw badValue(option, `Cannot find option named '${value}'!`);
  return choice;
}

function listOf(option: Option): string[] {
  const value = requiredValue(option);
  return value === '' ? [] : value.split(',').map(unwrap);
}

function flagOf(option: Option): boolean {
  const { value = '' } = option;
  if (['', 'true', 'True', 'TRUE', '1'].includes(value)) return true;
  if (['false', 'False', 'FALSE', '0'].includes(value)) return false;
  throw badValue(option, `'${value}' is invalid value for boolean argument! Try 0 or 1`);
}

function requireKnown(noun: string, names: readonly string[], known: readonly string[]): void {
  const unknown = names.find((name) => name !== 'none' && !known.includes(name));
  if (unknown === undefined) return;
  throw new OptionError(
    `Unknown TOSA ${noun} name passed in '${unknown}', supported ${noun}s are: ${known.join(', ')}`,
  );
}

function withOption(target: Target, option: Option): Target {
  switch (option.name) {
    case 'specification_version':
      return { ...target, version: choiceOf(option, TOSA_VERSIONS) };
    case 'level':
      return { ...target, level: choiceOf(option, TOSA_LEVELS) };
    case 'profiles':
    case 'extensions':
      return { ...target, [option.name]: [...target[option.name], ...listOf(option)] };
    default:
      throw unknownOption(option);
  }
}

/** Unlike the target that is assumed without the pass, an attached one starts with no profile. */
export function parseTargetOptions(text: string, { rules }: Release): { target: Target } | { error: string } {
  return catchOptionError(() => {
    const target = splitOptions(text).reduce(withOption, { ...DEFAULT_TARGET, profiles: [] });
    requireKnown('profile', target.profiles, PROFILE_NAMES);
    requireKnown('extension', target.extensions, rules.extensions);
    return { target };
  });
}

export function validationFlags(rules: Rules): Map<string, keyof ValidationOptions> {
  const flags = new Map<string, keyof ValidationOptions>([
    ['strict-op-spec-alignment', 'strict'],
    ['allow-invalid-op-datatype-combinations', 'allowInvalidTypes'],
  ]);
  return rules.signatureCheck === 'full' ? flags.set('validate-function-signature', 'checkSignatures') : flags;
}

export function parseValidationOptions(
  text: string,
  { rules }: Release,
): { options: ValidationOptions } | { error: string } {
  return catchOptionError(() => {
    const options = { ...DEFAULT_VALIDATION };
    for (const option of splitOptions(text)) {
      const key = validationFlags(rules).get(option.name);
      if (!key) throw unknownOption(option);
      options[key] = flagOf(option);
    }
    return { options };
  });
}

/** The two flags for mlir-opt, quoted for a shell. Names that the release does not have are left out. */
export function printTargetFlags(target: Target, options: ValidationOptions, { rules }: Release): string {
  const list = (option: string, names: readonly string[], known: readonly string[]): string[] => {
    const kept = names.filter((name) => known.includes(name));
    return kept.length > 0 ? [`${option}=${kept.join(',')}`] : [];
  };
  const attach = [
    `specification_version=${target.version}`,
    `level=${target.level}`,
    ...list('profiles', target.profiles, PROFILE_NAMES),
    ...list('extensions', target.extensions, rules.extensions),
  ];
  const validate = [...validationFlags(rules)]
    .filter(([, key]) => options[key] !== DEFAULT_VALIDATION[key])
    .map(([name, key]) => (options[key] ? name : `${name}=false`));
  return `-tosa-attach-target="${attach.join(' ')}" -tosa-validate${validate.length > 0 ? `="${validate.join(' ')}"` : ''}`;
}
