// One sum of products under a plan. This is the specification of every sum model: the kernels repeat it, and
// "Why this number?" draws the additions that it reports.
import { createArithmetic } from '../arithmetic';
import { F32 } from '../catalog';
import { addExact, multiplyExact } from '../exact';
import type { Exact } from '../exact';
import { isNegative, defineFloat, exponentOf, powerOfTwo } from '../format';
import type { FloatFormat } from '../format';
import { roundExact } from '../round';
import type { RoundingMode } from '../round';
import { createRounder } from '../round-fast';
import type { UndefinedListener } from '../round-fast';
import { TWO_STAGE_BITS } from './chips';
import type { FusedAdder, PairwiseAdder, TwoStageAdder } from './chips';
import { partLength } from './plan';
import type { FactorReading, SumPlan } from './plan';

/** One factor of each term. A term that is left out, as padding is, keeps its place as a zero. */
export interface FactorList {
  /** Times their scales. */
  readonly values: Float64Array;
  readonly scales?: Float64Array;
}

export interface Addend {
  /** `sum` is the running sum or total that the others join. */
  readonly kind: 'sum' | 'products';
  /** The terms that it holds, counted from 0, up to but without `end`, and `every` apart. */
  readonly start: number;
  readonly end: number;
  readonly every?: number;
  readonly value: Exact;
  /** What is left of it after the cut, and the exponent of the last bit that is left. */
  readonly kept?: number;
  readonly lastBit?: number;
  readonly cut?: RoundingMode;
}

/** Numbers that are added at once. */
export interface Addition {
  readonly addends: readonly Addend[];
  /** The exponent to which they are aligned, where they are cut. */
  readonly point?: number;
  /** The exact sum of what is kept. */
  readonly total: Exact;
  readonly result: number;
  /** How the total became the result; absent if it is passed on whole. */
  readonly rounding?: { readonly format: FloatFormat; readonly mode: RoundingMode };
  /** The running sum joins the wide total. */
  readonly isPromotion?: true;
}

export type AdditionListener = (addition: Addition) => void;

export interface DotProduct {
  readonly a: FactorList;
  readonly b: FactorList;
  /** What the products are added to. */
  readonly initial: number;
}

/** The result may have more bits than the accumulator's type. */
export type Summation = (dot: DotProduct) => number;

/** The exponent of a zero, which takes no part in alignment. */
export const NO_EXPONENT = -8192;

export interface Aligned {
  readonly values: Float64Array;
  /** Of the element alone, and of its scale. */
  readonly exponents: Int32Array;
  readonly scaleExponents: Int32Array;
}

const exponentIn = ({ minExponent }: FloatFormat, x: number): number =>
  x === 0 || !Number.isFinite(x) ? NO_EXPONENT : Math.max(exponentOf(x), minExponent);

/** A running sum of zero counts as an f32 subnormal. */
const exponentOfSum = (format: FloatFormat, sum: number): number =>
  sum === 0 ? F32.minExponent : exponentIn(format, sum);

export function factorReader(
  { format, rounding, scale }: FactorReading,
  flushes: boolean,
): (list: FactorList) => Aligned {
  const round = rounding && createRounder(format, { mode: rounding, saturate: false });
  let read: Aligned | undefined;
  return ({ values: given, scales }) => {
    const { length } = given;
    if (read?.values.length !== length)
      read = {
        values: new Float64Array(length),
        exponents: new Int32Array(length),
        scaleExponents: new Int32Array(length),
      };
    for (let k = 0; k < length; k++) {
      const value = round ? round(given[k]!) : given[k]!;
      const element = scale && value !== 0 ? value / scales![k]! : value;
      const isFlushed = flushes && Math.abs(element) < format.minNormal;
      read.values[k] = isFlushed ? 0 : value;
      read.exponents[k] = isFlushed ? NO_EXPONENT : exponentIn(format, element);
      read.scaleExponents[k] = scale ? exponentIn(scale, scales![k]!) : 0;
    }
    return read;
  };
}

const TO_EVEN = 1.5 * powerOfTwo(52);

const TO_WHOLE: Readonly<Record<RoundingMode, (x: number) => number>> = {
  toward_zero: Math.trunc,
  downward: Math.floor,
  upward: Math.ceil,
  to_nearest_even: (x) => x + TO_EVEN - TO_EVEN,
  to_nearest_away: (x) => Math.sign(x) * Math.round(Math.abs(x)),
};

