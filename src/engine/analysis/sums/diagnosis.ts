// Which sum models explain a GEMM's output.
import {
  F16,
  F32,
  F64,
  INDEX_ORDER,
  SATURATING,
  SUM_MODEL_IDS,
  accountOf,
  createRandom,
  createRounder,
  createSummation,
  partLength,
  planSum,
  printSums,
  randomInteger,
  randomNormal,
  sumOptionsOf,
} from '../../formats';
import type { DotProduct, FactorType, FloatFormat, SumAccount, SumPlan } from '../../formats';
import { elementCount } from '../../ir';
import { fingerprintOf } from '../../run';
import type { Job } from '../../run';
import { coordinatesOf } from '../../tensor';
import { referenceSum } from './gemm';
import type { Gemm } from './gemm';
import { boundChecker } from './tosa-bound';

export interface SumCandidate extends Pick<SumAccount, 'types' | 'method' | 'evidence' | 'fallback'> {
  /** The settings that add in just this way for these types, so that no data can tell them apart. */
  readonly sums: readonly string[];
  /** What else it takes to explain the output, such as adding C last. */
  readonly besides: readonly string[];
  readonly matches: number;
  readonly firstMiss?: { readonly at: readonly number[]; readonly expected: number; readonly found: number };
}

export interface GemmDiagnosis {
  readonly elements: number;
  /** Fewer than `elements` if the product is large. They are spread over the output. */
  readonly examined: number;
  readonly terms: number;
  readonly tried: number;
  /** How many of the candidates explain every element that was examined. The search stops once several do. */
  readonly fitting: number;
  /** The best first. */
  readonly candidates: readonly SumCandidate[];
  readonly tosa: {
    readonly rejected: number;
    /** The largest error, as a share of what the bound allows there. */
    readonly worst: {
      readonly at: readonly number[];
      readonly share: number;
      readonly exact: number;
      readonly found: number;
    };
  };
  /** If several fit: rows of A and of B with K last, on which those give so many different outputs. */
  readonly probe?: {
    readonly a: readonly (readonly number[])[];
    readonly b: readonly (readonly number[])[];
    readonly outcomes: number;
  };
}

interface Way {
  readonly gemm: Gemm;
  readonly plan: SumPlan;
  readonly sums: string[];
  readonly addsLast: boolean;
}

const INTERVALS = [0, 16, 32, 64, 128, 256, 512, 1024];
const SPLITS = [1, 2, 3, 4, 5, 6, 8, 16];
const OWN_GROUPS = [4, 8, 16, 32];
const OWN_BITS = [10, 12, 13, 14, 15, 16, 18, 20, 22, 23, 24, 25, 26];

/** The plainest first. */
function* settingsFor({ terms, a }: Gemm, isCustom: boolean): Generator<string> {
  for (const split of isCustom ? [1] : SPLITS) {
    for (const promote of INTERVALS.filter((interval) => interval < terms / split)) {
      if (isCustom)
        for (const group of OWN_GROUPS)
          for (const bits of OWN_BITS) yield printSums({ model: 'custom', group, bits, promote });
      for (const model of isCustom ? [] : SUM_MODEL_IDS) {
        if (model === 'exact' && promote + split > 1) continue;
        yield printSums({ model, promote, split });
        if (a.format === F32 && sumOptionsOf(model).includes('f32'))
          yield printSums({ model, promote, split, f32: 'tf32' });
      }
    }
  }
}

const accumulatorsFor = ({ result }: Gemm): FloatFormat[] =>
  result === F64 ? [F64] : result === F16 ? [F32, F16] : [F32];

function waysFor(gemm: Gemm, isCustom: boolean): Way[] {
  const ways = new Map<string, Way>();
  const placements = gemm.factorAt ? [true] : gemm.hasInitial ? [false, true] : [false];
  for (const sums of settingsFor(gemm, isCustom)) {
    for (const accumulator of accumulatorsFor(gemm)) {
      const plan = planSum(sums, { a: gemm.a, b: gemm.b, accumulator });
      const part = partLength(plan, gemm.terms);
      // A chip without the instruction only stands in for others, and a split into one part is none.
      if ((plan.adder.kind === 'fma' && plan.instead) || (plan.split > 1 && part >= gemm.terms) || plan.promote >= part)
        continue;
      for (const addsLast of placements) {
        const readings = [plan.a, plan.b].map(({ format, rounding }) => [format.name, rounding]);
        const runs = plan.promote > 0 && plan.split > 1 ? [plan.promote, part] : plan.promote || part;
        const key = fingerprintOf([plan.adder, readings, plan.format.name, accumulator.name, runs, addsLast]);
        const known = ways.get(key);
        if (!known) ways.set(key, { gemm, plan, sums: [sums], addsLast });
        else if ([1, plan.split].includes(known.plan.split)) known.sums.push(sums);
      }
    }
  }
  return [...ways.values()];
}

