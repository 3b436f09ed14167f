// Conditions on a target, as plain data, and the smallest target that meets a set of them.
import { TOSA_EXTENSIONS, TOSA_LEVELS, TOSA_VERSIONS } from '../opdef';
import type { Rules, Target, TosaLevel, TosaVersion } from '../opdef';
import { PROFILE_NAMES } from './environment';

/** One thing that a target has beyond version 1.0 at level 8k. */
export type Feature =
  | { readonly kind: 'profile' | 'extension'; readonly name: string }
  | { readonly kind: 'version'; readonly name: TosaVersion }
  | { readonly kind: 'level'; readonly name: TosaLevel };

/** Met by a target that has all the features of any one alternative, so by none if there is no alternative. */
export type Alternatives = readonly (readonly Feature[])[];

export const DRAFT_VERSION: Feature = { kind: 'version', name: '1.1.draft' };
export const LEVEL_NONE: Feature = { kind: 'level', name: 'none' };

function hasFeature(target: Target, { kind, name }: Feature): boolean {
  if (kind === 'version' || kind === 'level') return target[kind] === name;
  return (kind === 'profile' ? target.profiles : target.extensions).includes(name);
}

export const meets = (target: Target, alternatives: Alternatives): boolean =>
  alternatives.some((features) => features.every((feature) => hasFeature(target, feature)));

const describeFeature = ({ kind, name }: Feature): string => `${kind} ${name}`;

/** Equal conditions get equal text. */
export function describeAlternatives(alternatives: Alternatives): string {
  if (alternatives.length === 0) return 'no target accepts this';
  const ways = alternatives.map((features) => features.map(describeFeature).sort().join(' and ')).sort();
  return ways.join(alternatives.some((features) => features.length > 1) ? ', or ' : ' or ');
}

const includes = (features: readonly Feature[], { kind, name }: Feature): boolean =>
  features.some((other) => other.kind === kind && other.name === name);

const covers = (features: readonly Feature[], others: readonly Feature[]): boolean =>
  others.every((other) => includes(features, other));

/** The same condition in parts: each feature that all alternatives share, and then the choice that remains. */
export function factored(alternatives: Alternatives): Alternatives[] {
  const least = alternatives.filter((features, i) =>
    alternatives.every((other, k) => !covers(features, other) || (covers(other, features) && k >= i)),
  );
  const shared = least[0]?.filter((feature) => least.every((features) => includes(features, feature))) ?? [];
  const choice = least.map((features) => features.filter((feature) => !includes(shared, feature)));
  return [...shared.map((feature) => [[feature]]), ...(choice.length === 1 ? [] : [choice])];
}

/** What a target must have before it may use an extension. */
export function prerequisites(extensionName: string, withProfile: boolean): Alternatives[] {
  const { version, profiles = [] } = TOSA_EXTENSIONS.get(extensionName) ?? {};
  return [
    ...(version === '1.1.draft' ? [[[DRAFT_VERSION]]] : []),
    ...(withProfile ? [profiles.map((name): Feature[] => [{ kind: 'profile', name }])] : []),
  ];
}

const PROFILE_SETS = [[], ...PROFILE_NAMES.map((name) => [name]), PROFILE_NAMES];

/** Targets without extensions, from the smallest: a level matters most, then a released version, then few profiles. */
const BASES: readonly Target[] = TOSA_LEVELS.flatMap((level) =>
  TOSA_VERSIONS.flatMap((version) => PROFILE_SETS.map((profiles) => ({ version, level, profiles, extensions: [] }))),
);

export function smallestMeeting(conditions: readonly Alternatives[], rules: Rules): Target | undefined {
  for (const base of BASES) {
    const fitsBase = (features: readonly Feature[]): boolean =>
      features.every((feature) => feature.kind === 'extension' || hasFeature(base, feature));
    const chosen = conditions.map((alternatives) => alternatives.find(fitsBase));
    if (!chosen.every((features) => features !== undefined)) continue;
    const features = chosen.flat();
    return { ...base, extensions: rules.extensions.filter((name) => includes(features, { kind: 'extension', name })) };
  }
  return undefined;
}
