// Contractions under a sum model other than index order.
import { E8M0, INDEX_ORDER, MX_BLOCK_SIZE, NEAREST_EVEN, planSum } from '../formats';
import type { FactorList, FactorType, FloatFormat, RoundingPolicy, SumPlan, Summation } from '../formats';
import { floatType } from '../ir';
import type { Type } from '../ir';
import type { Contraction } from './contraction';
import { fusedTotals } from './kernels/fused';
import { termWalker, turnsOf } from './loop-nest';
import type { Numerics } from './numerics';
import { valueReader, valuesOf } from './read';
import type { Reader } from './read';
import { requireFormat } from './tensor';
import type { Tensor } from './tensor';

/** A sum whose terms are gathered before any is added, since a chip takes many at once. */
export interface ProductSum {
  /** `a` and `b` are already times their scales. A place that is given no term holds a zero. */
  put(place: number, a: number, b: number, aScale: number, bScale: number): void;
  /** Adds the products to `initial`, and starts afresh. */
  take(initial: number): number;
}

export function createProductSum(terms: number, summation: Summation): ProductSum {
  const factors = (): Required<FactorList> => ({ values: new Float64Array(terms), scales: new Float64Array(terms) });
  const [left, right] = [factors(), factors()];
  return {
    put(place, a, b, aScale, bScale) {
      left.values[place] = a;
      right.values[place] = b;
      left.scales[place] = aScale;
      right.scales[place] = bScale;
    },
    take(initial) {
      const total = summation({ a: left, b: right, initial });
      for (const list of [left.values, right.values, left.scales, right.scales]) list.fill(0);
      return total;
    },
  };
}

/** The scales of a factor's blocks, whether they are packed with it or given apart. */
export function scalesOf({ a, b, scales }: Contraction, side: 0 | 1): Tensor | undefined {
  const packed = [a, b][side]!.tensor.scales;
  if (!packed) return scales?.[side];
  return { element: floatType(E8M0), shape: [packed.length], format: E8M0, codes: packed };
}

/** What a sum of products needs of an op's evaluation. The op's definition must say `sumsProducts`. */
export interface Summing {
  readonly numerics: Numerics;
  /** Absent for a sum that is in index order under every setting. */
  readonly semantics?: { readonly sums: string };
}

export interface FactorElements {
  readonly element: Type;
  readonly scale?: Type;
}

const factorType = ({ element, scale }: FactorElements): FactorType => ({
  format: requireFormat(element),
  scale: scale && (requireFormat(scale) as FloatFormat),
});

/** Undefined where products are added in index order: by default, without rounding, and for integers, which every order sums alike. */
export function chooseSum(
  { numerics, semantics }: Summing,
  a: FactorElements,
  b: FactorElements,
  into: Type,
): SumPlan | undefined {
  const accumulator = requireFormat(into);
  if (!semantics || accumulator.kind !== 'float' || numerics.precision === 'f64') return undefined;
  const plan = planSum(semantics.sums, { a: factorType(a), b: factorType(b), accumulator });
  numerics.noteSum(plan);
  return plan.sums === INDEX_ORDER ? undefined : plan;
}

/** How a plan's results are stored. */
export const policyOf = (plan: SumPlan | undefined): RoundingPolicy => ({ ...NEAREST_EVEN, fillsNan: plan?.fillsNan });

/** The kernel adds so many products in the time of one op on scalars. */
const PRODUCTS_AN_OP = 64;

/** A function from an index of the result to its total under the plan, before any bias. */
export function plannedTotals(numerics: Numerics, contraction: Contraction, plan: SumPlan): Reader {
  const { a, b, scales, initial, blockSize = MX_BLOCK_SIZE } = contraction;
  const sum = numerics.productSum(plan, turnsOf(contraction.summed));
  const [readA, readB] = [numerics.reals(a.tensor), numerics.reals(b.tensor)];
  const [aScaleAt, bScaleAt] = ([0, 1] as const).map((side): Reader => {
    const tensor = scalesOf(contraction, side);
    const read = tensor && (scales ? numerics.reals(tensor) : valueReader(tensor));
    return read ? (index) => read(Math.floor(index / blockSize)) : () => 1;
  });
  const putTerms = termWalker(contraction, (aStart, bStart, count, aStep, bStep, place, placeStep) => {
    for (let k = 0; k < count; k++) {
      const i = aStart + k * aStep;
      const j = bStart + k * bStep;
      const x = readA(i);
      const y = readB(j);
      const aScale = aScaleAt!(i);
      const bScale = bScaleAt!(j);
      sum.put(place + k * placeStep, scales ? x * aScale : x, scales ? y * bScale : y, aScale, bScale);
    }
  });
  const readInitial = initial && numerics.reals(initial);
  const { round } = numerics.arithmetic(contraction.accumulator);
  const listOf = (side: 0 | 1): FactorList | Tensor => {
    const { tensor } = [a, b][side]!;
    if (!scalesOf(contraction, side)) return tensor;
    const values = valuesOf(tensor);
    const factors = values.map((_, i) => [aScaleAt, bScaleAt][side]!(i));
    return { values: scales ? values.map((value, i) => value * factors[i]!) : values, scales: factors };
  };
  const products = turnsOf(contraction.parallel) * turnsOf(contraction.summed);
  const isDefined = ![a.tensor, b.tensor, initial, ...(scales ?? [])].some((tensor) => tensor?.undefinedElements);
  const quickTotal =
    isDefined && numerics.isWorthKernels(products) ? fusedTotals(contraction, plan, listOf, readInitial) : undefined;
  if (quickTotal) numerics.countOps(products / PRODUCTS_AN_OP);
  return (index) => {
    const quick = quickTotal?.(index) ?? NaN;
    if (!Number.isNaN(quick)) return round(quick);
    putTerms(index);
    return round(sum.take(readInitial?.(index) ?? 0));
  };
}
