// From a recording to the few steps that are shown.
import {
  NEAREST_EVEN,
  addExact,
  compareExact,
  divideExact,
  isFiniteExact,
  isNegative,
  multiplyExact,
  roundExact,
  subtractExact,
} from '../../formats';
import type { Exact, RoundingMode, RoundingRule } from '../../formats';
import { summarizeModel } from './additions';
import type { ModelSummary } from './additions';
import { exceeds } from './operands';
import type { TermRead } from './operands';
import type { Addition, Calculation, Recording, RoundingRecord, SumRecord } from './recording';

const MOST_STEPS = 8;
const MOST_POINTS = 256;
const LARGEST_TERMS = 8;

export interface RoundingStep {
  readonly kind: 'rounding';
  /** Absent where a number is only converted. */
  readonly operation?: Calculation;
  readonly exact: Exact;
  readonly formatName: string;
  readonly mode: RoundingMode;
  readonly code: bigint;
  readonly rule: RoundingRule;
}

export interface SumTerm {
  /** Counted from 1. */
  readonly number: number;
  readonly value: number;
  readonly reads: readonly TermRead[];
}

export interface SumPoint {
  readonly terms: number;
  readonly sum: number;
  readonly exact: number;
  /** The largest in magnitude since the point before. */
  readonly term?: SumTerm;
}

/** The addition at which a sum went wrong for good; `term` counts from 1. */
interface SumTurn {
  readonly term: number;
  readonly step: RoundingStep;
}

export interface SumStep {
  readonly kind: 'sum';
  readonly formatName: string;
  readonly terms: number;
  readonly hasProducts: boolean;
  readonly total: number;
  readonly exact: Exact;
  readonly isExact: boolean;
  readonly points: readonly SumPoint[];
  /** In magnitude, NaN first. Empty if all terms are of one size. */
  readonly largest: readonly SumTerm[];
  /** Terms other than zero that left the sum unchanged. */
  readonly absorbed: number;
  /** From this term on, several were added and none changed the sum. */
  readonly stuck?: SumTurn;
  readonly notFinite?: SumTurn;
  /** Where each term holds a sum of its own: how many of those were rounded. */
  readonly roundedInnerSums?: number;
  /** Present where a sum model added the products. It then has no `points`. */
  readonly model?: ModelSummary;
}

export type TraceStep = RoundingStep | SumStep;

const OPERATIONS = { add: addExact, subtract: subtractExact, multiply: multiplyExact, divide: divideExact };

function exactResult({ operation, policy }: RoundingRecord): Exact {
  if ('x' in operation) return operation.x;
  const { operator, a, b, addend } = operation;
  const exact = OPERATIONS[operator](a, b);
  if (addend !== undefined) return addExact(exact, addend);
  const cancels =
    exact === 0 &&
    (operator === 'add' || operator === 'subtract') &&
    isNegative(a) !== isNegative(operator === 'add' ? b : -b);
  return cancels && policy.mode === 'downward' ? -0 : exact;
}

export function roundingStep(record: RoundingRecord): RoundingStep {
  const { operation, format, policy } = record;
  const exact = exactResult(record);
  const { code, rule } = roundExact(format, exact, policy);
  const step = { kind: 'rounding', exact, formatName: format.name, mode: policy.mode, code, rule } as const;
  return 'x' in operation ? step : { ...step, operation };
}

function isExact({ total, exact }: SumRecord): boolean {
  return Number.isFinite(total) && isFiniteExact(exact) ? compareExact(total, exact) === 0 : Object.is(total, exact);
}

/** The places of the `count` largest terms from `start` up to `end`, largest first. Of equal ones the earlier comes first. */
function largestTerms(terms: readonly number[], count: number, start = 0, end = terms.length): number[] {
  const largest: number[] = [];
  for (let place = start; place < end; place++) {
    const rank = largest.findIndex((other) => exceeds(terms[place]!, terms[other]!));
    largest.splice(rank < 0 ? largest.length : rank, 0, place);
    if (largest.length > count) largest.pop();
  }
  return largest;
}

/** Describes the reads from one place in the recording's history up to another. */
type ReadsBetween = (start: number, end: number) => TermRead[];

function sumStep(record: SumRecord, inner: readonly SumRecord[], readsBetween: ReadsBetween): SumStep {
  const { format, partials, exactPartials, hasProducts, total, exact, absorbed, firstNotFinite } = record;
  const terms = partials.length - 1;
  const stuck = record.absorbedAtEnd > 1 ? record.firstAbsorbedAtEnd : undefined;
  const turn = (addition: Addition | undefined): SumTurn | undefined =>
    addition && {
      term: addition.count,
      step: roundingStep({
        kind: 'rounding',
        operation: { operator: 'add', a: addition.sum, b: addition.term },
        format,
        policy: NEAREST_EVEN,
      }),
    };
  const termAt = (place: number): SumTerm => ({
    number: place + 1,
    value: record.terms[place]!,
    reads: readsBetween(record.readCounts[place]!, record.readCounts[place + 1]!),
  });
  const largest = largestTerms(record.terms, LARGEST_TERMS);
  const varies = record.terms.some((term) => exceeds(record.terms[largest[0]!]!, term));
  const common = {
    kind: 'sum',
    formatName: format.name,
    terms,
    hasProducts,
    total,
    exact,
    isExact: isExact(record),
    largest: varies ? largest.map(termAt) : [],
  } as const;
  if (record.planned) return { ...common, points: [], absorbed: 0, model: summarizeModel(record.planned) };
  const gaps = Math.min(terms, MOST_POINTS);
  const evenly = Array.from({ length: gaps }, (_, gap) => Math.round((gap * terms) / gaps));
  const corners = [stuck, firstNotFinite].flatMap((addition) => (addition ? [addition.count - 1] : []));
  const jumps = varies ? largest.flatMap((place) => [place, place + 1]) : [];
  const counts = [...new Set([...evenly, ...corners, ...jumps, terms])].sort((a, b) => a - b);
  return {
    ...common,
    points: counts.map((count, i) => ({
      terms: count,
      sum: partials[count]!,
      exact: exactPartials[count]!,
      term: i > 0 ? termAt(largestTerms(record.terms, 1, counts[i - 1], count)[0]!) : undefined,
    })),
    absorbed,
    stuck: turn(stuck),
    notFinite: turn(firstNotFinite),
    roundedInnerSums: inner.length > 0 ? inner.filter((sum) => !isExact(sum)).length : undefined,
  };
}

/** The last few steps. Of those that only prepare a sum's terms, the ones that round nothing are left out. */
export function stepsOf(
  { steps: records }: Recording,
  readsBetween: ReadsBetween,
): { steps: TraceStep[]; omitted: number } {
  const sumAt = records.findLastIndex(({ kind }) => kind === 'sum');
  const sums = records.filter((record) => record.kind === 'sum');
  const shown = records.filter(
    (record, place) => place >= sumAt || (record.kind === 'rounding' && roundingStep(record).rule !== 'exact'),
  );
  return {
    steps: shown
      .slice(-MOST_STEPS)
      .map((record) =>
        record.kind === 'sum' ? sumStep(record, sums.slice(0, -1), readsBetween) : roundingStep(record),
      ),
    omitted: Math.max(0, shown.length - MOST_STEPS),
  };
}
