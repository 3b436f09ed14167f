import type { FloatFormat } from '../formats';
import type { Type } from '../ir';
import type { Rules } from './rules';

/** A predicate on types, with the phrase that upstream's errors quote for it. */
export interface TypeConstraint {
  readonly summary: (rules: Rules) => string;
  readonly accepts: (type: Type, rules: Rules) => boolean;
  /** Why a type is refused, where the summary alone would puzzle. `reason` is upstream's, `help` ours. */
  readonly explain?: (type: Type, rules: Rules) => { readonly reason?: string; readonly help?: string } | undefined;
}

export function constraint(
  summary: string | TypeConstraint['summary'],
  accepts: TypeConstraint['accepts'],
): TypeConstraint {
  return { summary: typeof summary === 'string' ? () => summary : summary, accepts };
}

export function anyOf(
  choices: readonly TypeConstraint[],
  summary?: string | TypeConstraint['summary'],
): TypeConstraint {
  return constraint(
    summary ?? ((rules) => choices.map((choice) => choice.summary(rules)).join(' or ')),
    (type, rules) => choices.some((choice) => choice.accepts(type, rules)),
  );
}

export const anyType = constraint('any type', () => true);
export const anyFloat = constraint('floating-point', (type) => type.kind === 'float');
export const anyIndex = constraint('index', (type) => type.kind === 'index');
export const anySignless = constraint(
  'signless integer',
  (type) => type.kind === 'integer' && type.signedness === 'signless',
);
export const anyUnsigned = constraint(
  'unsigned integer',
  (type) => type.kind === 'integer' && type.signedness === 'unsigned',
);

export function signless(width: number): TypeConstraint {
  return constraint(`${width}-bit signless integer`, (type) => type.text === `i${width}`);
}

export function floatOf({ name, bits }: FloatFormat): TypeConstraint {
  const summary = name === `f${bits}` ? `${bits}-bit float` : `${name === 'bf16' ? 'bfloat16' : name} type`;
  return constraint(summary, (type) => type.text === name);
}

export const anyVector = constraint('a vector', (type) => type.kind === 'vector');
export const anyRankedTensor = constraint(
  'ranked tensor of any type values',
  (type) => type.kind === 'tensor' && type.shape !== undefined,
);