/** Keeps the bits of a number down to the one of this exponent. */
function cutAt(x: number, lastBit: number, mode: RoundingMode): number {
  return x === 0 ? 0 : TO_WHOLE[mode](x * powerOfTwo(-lastBit)) * powerOfTwo(lastBit);
}

/** The running sum's format, which has no more bits than a fused adder keeps. */
export function runningFormat({ adder, format }: SumPlan): FloatFormat {
  if (adder.kind !== 'fused' || adder.bits >= format.mantissaBits) return format;
  return defineFloat({ ...format, name: `${format.name} with ${adder.bits} mantissa bits`, mantissaBits: adder.bits });
}

/** Adds the terms from `start` up to `end` to a running sum. `origin` is the first term that the sum holds. */
type GroupAdder = (a: Aligned, b: Aligned, start: number, end: number, sum: number, origin: number) => number;

/** What IEEE arithmetic gives, which is the result wherever a term is infinite or NaN. */
function plainTotal(a: Aligned, b: Aligned, start: number, end: number, sum: number): number {
  for (let k = start; k < end; k++) sum += a.values[k]! * b.values[k]!;
  return sum;
}

const productExponent = (a: Aligned, b: Aligned, k: number): number =>
  a.exponents[k]! + b.exponents[k]! + a.scaleExponents[k]! + b.scaleExponents[k]!;

const productsOf = (a: Aligned, b: Aligned, start: number, end: number): Addend[] =>
  Array.from({ length: end - start }, (_, i) => ({
    kind: 'products',
    start: start + i,
    end: start + i + 1,
    value: multiplyExact(a.values[start + i]!, b.values[start + i]!),
  }));

const sumAddend = (value: number, start: number, end: number): Addend => ({ kind: 'sum', start, end, value });

const exactTotal = (addends: readonly Addend[]): Exact => addends.map(({ value }) => value).reduce(addExact);

/** Reports an addition in which nothing is cut. */
function uncut(addends: Addend[], result: number, format: FloatFormat): Addition {
  return { addends, total: exactTotal(addends), result, rounding: { format, mode: 'to_nearest_even' } };
}

function fusedAdder(adder: FusedAdder, format: FloatFormat, listen?: AdditionListener): GroupAdder {
  const { bits, cut, rounding: mode, subgroup, flushes } = adder;
  const round = createRounder(format, { mode, saturate: false });
  const overflow = powerOfTwo(format.maxExponent + 1);
  const flushed = (x: number): number => (flushes && Math.abs(x) < format.minNormal ? 0 : x);
  const stride = subgroup ?? 1;
  return (a, b, start, end, given, origin) => {
    const sum = flushed(given);
    const plain = plainTotal(a, b, start, end, sum);
    if (!Number.isFinite(plain)) {
      listen?.({
        addends: [sumAddend(sum, origin, start), ...productsOf(a, b, start, end)],
        total: plain,
        result: plain,
      });
      return plain;
    }
    let point = exponentOfSum(format, sum);
    for (let k = start; k < end; k += stride)
      point = Math.max(point, subgroup ? a.scaleExponents[k]! + b.scaleExponents[k]! : productExponent(a, b, k));
    const lastBit = point - bits;
    let total = cutAt(sum, lastBit, cut);
    const addends: Addend[] | undefined = listen && [{ ...sumAddend(sum, origin, start), kept: total, lastBit, cut }];
    for (let k = start; k < end; k += stride) {
      const last = Math.min(k + stride, end);
      const value = plainTotal(a, b, k, last, 0);
      const kept = cutAt(value, lastBit, cut);
      total += kept;
      addends?.push({ kind: 'products', start: k, end: last, value, kept, lastBit, cut });
    }
    // Overflow gives an infinity in every rounding mode, and a zero has no sign.
    const result = Math.abs(total) >= overflow ? total * Infinity : flushed(round(total)) + 0;
    listen?.({ addends: addends!, point, total, result, rounding: { format, mode } });
    return result;
  };
}

