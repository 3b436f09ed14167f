// What a program asks of a target, all at once. Validation stops at each op's first gap, so it cannot say.
import type { Operation, Span } from '../ir';
import { failuresOf } from '../opdef';
import type { Finding, Release, Rules, Target, TargetContext, ValidationOptions } from '../opdef';
import { elementTypeFault } from './element-types';
import { DEFAULT_TARGET, DEFAULT_VALIDATION } from './environment';
import { DRAFT_VERSION, LEVEL_NONE, describeAlternatives, factored, prerequisites, smallestMeeting } from './features';
import type { Alternatives, Feature } from './features';
import { targetContext } from './levels';
import { attributesCheck, constantsCheck, errorIfCheck, levelCheck, tosaOpsOf } from './op-checks';
import type { DefinedOp } from './op-checks';
import { functionsOf, signatureFault } from './signatures';
import { tableConditions } from './support-rows';
import { lookUp, undeclaredExtension, unknownCombination } from './type-support';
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

interface Demand {
  readonly alternatives: Alternatives;
  readonly reason: string;
}

const STRICT: ValidationOptions = { ...DEFAULT_VALIDATION, strict: true };

const impossible = (finding: Finding): Demand[] =>
  failuresOf(finding).map(({ message }) => ({ alternatives: [], reason: message.trim() }));

/** Finds what a check needs by running it on several targets, so that ops need not state it a second time. */
function probe(check: (context: TargetContext) => Finding, rules: Rules): Demand[] {
  const faultOn = (changes: Partial<Target>): Finding =>
    check(targetContext(rules, { ...DEFAULT_TARGET, ...changes }, STRICT));
  if (!faultOn({})) return [];
  const { extensions } = rules;
  const widest: Partial<Target> = { version: '1.1.draft', level: 'none', extensions };
  const incurable = faultOn(widest);
  if (incurable) return impossible(incurable);
  const demands = (conditions: Alternatives[], fault: Finding): Demand[] =>
    fault
      ? conditions.map((alternatives) => ({ alternatives, reason: failuresOf(fault)[0]?.message.trim() ?? '' }))
      : [];
  const settings: [Partial<Target>, Feature[]][] = [
    [{ version: '1.1.draft' }, [DRAFT_VERSION]],
    [{ level: 'none' }, [LEVEL_NONE]],
    [widest, [DRAFT_VERSION, LEVEL_NONE]],
  ];
  const passing = settings.filter(([changes]) => !faultOn({ ...changes, extensions })).map(([, features]) => features);
  return [
    ...demands(factored(passing), faultOn({ extensions })),
    ...extensions.flatMap((name) =>
      demands(
        [[[{ kind: 'extension', name }]], ...prerequisites(name, rules.targetChecksProfiles)],
        faultOn({ ...widest, extensions: extensions.filter((other) => other !== name) }),
      ),
    ),
  ];
}

function typeDemands({ op, definition }: DefinedOp, release: Release): Demand[] {
  const lookup = lookUp(op, definition, release);
  const unknown = unknownCombination(lookup);
  const refusal = unknown ?? lookup.matches.flatMap((row) => undeclaredExtension(op.name, row, release.rules) ?? [])[0];
  if (refusal) return [{ alternatives: [], reason: refusal.help ?? refusal.message }];
  const reason = lookup.types.length > 0 ? `element types (${lookup.types.join(', ')})` : 'whatever its types';
  return tableConditions(lookup, release.rules).map((alternatives) => ({ alternatives, reason }));
}

function opDemands(found: DefinedOp, release: Release): Demand[] {
  const { op, definition } = found;
  const illegal = elementTypeFault(op, targetContext(release.rules, DEFAULT_TARGET, STRICT));
  if (illegal) return impossible(illegal);
  const typed = typeDemands(found, release);
  // An op's own checks trust that its types are a known combination.
  if (typed.some(({ alternatives }) => alternatives.length === 0)) return typed;
  const probed = [constantsCheck, levelCheck, attributesCheck, errorIfCheck].flatMap((check) =>
    probe((context) => check(op, definition, context), release.rules),
  );
  return [...typed, ...probed];
}

const KIND_ORDER: readonly (Feature['kind'] | undefined)[] = [undefined, 'version', 'profile', 'extension', 'level'];
const rank = ({ alternatives }: Requirement): number => KIND_ORDER.indexOf(alternatives[0]?.[0]?.kind);

/** All that strict validation asks of a target for a verified module, with what no target can give first. */
export function requirementsOf(module: Operation, release: Release): Requirement[] {
  const requirements = new Map<string, Requirement & { causes: Cause[] }>();
  const record = (op: Operation, demands: readonly Demand[]): void => {
    for (const { alternatives, reason } of demands) {
      const summary = describeAlternatives(alternatives);
      const requirement = requirements.get(summary) ?? { alternatives, summary, causes: [] };
      requirements.set(summary, requirement);
      const last = requirement.causes.at(-1);
      if (last?.span !== op.nameSpan || last.reason !== reason) {
        requirement.causes.push({ op: op.name, span: op.nameSpan, reason });
      }
    }
  };
  for (const func of functionsOf(module)) {
    record(
      func,
      probe((context) => signatureFault(func, context), release.rules),
    );
  }
  const checkVariable = variableCheck();
  for (const found of tosaOpsOf(module, release)) {
    record(found.op, [...opDemands(found, release), ...impossible(checkVariable(found.op))]);
  }
  return [...requirements.values()].sort((a, b) => rank(a) - rank(b));
}

/** The least that a target must offer for the module to pass strict validation, or undefined if none can. */
export function smallestTarget(module: Operation, release: Release): Target | undefined {
  const conditions = requirementsOf(module, release).map(({ alternatives }) => alternatives);
  return smallestMeeting(conditions, release.rules);
}
