// What a program asks of a target, all at once. Validation stops at each op's first gap, so it cannot say.
import type { Operation, Span } from '../ir';
import type { Release, Rules, Target } from '../opdef';
import { demand, impossible, prober } from './demands';
import type { Demand, Probe } from './demands';
import { elementTypeFault } from './element-types';
import { smallestMeeting } from './features';
import type { Alternatives, Feature } from './features';
import { attributesCheck, constantsCheck, errorIfCheck, levelCheck, tosaOpsOf, versionCheck } from './op-checks';
import type { DefinedOp } from './op-checks';
import { functionsOf, signatureFault } from './signatures';
import { tableConditions } from './support-rows';
import { lookUp, undeclaredExtension, unknownCombination } from './type-support';
import type { Lookup } from './type-support';
import { variableCheck } from './variables';

export interface Cause {
  readonly op: string;
  readonly span: Span;
  /** The op's element types, or the error that it gets without the requirement. */
  readonly reason: string;
}

export interface Requirement {
  /** Empty if no target can meet it. */
  readonly alternatives: Alternatives;
  /** The same in words. */
  readonly summary: string;
  readonly causes: readonly Cause[];
}

const OWN_CHECKS = [versionCheck, constantsCheck, levelCheck, attributesCheck, errorIfCheck];

function typeDemands(lookup: Lookup, rules: Rules): Demand[] {
  const { opName, types, matches } = lookup;
  const refusal =
    unknownCombination(lookup) ?? matches.flatMap((row) => undeclaredExtension(opName, row, rules) ?? [])[0];
  if (refusal) return [demand([], refusal.help ?? refusal.message)];
  const reason = types.length > 0 ? `element types (${types.join(', ')})` : 'whatever its types';
  return tableConditions(lookup, rules).map((alternatives) => demand(alternatives, reason));
}

function opDemandFinder(release: Release, probe: Probe): (found: DefinedOp) => Demand[] {
  // A model has many ops, but few kinds of op and types.
  const byTypes = new Map<string, Demand[]>();
  return ({ op, definition }) => {
    const illegal = probe((context) => elementTypeFault(op, context));
    if (illegal.length > 0) return illegal;
    const lookup = lookUp(op, definition, release);
    const key = [op.name, ...lookup.types].join();
    const typed = byTypes.get(key) ?? typeDemands(lookup, release.rules);
    byTypes.set(key, typed);
    // An op's own checks trust that its types are a known combination.
    if (typed.some(({ alternatives }) => alternatives.length === 0)) return typed;
    return [...typed, ...OWN_CHECKS.flatMap((check) => probe((context) => check(op, definition, context)))];
  };
}

const KIND_ORDER: readonly (Feature['kind'] | undefined)[] = [undefined, 'version', 'profile', 'extension', 'level'];
const rank = ({ alternatives }: Requirement): number => KIND_ORDER.indexOf(alternatives[0]?.[0]?.kind);

/** All that strict validation asks of a target for a verified module, with what no target can give first. */
export function requirementsOf(module: Operation, release: Release): Requirement[] {
  const requirements = new Map<string, Requirement & { causes: Cause[] }>();
  const record = (op: Operation, demands: readonly Demand[]): void => {
    for (const { alternatives, summary, reason } of demands) {
      const requirement = requirements.get(summary) ?? { alternatives, summary, causes: [] };
      requirements.set(summary, requirement);
      const last = requirement.causes.at(-1);
      if (last?.span !== op.nameSpan || last.reason !== reason) {
        requirement.causes.push({ op: op.name, span: op.nameSpan, reason });
      }
    }
  };
  const probe = prober(release.rules);
  for (const func of functionsOf(module))
    record(
      func,
      probe((context) => signatureFault(func, context)),
    );
  const [opDemands, checkVariable] = [opDemandFinder(release, probe), variableCheck()];
  for (const found of tosaOpsOf(module, release)) {
    record(found.op, [...opDemands(found), ...impossible(checkVariable(found.op))]);
  }
  return [...requirements.values()].sort((a, b) => rank(a) - rank(b));
}

/** The requirements of several modules as one list. */
export function mergeRequirements(requirements: readonly Requirement[]): Requirement[] {
  const distinct = new Map(requirements.map((requirement) => [requirement.summary, requirement]));
  const causesOf = (summary: string): Cause[] =>
    requirements.flatMap((other) => (other.summary === summary ? other.causes : []));
  return [...distinct.values()]
    .map((requirement) => ({ ...requirement, causes: causesOf(requirement.summary) }))
    .sort((a, b) => rank(a) - rank(b));
}

export function smallestFor(requirements: readonly Requirement[], { rules }: Release): Target | undefined {
  const conditions = requirements.map(({ alternatives }) => alternatives);
  return smallestMeeting(conditions, rules);
}

/** The least that a target must offer for the module to pass strict validation, or undefined if none can. */
export const smallestTarget = (module: Operation, release: Release): Target | undefined =>
  smallestFor(requirementsOf(module, release), release);
