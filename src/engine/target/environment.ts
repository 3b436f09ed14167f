// A target as a whole: its defaults, where a module states one, and whether it is consistent.
import { findAttribute } from '../ir';
import type { Operation } from '../ir';
import { TOSA_EXTENSIONS, TOSA_LEVELS, TOSA_PROFILES, TOSA_VERSIONS, failuresOf, firstFinding } from '../opdef';
import type { Extension, Finding, Profile, Release, Rules, Target, TosaVersion, ValidationOptions } from '../opdef';

export const PROFILE_NAMES = TOSA_PROFILES.map(({ name }) => name);

/** What validation assumes when no target is attached. */
export const DEFAULT_TARGET: Target = { version: '1.0', level: '8k', profiles: PROFILE_NAMES, extensions: [] };

export const DEFAULT_VALIDATION: ValidationOptions = { strict: false, allowInvalidTypes: false, checkSignatures: true };

export const STRICT_VALIDATION: ValidationOptions = { ...DEFAULT_VALIDATION, strict: true };

export interface TargetChoices {
  readonly profiles: readonly Profile[];
  readonly extensions: readonly Extension[];
}

export function targetChoices({ rules }: Release): TargetChoices {
  return { profiles: TOSA_PROFILES, extensions: rules.extensions.flatMap((name) => TOSA_EXTENSIONS.get(name) ?? []) };
}

/** A target chosen under one release may name extensions that another lacks. */
export function withinRelease(target: Target, { rules }: Release): Target {
  return { ...target, extensions: target.extensions.filter((name) => rules.extensions.includes(name)) };
}

export function targetOfModule(module: Operation): Target | undefined {
  const attribute = findAttribute(module, 'tosa.target_env', 'target');
  if (!attribute) return undefined;
  return {
    version: TOSA_VERSIONS.find((version) => version === attribute.version) ?? DEFAULT_TARGET.version,
    level: TOSA_LEVELS.find((level) => level === attribute.level) ?? DEFAULT_TARGET.level,
    profiles: attribute.profiles,
    extensions: attribute.extensions,
  };
}

export const reachesVersion = (target: Target, version: TosaVersion): boolean =>
  TOSA_VERSIONS.indexOf(target.version) >= TOSA_VERSIONS.indexOf(version);

export const versionName = (version: TosaVersion, rules: Rules): string =>
  version === '1.1.draft' ? rules.draftVersionName : version;

export const hasProfileFor = (target: Target, { profiles }: Pick<Extension, 'profiles'>): boolean =>
  profiles.some((profile) => target.profiles.includes(profile));

function extensionFault(name: string, target: Target, rules: Rules): Finding {
  // Upstream also reads the name `none`, which works with no profile.
  const { version, profiles } = TOSA_EXTENSIONS.get(name) ?? { version: '1.0', profiles: [] };
  if (!reachesVersion(target, version)) {
    return {
      bare: true,
      message: `extension '${name}' is not compatible with the target version ${versionName(target.version, rules)}, minimum required version is ${versionName(version, rules)}`,
      help: `Set the target's version to ${version}, or remove the extension ${name}.`,
    };
  }
  if (!rules.targetChecksProfiles || hasProfileFor(target, { profiles })) return undefined;
  const enable = profiles.length > 0 ? `Enable the profile ${profiles.join(' or ')}, or remove` : 'Remove';
  return {
    bare: true,
    message: `use of extension '${name}' requires any of profiles: [${profiles.join(', ')}] to be enabled in the target`,
    help: `${enable} the extension ${name}.`,
  };
}

/** How a target contradicts itself, if it does. */
export const targetFault = (target: Target, rules: Rules): Finding =>
  firstFinding(target.extensions, (name) => extensionFault(name, target, rules));

/** The same as advice. */
export const contradictionIn = (target: Target, { rules }: Release): string | undefined =>
  failuresOf(targetFault(target, rules))[0]?.help;

/** Whether `-tosa-attach-target` fails by itself, with the one error that validation gives for this target. */
export const attachRefuses = (target: Target, { rules }: Release): boolean =>
  rules.attachChecksTarget && targetFault(target, rules) !== undefined;
