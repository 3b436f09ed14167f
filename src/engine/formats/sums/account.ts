// What a plan does, in words, for wherever its results are shown.
import type { RoundingMode } from '../round';
import { TWO_STAGE_BITS } from './chips';
import type { Evidence } from './chips';
import type { FactorType, SumPlan, SumTypes } from './plan';
import { sumModelTitle } from './setting';

export interface SumAccount {
  /** Such as `f8E4M3FN into f32`. */
  readonly types: string;
  readonly method: string;
  /** Absent for a model that is no chip's. */
  readonly evidence?: Evidence;
  /** A sentence on what the evidence covers. */
  readonly basis?: string;
  /** A sentence, present where the chip has no instruction for the types. */
  readonly fallback?: string;
}

export const EVIDENCE_TITLES: Readonly<Record<Evidence, string>> = {
  measured: 'Measured',
  published: 'Published model',
  assumed: 'Assumed',
};

const BASES: Readonly<Record<Evidence, string>> = {
  measured:
    'Measurements of single instructions confirm it. Longer sums, subnormal results, overflow and NaN follow a published model.',
  published: 'It follows a published model, which no measurement that we have confirms.',
  assumed: 'This is our assumption; a real kernel may do otherwise.',
};

export const DIRECTIONS: Readonly<Record<RoundingMode, string>> = {
  toward_zero: 'toward zero',
  to_nearest_even: 'to nearest even',
  to_nearest_away: 'to nearest, ties away',
  downward: 'downward',
  upward: 'upward',
};

const nameOf = ({ format, scale }: FactorType): string => `${scale ? 'block-scaled ' : ''}${format.name}`;

export const describeSumTypes = ({ a, b, accumulator }: SumTypes): string =>
  `${[...new Set([nameOf(a), nameOf(b)])].join(' × ')} into ${accumulator.name}`;

function describeAdder({ adder, format: { name, mantissaBits } }: SumPlan): string {
  switch (adder.kind) {
    case 'exact':
      return `The exact sum is rounded once to ${name}.`;
    case 'fma':
      return `Each exact product is added to the running sum in index order, with one rounding to ${name}.`;
    case 'pairwise': {
      if (adder.group === 1) return `Each product and each partial sum is rounded to ${name}, in index order.`;
      const groups = Number.isFinite(adder.group) ? `, ${adder.group} at a time` : '';
      const flush = adder.flushes ? ' Subnormals count as zero.' : '';
      return `Products are rounded to ${name} and added in pairs${groups}.${flush}`;
    }
    case 'two-stage':
      return `${adder.group} products at a time are cut to ${TWO_STAGE_BITS.term} bits after the point of the largest and added. Their total then joins the running sum, which is rounded to nearest even in ${name}.`;
    case 'fused': {
      const inner = adder.subgroup ? `, first added exactly in runs of ${adder.subgroup},` : '';
      const kept = adder.bits < mantissaBits ? `${adder.bits} bits` : name;
      const flush = adder.flushes ? ' Subnormals count as zero.' : '';
      return `${adder.group} ${adder.group === 1 ? 'product' : 'products'} at a time${inner} and the running sum are cut ${DIRECTIONS[adder.cut]} to ${adder.bits} bits after the point of the largest. Their sum is rounded ${DIRECTIONS[adder.rounding]} to ${kept}.${flush}`;
    }
  }
}

export function accountOf(plan: SumPlan): SumAccount {
  const { model, evidence, caveat, instead, promote, split, wide } = plan;
  const types = describeSumTypes(plan.types);
  const method = [
    describeAdder(plan),
    promote > 0 && `Every ${promote} terms, the running sum moves into ${wide.name}.`,
    split > 1 && `The terms are split into ${split} parts, whose sums are added in ${wide.name}.`,
  ];
  return {
    types,
    method: method.filter(Boolean).join(' '),
    ...(evidence && { evidence, basis: [BASES[evidence], caveat].filter(Boolean).join(' ') }),
    ...(instead && { fallback: `${sumModelTitle(model)} has no instruction for ${types}, so ${instead}.` }),
  };
}

/** Each kind of sum once. */
export const accountsOf = (plans: Iterable<SumPlan>): SumAccount[] => [
  ...new Map(Array.from(new Set(plans), accountOf).map((account) => [account.types, account])).values(),
];

/** What must be said beside results: where a chip had no instruction, or one that no source describes. */
export const sumCaveats = (accounts: readonly SumAccount[]): string[] =>
  accounts.flatMap(
    ({ types, evidence, fallback }) =>
      fallback ??
      (evidence === 'assumed'
        ? `No source describes this chip's sums of ${types}; they are taken to be like those of fp8.`
        : []),
  );
