// Looks an op's element types up in the release's support table.
import type { Operation } from '../ir';
import { TOSA_EXTENSIONS, firstFinding } from '../opdef';
import type { Failure, Finding, Need, OpDefinition, Release, Rules, SupportRow, Target, TosaVersion } from '../opdef';
import { messageName, tableName } from './element-types';
import { hasProfileFor, reachesVersion, versionName } from './environment';

/** What the table says of one op with one combination of types. */
export interface Lookup {
  readonly opName: string;
  readonly types: readonly string[];
  readonly rows: readonly SupportRow[];
  readonly matches: readonly SupportRow[];
  readonly always: readonly Need[];
}

/** The target must meet one matching row of each kind. */
export const NEED_KINDS = ['profile', 'extension'] as const;

export function lookUpTypes(opName: string, types: readonly string[], { support }: Release): Lookup {
  const { rows = [], always = [] } = support.get(opName) ?? {};
  const matches = rows.filter((row) => row.types.length === types.length && agreement(row, types) === types.length);
  return { opName, types, rows, matches, always };
}

export function lookUp(op: Operation, { target }: OpDefinition, release: Release): Lookup {
  return lookUpTypes(op.name, target?.typeKey?.(op, release.rules).map(tableName) ?? [], release);
}

function agreement(row: SupportRow, types: readonly string[]): number {
  return types.reduce((count, type, i) => count + Number(type === row.types[i]), 0);
}

function missingNames({ kind, names, all }: Need, target: Target): readonly string[] {
  const missing = names.filter((name) => !(kind === 'profile' ? target.profiles : target.extensions).includes(name));
  return all || missing.length === names.length ? missing : [];
}

const isMet = (need: Need, target: Target): boolean => missingNames(need, target).length === 0;
const listed = (names: readonly string[]): string => `[${names.join(', ')}]`;
const quantifier = ({ all }: Need): string => (all ? 'all of' : 'any of');

/** The changes that give a target these profiles or extensions, with the version and the profiles that they build on. */
function stepsTo(kind: Need['kind'], names: readonly string[], least: TosaVersion, target: Target): string {
  const extensions = names.flatMap((name) => TOSA_EXTENSIONS.get(name) ?? []);
  const version = [least, ...extensions.map((extension) => extension.version)].find(
    (needed) => !reachesVersion(target, needed),
  );
  const profiles = extensions
    .filter((extension) => !hasProfileFor(target, extension))
    .map(({ profiles: [first] }) => first);
  return [
    ...(version ? [`set the version to ${version}`] : []),
    ...[...new Set(profiles)].map((name) => `enable the profile ${name}`),
    ...(names.length > 0 ? [`enable the ${kind}${names.length > 1 ? 's' : ''} ${names.join(' and ')}`] : []),
  ].join(' and ');
}

/** The changes to the target that would meet any one of these. */
function advice(needs: readonly (Need | SupportRow)[], target: Target): string {
  const ways = needs.flatMap((need) => {
    const missing = missingNames(need, target);
    const choices = need.all || missing.length === 0 ? [missing] : missing.map((name) => [name]);
    return choices.map((names) => stepsTo(need.kind, names, 'version' in need ? need.version : target.version, target));
  });
  return `In the target, ${[...new Set(ways)].join(', or else ')}.`;
}

function notEnabled(need: Need, target: Target): Finding {
  if (isMet(need, target)) return undefined;
  const names = need.names.length > 1 ? `${quantifier(need)} ${listed(need.names)}` : listed(need.names);
  return { message: `illegal: requires ${names} but not enabled in target`, help: advice([need], target) };
}

function lacksProfile(name: string, target: Target): Finding {
  const extension = TOSA_EXTENSIONS.get(name);
  if (!extension || hasProfileFor(target, extension)) return undefined;
  return {
    message: `illegal: requires ${listed(extension.profiles)} to work with but not enabled in target`,
    help: `The extension ${name} builds on a profile: enable ${extension.profiles.join(' or ')} in the target.`,
  };
}

/** Why strict validation refuses a row on every target, if it does. */
export function undeclaredExtension(opName: string, row: SupportRow, rules: Rules): Failure | undefined {
  const declared = rules.declaredExtensions[opName];
  if (row.kind !== 'extension' || !declared || row.names.every((name) => declared.includes(name))) return undefined;
  return {
    message: `illegal: requires ${listed(row.names)} but not included in the profile compliance ${listed(declared)}`,
    help: `This release's ${opName} does not declare all of these extensions, so no target passes. Later releases accept it.`,
  };
}

function versionTooOld(row: SupportRow, target: Target, rules: Rules): Finding {
  if (reachesVersion(target, row.version)) return undefined;
  return {
    message: `illegal: the target specification version (${versionName(target.version, rules)}) is not backwards compatible with the op compliance specification version (${versionName(row.version, rules)})`,
    help: advice([row], target),
  };
}

function firstThingMissing(opName: string, row: SupportRow, target: Target, rules: Rules): Finding {
  return (
    notEnabled(row, target) ??
    firstFinding(row.names, (name) => lacksProfile(name, target)) ??
    undeclaredExtension(opName, row, rules) ??
    versionTooOld(row, target, rules)
  );
}

function everyAlternative(rows: readonly SupportRow[], target: Target, rules: Rules): Finding {
  const [given, gaps] = [versionName(target.version, rules), [] as string[]];
  for (const row of rows) {
    const version = `requires specification version compatible with ${versionName(row.version, rules)} (got ${given})`;
    const names = `requires ${quantifier(row)} ${listed(row.names)} profiles/extensions`;
    const gap = [...(reachesVersion(target, row.version) ? [] : [version]), ...(isMet(row, target) ? [] : [names])];
    if (gap.length === 0) return undefined;
    gaps.push(gap.join(' and '));
  }
  return {
    message: `illegal: ${gaps.join(' OR ')} to be specified in the target environment`,
    help: advice(rows, target),
  };
}

/** The profile, extension or version that the op needs and the target lacks. */
export function supportFault({ opName, matches, always }: Lookup, target: Target, rules: Rules): Finding {
  return firstFinding(NEED_KINDS, (kind) => {
    const untyped = always.find((need) => need.kind === kind);
    if (untyped) return notEnabled(untyped, target);
    const rows = matches.filter((row) => row.kind === kind);
    if (!rows[0]) return undefined;
    return rules.listsAlternatives
      ? everyAlternative(rows, target, rules)
      : firstThingMissing(opName, rows[0], target, rules);
  });
}

/** The error for types that no row has, which suggests the first of the closest rows. */
export function unknownCombination({ opName, types, rows, matches }: Lookup): Failure | undefined {
  const comparable = rows.filter((row) => row.types.length === types.length);
  if (comparable.length === 0 || matches.length > 0) return undefined;
  const closest = comparable.reduce((best, row) => (agreement(row, types) > agreement(best, types) ? row : best));
  const [given, meant] = [types, closest.types].map((list) => list.map(messageName).join(','));
  return {
    message: `illegal: operation operand/result data types did not align with any profile or extension, got (${given}), did you mean (${meant})? Otherwise, please refer to the 'supported data types' for '${opName}' in the specification.`,
    help: `No target has ${opName} for the element types (${types.join(', ')}). The closest that one has is (${closest.types.join(', ')}), with ${closest.names.join(closest.all ? ' and ' : ' or ')}.`,
  };
}