type Simulator = (dot: DotProduct, factor?: number) => number;

function simulatorOf({ plan, addsLast, gemm }: Way): Simulator {
  const sum = createSummation(plan);
  const [toSum, toWide, toResult] = [plan.types.accumulator, plan.wide, gemm.result].map((format) =>
    createRounder(format),
  );
  return (dot, factor = 1) => {
    if (!addsLast) return toResult!(toSum!(sum({ ...dot, initial: toSum!(dot.initial) })));
    return toResult!(toWide!(toWide!(toSum!(sum({ ...dot, initial: 0 })) * factor) + dot.initial));
  };
}

const isAlike = (x: number, y: number): boolean => x === y || (Number.isNaN(x) && Number.isNaN(y));

/** So many places, spread over all rows and columns. */
function placesIn({ shape }: Gemm, wanted: number): number[] {
  const count = elementCount(shape);
  if (wanted >= count) return Array.from({ length: count }, (_, index) => index);
  const random = createRandom(0);
  return Array.from({ length: wanted }, (_, i) =>
    randomInteger(random, Math.ceil((i * count) / wanted), Math.ceil(((i + 1) * count) / wanted) - 1),
  );
}

const SCREENED = 48;
const SPARE_MISSES = 3;
const MOST_SHOWN = 6;
const MOST_PRODUCTS = 2 ** 23;

/** Ranks the ways on a few elements. One is dropped as soon as it has missed a few more than the best. */
function* screen(ways: readonly Way[]): Job<{ way: Way; misses: number }[]> {
  const { gemm } = ways[0]!;
  const samples = placesIn(gemm, SCREENED).map((index) => ({ index, dot: gemm.dotAt(index) }));
  const scores = [];
  let fewest = Infinity;
  for (const way of ways) {
    const simulate = simulatorOf(way);
    let [misses, left] = [0, samples.length];
    for (const { index, dot } of samples) {
      left--;
      if (!isAlike(simulate(dot, gemm.factorAt?.(index)), gemm.outputAt(index)) && ++misses > fewest + SPARE_MISSES)
        break;
    }
    fewest = Math.min(fewest, misses + left);
    scores.push({ way, misses: misses + left });
    yield;
  }
  return scores.toSorted((x, y) => x.misses - y.misses);
}

function* score(way: Way, places: readonly number[], stopsAtMiss: boolean): Job<SumCandidate> {
  const [{ gemm, plan, sums, addsLast }, simulate] = [way, simulatorOf(way)];
  let [matches, firstMiss] = [0, undefined as SumCandidate['firstMiss']];
  for (const [i, index] of places.entries()) {
    const [expected, found] = [simulate(gemm.dotAt(index), gemm.factorAt?.(index)), gemm.outputAt(index)];
    if (isAlike(expected, found)) matches++;
    else firstMiss ??= { at: coordinatesOf(gemm.shape, index), expected, found };
    if (firstMiss && stopsAtMiss) break;
    if (i % 64 === 0) yield;
  }
  const { types, method, evidence, fallback } = accountOf(plan);
  const besides = [
    gemm.hasInitial && addsLast && 'C added last',
    plan.types.accumulator === F16 && 'summed in f16',
    gemm.isTransposed && gemm.shape.at(-1) === gemm.terms && 'B as N x K',
  ];
  return {
    sums,
    besides: besides.filter((text) => text !== false),
    types,
    method,
    evidence,
    fallback,
    matches,
    firstMiss,
  };
}

const PROBE_LINES = 8;
const PROBE_BINADES = 6;

