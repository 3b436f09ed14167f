// The support table as conditions on a target.
import type { Need, Release, Rules, SupportRow, Target } from '../opdef';
import { DRAFT_VERSION, describeAlternatives, factored, prerequisites, smallestMeeting } from './features';
import type { Alternatives, Feature } from './features';
import { NEED_KINDS, lookUpTypes, undeclaredExtension } from './type-support';
import type { Lookup } from './type-support';

function alternativesOf(need: Need | SupportRow): Feature[][] {
  const features = need.names.map((name): Feature => ({ kind: need.kind, name }));
  const version = 'version' in need && need.version === '1.1.draft' ? [DRAFT_VERSION] : [];
  return (need.all ? [features] : features.map((feature) => [feature])).map((way) => [...way, ...version]);
}

/** All that strict validation asks of a target for one op's types. */
export function tableConditions({ opName, matches, always }: Lookup, rules: Rules): Alternatives[] {
  return NEED_KINDS.flatMap((kind) => {
    const untyped = always.filter((need) => need.kind === kind);
    const rows = matches.filter((row) => row.kind === kind);
    if (untyped.length + rows.length === 0) return [];
    const usable = rows.filter((row) => !undeclaredExtension(opName, row, rules));
    const parts = factored([...untyped, ...usable].flatMap(alternativesOf));
    const extensions = parts.flat(2).filter((feature) => feature.kind === 'extension');
    const withProfile = rules.targetChecksProfiles || rows.length > 0;
    return [...parts, ...extensions.flatMap(({ name }) => prerequisites(name, withProfile))];
  });
}

export interface SupportedTypes {
  readonly op: string;
  /** The op's type key, as MLIR spells the types. Empty for an op whose types make no difference. */
  readonly types: readonly string[];
  /** The target must meet each of these. */
  readonly needs: readonly Alternatives[];
  /** The same in words. */
  readonly summary: string;
  /** The smallest that meets them. Undefined for a row that the release lists and yet refuses. */
  readonly target: Target | undefined;
}

/** Leaves out repeats, and choices that another condition has already settled. */
function essential(conditions: readonly Alternatives[]): Alternatives[] {
  const distinct = new Map(conditions.map((condition) => [describeAlternatives(condition), condition]));
  const isSettled = (features: readonly Feature[]): boolean =>
    features.every((feature) => distinct.has(describeAlternatives([[feature]])));
  return [...distinct.values()].filter((condition) => condition.length === 1 || !condition.some(isSettled));
}

/** One row for each op of the release and each combination of element types that it supports. */
export function supportRows(release: Release): SupportedTypes[] {
  const ops = [...release.support].filter(([op]) => release.ops.has(op));
  return ops.flatMap(([op, { rows }]) => {
    const keys = rows.length > 0 ? [...new Map(rows.map(({ types }) => [types.join(), types])).values()] : [[]];
    return keys.map((types) => {
      const needs = essential(tableConditions(lookUpTypes(op, types, release), release.rules));
      const summary = needs.map(describeAlternatives).join('; ');
      return { op, types, needs, summary, target: smallestMeeting(needs, release.rules) };
    });
  });
}
