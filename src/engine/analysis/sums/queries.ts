// What the panels ask about a run's sums of products.
import {
  SATURATING,
  SUM_MODEL_IDS,
  accountOf,
  createRandom,
  createRounder,
  createSampler,
  createSummation,
  describeSumTypes,
  findFloatFormat,
  gapAt,
  planSum,
  subtractExact,
  toNumber,
} from '../../formats';
import type { Distribution, DotProduct, FactorList, SumAccount, SumTypes } from '../../formats';
import type { Job, Session } from '../../run';
import { additionAt, traceSum, viewOf } from '../explain';
import type { AdditionView } from '../explain';
import { referenceSum } from './gemm';

interface Place {
  readonly valueId: string;
  readonly element: number;
}

/** Any model but index order gathers a sum's terms before it adds them. */
const GATHERING = 'pairwise';

export function sumAddition(
  session: Session,
  { valueId, element, place }: Place & { readonly place: number },
): AdditionView | undefined {
  const planned = traceSum(viewOf(session), session.value(valueId), element, session.request.sums)?.planned;
  return planned && additionAt(planned, place);
}

export interface ModelResult extends SumAccount {
  readonly sums: string;
  readonly total: number;
  /** From the exact sum, in units of the accumulator's last place there. */
  readonly ulps: number;
}

export interface SumTable {
  readonly terms: number;
  readonly exact: number;
  readonly rows: readonly ModelResult[];
}

/** One element's sum under the run's model and under each other. */
export function* sumOnEveryChip(session: Session, { valueId, element }: Place): Job<SumTable | null> {
  const [run, computed] = [viewOf(session), session.value(valueId)];
  const gathered = traceSum(run, computed, element, GATHERING);
  if (!gathered?.planned) return null;
  const {
    exact,
    planned: {
      plan: { types },
      a,
    },
  } = gathered;
  const rows: ModelResult[] = [];
  for (const sums of new Set([...SUM_MODEL_IDS, session.request.sums])) {
    const { total } = traceSum(run, computed, element, sums)!;
    const ulps = toNumber(subtractExact(total, exact)) / gapAt(types.accumulator, toNumber(exact));
    rows.push({ ...accountOf(planSum(sums, types)), sums, total, ulps });
    yield;
  }
  return { terms: a.values.length, exact: toNumber(exact), rows };
}

export interface DrawnSums {
  readonly element: string;
  readonly accumulator: string;
  readonly distribution: Distribution;
}

export interface SumCurves {
  readonly types: string;
  readonly dotCount: number;
  readonly lengths: readonly number[];
  /** For each length, the root mean square of the errors, over that of the exact sums. */
  readonly curves: readonly { readonly sums: string; readonly errors: readonly number[] }[];
}

const MOST_DOTS = 32;
const MOST_TERMS = 2 ** 18;
const DRAWN_LENGTH = 2 ** 13;

type Dots = readonly [SumTypes, readonly DotProduct[]];

function drawDots({ element, accumulator, distribution }: DrawnSums, seed: number): Dots {
  const factor = { format: findFloatFormat(element)! };
  const round = createRounder(factor.format, SATURATING);
  const list = (stream: number): FactorList => {
    const sample = createSampler(distribution, createRandom(seed, stream), DRAWN_LENGTH);
    return { values: Float64Array.from({ length: DRAWN_LENGTH }, (_, k) => round(sample(k))) };
  };
  const dots = Array.from({ length: MOST_DOTS }, (_, i) => ({ a: list(2 * i), b: list(2 * i + 1), initial: 0 }));
  return [{ a: factor, b: factor, accumulator: findFloatFormat(accumulator)! }, dots];
}

/** Those of elements that are spread evenly over a value. */
function dotsOf(session: Session, valueId: string): Dots | undefined {
  const [run, computed] = [viewOf(session), session.value(valueId)];
  const { length } = computed.tensor.codes;
  const first = length > 0 ? traceSum(run, computed, 0, GATHERING)?.planned : undefined;
  if (!first) return undefined;
  const count = Math.min(length, MOST_DOTS, Math.ceil(MOST_TERMS / first.a.values.length));
  const dots = Array.from(
    { length: count },
    (_, i) => traceSum(run, computed, Math.floor((i * length) / count), GATHERING)!.planned!,
  );
  return [first.plan.types, dots];
}

const startOf = ({ values, scales }: FactorList, length: number): FactorList => ({
  values: values.subarray(0, length),
  scales: scales?.subarray(0, length),
});

/** The error of each model against the number of terms, on a value's own operands or on drawn ones. */
export function* sumCurves(
  session: Session,
  { source, models }: { readonly source: string | DrawnSums; readonly models: readonly string[] },
): Job<SumCurves | null> {
  const found = typeof source === 'string' ? dotsOf(session, source) : drawDots(source, session.request.seed);
  if (!found) return null;
  const [types, dots] = found;
  const terms = dots[0]!.a.values.length;
  const lengths = [
    ...Array.from({ length: Math.max(0, Math.ceil(Math.log2(terms)) - 1) }, (_, i) => 2 ** (i + 1)),
    terms,
  ];
  const starts = lengths.map((length) =>
    dots.map(({ a, b }) => ({ a: startOf(a, length), b: startOf(b, length), initial: 0 })),
  );
  const references = starts.map((shorter) => shorter.map(referenceSum));
  const round = createRounder(types.accumulator);
  const curves = [];
  for (const sums of models) {
    const [sum, errors] = [createSummation(planSum(sums, types)), [] as number[]];
    for (const [i, shorter] of starts.entries()) {
      errors.push(
        Math.hypot(...shorter.map((dot, k) => round(sum(dot)) - references[i]![k]!)) / Math.hypot(...references[i]!),
      );
      yield (curves.length + i / lengths.length) / models.length;
    }
    curves.push({ sums, errors });
  }
  return { types: describeSumTypes(types), dotCount: dots.length, lengths, curves };
}