/** Factors of widely different sizes lose bits in every adder. */
function probeFor(ways: readonly Way[]): GemmDiagnosis['probe'] {
  const [{ gemm }, random] = [ways[0]!, createRandom(1)];
  const lines = ({ format }: FactorType): number[][] => {
    const round = createRounder(format as FloatFormat, SATURATING);
    const draw = (): number =>
      round(randomNormal(random) * 2 ** randomInteger(random, -PROBE_BINADES, PROBE_BINADES / 2));
    return Array.from({ length: PROBE_LINES }, () => Array.from({ length: gemm.terms }, draw));
  };
  const [a, b, scales] = [lines(gemm.a), lines(gemm.b), new Float64Array(gemm.terms).fill(1)];
  const dots = a.flatMap((row) =>
    b.map((column) => ({
      a: { values: Float64Array.from(row), scales },
      b: { values: Float64Array.from(column), scales },
      initial: 0,
    })),
  );
  const outcomes = new Set(ways.map(simulatorOf).map((simulate) => dots.map((dot) => simulate(dot)).join())).size;
  return outcomes > 1 ? { a, b, outcomes } : undefined;
}

function* judge({ gemm, plan }: Way, places: readonly number[]): Job<GemmDiagnosis['tosa']> {
  const check = boundChecker(gemm, plan.types.accumulator);
  let [rejected, worst] = [0, undefined as GemmDiagnosis['tosa']['worst'] | undefined];
  for (const [i, index] of places.entries()) {
    const [dot, factor, found] = [gemm.dotAt(index), gemm.factorAt?.(index) ?? 1, gemm.outputAt(index)];
    const share = check(dot, factor, found);
    if (share > 1) rejected++;
    if (!worst || share > worst.share)
      worst = {
        at: coordinatesOf(gemm.shape, index),
        share,
        found,
        exact: referenceSum({ ...dot, initial: 0 }) * factor + dot.initial,
      };
    if (i % 64 === 0) yield;
  }
  return { rejected, worst: worst! };
}

/** A square B that is read the wrong way round gives results that are nowhere near. */
function likelier(readings: readonly Gemm[]): Gemm {
  const distanceOf = (gemm: Gemm): number =>
    placesIn(gemm, SCREENED).reduce((sum, index) => {
      const dot = gemm.dotAt(index);
      const gap = Math.abs(
        referenceSum({ ...dot, initial: 0 }) * (gemm.factorAt?.(index) ?? 1) + dot.initial - gemm.outputAt(index),
      );
      return sum + (Number.isFinite(gap) ? gap : 0);
    }, 0);
  return readings.reduce((best, gemm) => (distanceOf(gemm) < distanceOf(best) ? gemm : best));
}

/** Unless it `examinesAll`, a large product is judged on some of its elements. */
export function* diagnoseSums(readings: readonly Gemm[], examinesAll: boolean): Job<GemmDiagnosis> {
  const gemm = likelier(readings);
  const ways = waysFor(gemm, false);
  let ranked = yield* screen(ways);
  if (ranked[0]!.misses > 0)
    ranked = [...ranked, ...(yield* screen(waysFor(gemm, true))).filter(({ misses }) => misses === 0)].toSorted(
      (x, y) => x.misses - y.misses,
    );
  const places = placesIn(gemm, examinesAll ? Infinity : Math.max(SCREENED, Math.floor(MOST_PRODUCTS / gemm.terms)));
  const scored = new Map<Way, SumCandidate>();
  const passed = ranked.filter(({ misses }) => misses === 0).map(({ way }) => way);
  const rivals = [
    ...ranked
      .map(({ way }) => way)
      .filter(({ plan }) => plan.promote + plan.split === 1)
      .slice(0, 3),
    ways.find(({ sums }) => sums[0] === INDEX_ORDER)!,
  ];
  const wanted = [...new Set([...passed, ranked[0]!.way, ...rivals])];
  const fitting: Way[] = [];
  for (const [i, way] of wanted.entries()) {
    const isShown = i === 0 || rivals.includes(way);
    // A split of a sum that is promoted anyway only reorders additions in f32. It is named if it alone fits.
    const isIdleSplit = way.plan.split > 1 && way.plan.promote > 0 && fitting.length > 0;
    if (!isShown && (isIdleSplit || fitting.length >= MOST_SHOWN)) continue;
    const job = score(way, places, !isShown);
    let step = job.next();
    for (; !step.done; step = job.next()) yield i / wanted.length;
    if (!step.value.firstMiss) fitting.push(way);
    if (isShown || !step.value.firstMiss) scored.set(way, step.value);
  }
  const best = [...scored].toSorted(([, x], [, y]) => y.matches - x.matches);
  return {
    elements: elementCount(gemm.shape),
    examined: places.length,
    terms: gemm.terms,
    tried: ways.length,
    fitting: fitting.length,
    candidates: best.map(([, candidate]) => candidate),
    tosa: yield* judge(best[0]![0], places),
    probe: fitting.length > 1 ? probeFor(fitting) : undefined,
  };
}