/** A sum on its way through a two-stage adder. It is not normalized, so it keeps the exponent of its largest term. */
interface Unnormalized extends Addend {
  readonly value: number;
  readonly exponent: number;
}

function twoStageAdder({ chains }: TwoStageAdder, format: FloatFormat, listen?: AdditionListener): GroupAdder {
  const round = createRounder(format);
  const overflow = powerOfTwo(format.maxExponent + 1);
  const { term: termBits, total: totalBits } = TWO_STAGE_BITS;
  const cutTo = (addend: Unnormalized, lastBit: number, cut: RoundingMode): Addend & { kept: number } => ({
    ...addend,
    kept: cutAt(addend.value, lastBit, cut),
    lastBit,
    cut,
  });
  // Addends are made only for a listener, since copying them takes far longer than the sum.
  const fuse = (terms: Unnormalized[], cut: RoundingMode, start: number, end: number, every?: number): Unnormalized => {
    const point = terms.reduce((most, { exponent }) => Math.max(most, exponent), NO_EXPONENT);
    const lastBit = point - termBits;
    const total = terms.reduce((sum, { value }) => sum + cutAt(value, lastBit, cut), 0);
    if (terms.length > 0)
      listen?.({ addends: terms.map((term) => cutTo(term, lastBit, cut)), point, total, result: total });
    return { kind: 'products', start, end, every, value: total, exponent: point };
  };
  return (a, b, start, end, sum, origin) => {
    const products: Unnormalized[] = [];
    for (let k = start; k < end; k++) {
      const [value, exponent] = [a.values[k]! * b.values[k]!, productExponent(a, b, k)];
      products.push({ kind: 'products', start: k, end: k + 1, value, exponent });
    }
    // A product overflows before it is added.
    const overflown = products.reduce(
      (all, { value }) => all + (Math.abs(value) >= overflow ? value * Infinity : 0),
      0,
    );
    const plain = plainTotal(a, b, start, end, sum);
    if (!Number.isFinite(plain + overflown)) {
      const result = Number.isFinite(plain) ? overflown : plain;
      listen?.({ addends: [sumAddend(sum, origin, start), ...products], total: result, result });
      return result;
    }
    const chainTotals: Unnormalized[] = [];
    for (let chain = 0; chain < chains; chain++) {
      const terms = products.filter((_product, i) => i % chains === chain);
      chainTotals.push(fuse(terms, 'toward_zero', start + chain, end, chains));
    }
    const dot = chains === 1 ? chainTotals[0]! : fuse(chainTotals, 'downward', start, end);
    const running: Unnormalized = {
      kind: 'sum',
      start: origin,
      end: start,
      value: sum,
      exponent: exponentOfSum(format, sum),
    };
    const point = Math.max(dot.exponent, running.exponent);
    // With two chains, a running sum that is shifted out altogether leaves no borrow behind.
    const cut = chains === 2 && running.exponent < point - termBits - 1 ? 'toward_zero' : 'downward';
    const total = cutAt(sum, point - termBits, cut) + cutAt(dot.value, point - totalBits, 'downward') + 0;
    const result = round(total);
    listen?.({
      addends: [cutTo(running, point - termBits, cut), cutTo(dot, point - totalBits, 'downward')],
      point,
      total,
      result,
      rounding: { format, mode: 'to_nearest_even' },
    });
    return result;
  };
}

function pairwiseAdder(
  { flushes }: PairwiseAdder,
  format: FloatFormat,
  { listen, onUndefined }: Observers,
): GroupAdder {
  const { add, multiply } = createArithmetic(format, 'to_nearest_even', onUndefined);
  const flushed = (x: number): number => (flushes && Math.abs(x) < format.minNormal ? (isNegative(x) ? -0 : 0) : x);
  /** The left part is the largest power of two, so neighbours meet first. */
  const tree = (a: Aligned, b: Aligned, start: number, end: number): number => {
    if (end - start === 1) {
      const exact = a.values[start]! * b.values[start]!;
      return flushes && exact === 0 ? 0 : flushed(multiply(a.values[start]!, b.values[start]!));
    }
    const middle = start + powerOfTwo(exponentOf(end - start - 1));
    const [left, right] = [tree(a, b, start, middle), tree(a, b, middle, end)];
    const result = flushed(add(left, right));
    listen?.(
      uncut(
        [
          { kind: 'products', start, end: middle, value: left },
          { kind: 'products', start: middle, end, value: right },
        ],
        result,
        format,
      ),
    );
    return result;
  };
  return (a, b, start, end, given, origin) => {
    const sum = start === origin ? flushed(given) + (flushes ? 0 : -0) : given;
    const value = tree(a, b, start, end);
    const result = flushed(add(sum, value));
    listen?.(uncut([sumAddend(sum, origin, start), { kind: 'products', start, end, value }], result, format));
    return result;
  };
}

