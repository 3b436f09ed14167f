// Finds what a check needs by running it on several targets, so that no op has to state it a second time.
import { failuresOf } from '../opdef';
import type { Finding, Rules, Target, TargetContext } from '../opdef';
import { DEFAULT_TARGET, STRICT_VALIDATION } from './environment';
import { DRAFT_VERSION, LEVEL_NONE, describeAlternatives, factored, prerequisites } from './features';
import type { Alternatives } from './features';
import { targetContext } from './levels';

/** One thing that one op asks of a target. */
export interface Demand {
  readonly alternatives: Alternatives;
  readonly summary: string;
  readonly reason: string;
}

export const demand = (alternatives: Alternatives, reason: string): Demand => ({
  alternatives,
  summary: describeAlternatives(alternatives),
  reason,
});

export const impossible = (fault: Finding): Demand[] =>
  failuresOf(fault).map(({ message }) => demand([], message.trim()));

function toAvoid(fault: Finding, conditions: () => Alternatives[]): Demand[] {
  const [first] = failuresOf(fault);
  return first ? conditions().map((alternatives) => demand(alternatives, first.message.trim())) : [];
}

export type Probe = (check: (context: TargetContext) => Finding) => Demand[];

export function prober(rules: Rules): Probe {
  const on = (changes: Partial<Target>): TargetContext =>
    targetContext(rules, { ...DEFAULT_TARGET, ...changes }, STRICT_VALIDATION);
  const { extensions } = rules;
  const wide = { version: '1.1.draft', level: 'none' } as const;
  const [plain, extended, unextended, widest] = [on({}), on({ extensions }), on(wide), on({ ...wide, extensions })];
  const widenings = [
    { context: on({ version: wide.version, extensions }), features: [DRAFT_VERSION] },
    { context: on({ level: wide.level, extensions }), features: [LEVEL_NONE] },
    { context: widest, features: [DRAFT_VERSION, LEVEL_NONE] },
  ];
  const lackingOne = extensions.map((name) => ({
    name,
    context: on({ ...wide, extensions: extensions.filter((other) => other !== name) }),
  }));

  return (check) => {
    if (!check(plain)) return [];
    const incurable = check(widest);
    if (incurable) return impossible(incurable);
    const versionOrLevel = toAvoid(check(extended), () =>
      factored(widenings.filter(({ context }) => !check(context)).map(({ features }) => features)),
    );
    if (!check(unextended)) return versionOrLevel;
    const needed = lackingOne.flatMap(({ name, context }) =>
      toAvoid(check(context), () => [
        [[{ kind: 'extension', name }]],
        ...prerequisites(name, rules.targetChecksProfiles),
      ]),
    );
    return [...versionOrLevel, ...needed];
  };
}