interface Observers {
  readonly listen?: AdditionListener;
  readonly onUndefined?: UndefinedListener;
}

function groupAdder(plan: SumPlan, observers: Observers): GroupAdder {
  const [{ adder }, format] = [plan, runningFormat(plan)];
  const { listen, onUndefined } = observers;
  if (adder.kind === 'fused') return fusedAdder(adder, format, listen);
  if (adder.kind === 'two-stage') return twoStageAdder(adder, format, listen);
  if (adder.kind === 'pairwise') return pairwiseAdder(adder, format, observers);
  const { fma } = createArithmetic(format, 'to_nearest_even', onUndefined);
  return (a, b, start, end, sum, origin) => {
    const addends = (): Addend[] => [sumAddend(sum, origin, start), ...productsOf(a, b, start, end)];
    let result;
    if (adder.kind === 'fma') result = fma(a.values[start]!, b.values[start]!, sum);
    else {
      const rounded = roundExact(format, exactTotal(addends()));
      if (rounded.undefinedBecause !== undefined) onUndefined?.(rounded.undefinedBecause);
      result = rounded.value;
    }
    listen?.(uncut(addends(), result, format));
    return result;
  };
}

/** How sums are taken in runs. A `Total` is one sum, or many side by side. */
export interface RunAdder<Total> {
  readonly zero: () => Total;
  /** Adds the terms from `start` up to `end` to a running sum. */
  readonly addRun: (start: number, end: number, sum: Total) => Total;
  /** Adds the sum of those terms to a wide total, which holds the terms from `origin` on. */
  readonly addWide: (total: Total, origin: number, value: Total, start: number, end: number) => Total;
}

/** Divides the terms as the plan's split and promotion say. */
export function addInRuns<Total>(
  plan: SumPlan,
  count: number,
  initial: Total,
  { zero, addRun, addWide }: RunAdder<Total>,
): Total {
  const { promote, split } = plan;
  const addPart = (start: number, end: number, total: Total): Total => {
    if (promote === 0) return addRun(start, end, total);
    for (let k = start; k < end; k += promote) {
      const last = Math.min(k + promote, end);
      total = addWide(total, start, addRun(k, last, zero()), k, last);
    }
    return total;
  };
  if (split === 1) return addPart(0, count, initial);
  let total = initial;
  for (let k = 0, length = partLength(plan, count); k < count; k += length) {
    const last = Math.min(k + length, count);
    total = addWide(total, 0, addPart(k, last, zero()), k, last);
  }
  return total;
}

export function createSummation(plan: SumPlan, observers: Observers = {}): Summation {
  const { adder, wide } = plan;
  const flushes = 'flushes' in adder && adder.flushes === true;
  const [readA, readB] = [factorReader(plan.a, flushes), factorReader(plan.b, flushes)];
  const group = 'group' in adder ? adder.group : adder.kind === 'fma' ? 1 : Infinity;
  const addGroup = groupAdder(plan, observers);
  const { add } = createArithmetic(wide);
  const addWide = (total: number, origin: number, value: number, start: number, end: number): number => {
    const result = add(total, value);
    const addends = [sumAddend(total, origin, start), { kind: 'products', start, end, value } as const];
    observers.listen?.({ ...uncut(addends, result, wide), isPromotion: true });
    return result;
  };
  return ({ a: aList, b: bList, initial }) => {
    const [a, b] = [readA(aList), readB(bList)];
    const addRun = (start: number, end: number, sum: number): number => {
      for (let k = start; k < end; k += group) sum = addGroup(a, b, k, Math.min(k + group, end), sum, start);
      return sum;
    };
    return addInRuns(plan, aList.values.length, initial, { zero: () => 0, addRun, addWide });
  };
}
