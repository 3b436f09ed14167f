// Sums of products: every matrix product and convolution. `contractEach` says how they are summed in index
// order, `formats/sums` how the other sum models do it, and the kernels repeat both.
import { E8M0, MX_BLOCK_SIZE, blockOf, holdsAllOf, isWholeFormat, valueTable } from '../formats';
import type { RoundingPolicy, SumPlan } from '../formats';
import type { Type } from '../ir';
import type { Accumulator } from './accumulator';
import { Formula } from './formula';
import { termWalker, turnsOf } from './loop-nest';
import type { LoopNest, RunVisitor } from './loop-nest';
import type { Numerics } from './numerics';
import { chooseSum, plannedTotals, policyOf, scalesOf } from './product-sum';
import type { Summing } from './product-sum';
import type { Reader } from './read';
import { requireFormat } from './tensor';
import type { Layout, Tensor } from './tensor';

export interface Factor {
  readonly tensor: Tensor;
  /** Subtracted from each integer. */
  readonly zeroPoint?: number;
}

export interface Contraction extends LoopNest {
  readonly layout: Layout;
  /** The type to which factors are cast, and in which each product and each partial sum is rounded. */
  readonly accumulator: Type;
  readonly a: Factor;
  readonly b: Factor;
  /** One for each block of `a` and of `b`, along the innermost summed loop. A block is summed apart, then scaled and added. */
  readonly scales?: readonly [a: Tensor, b: Tensor];
  /** How many elements share one of `scales`, if not as in the MX formats. */
  readonly blockSize?: number;
  /** What each sum starts from, in place of zero. It has the result's shape and the accumulator's type. */
  readonly initial?: Tensor;
  /** Added in the result's type: one element, or one for each index of the result's last axis. */
  readonly bias?: Tensor;
}

/** Reads a factor as TOSA casts it to a float accumulator: an element and its block's scale apart, and then their product. */
function castReader(numerics: Numerics, accumulator: Type, tensor: Tensor): Reader {
  const [read, { round }] = [numerics.reals(tensor), numerics.arithmetic(accumulator)];
  const { scales } = tensor;
  if (!scales) return (index) => round(read(index));
  const scaleValues = valueTable(E8M0);
  return (index) => {
    const scale = scaleValues[scales[blockOf(index)]!]!;
    return round(round(read(index) / scale) * round(scale));
  };
}

function productAdder(numerics: Numerics, { accumulator, a, b }: Contraction, sum: Accumulator): RunVisitor {
  const format = requireFormat(accumulator);
  const needsNoCast = ({ tensor }: Factor): boolean =>
    format.kind === 'integer' || (!tensor.scales && holdsAllOf(format, requireFormat(tensor.element)));
  if (needsNoCast(a) && needsNoCast(b)) {
    const [left, right] = [numerics.factors(a.tensor, a.zeroPoint), numerics.factors(b.tensor, b.zeroPoint)];
    return (aStart, bStart, count, aStep, bStep) => {
      if (aStep === 1) sum.addDot(left, aStart, right, bStart, count, bStep);
      else for (let k = 0; k < count; k++) sum.addDot(left, aStart + k * aStep, right, bStart + k * bStep, 1);
    };
  }
  const [readA, readB] = [castReader(numerics, accumulator, a.tensor), castReader(numerics, accumulator, b.tensor)];
  return (aStart, bStart, count, aStep, bStep) => {
    for (let k = 0; k < count; k++) sum.addProduct(readA(aStart + k * aStep), readB(bStart + k * bStep));
  };
}

/** A function that adds the scaled blocks of one result to `sum`. */
function blockAdder(numerics: Numerics, contraction: Contraction, sum: Accumulator): (index: number) => void {
  const { accumulator, scales, windows = [], blockSize = MX_BLOCK_SIZE } = contraction;
  const block = numerics.accumulator(accumulator);
  const addProducts = productAdder(numerics, contraction, block);
  const [aScale, bScale] = [
    castReader(numerics, accumulator, scales![0]),
    castReader(numerics, accumulator, scales![1]),
  ];
  const { multiply } = numerics.arithmetic(accumulator);
  const summedBlocks = new Set<number>();
  const addBlocks = termWalker(contraction, (a, b, count) => {
    for (let k = 0; k < count; k += blockSize) {
      addProducts(a + k, b + k, blockSize, 1, 1);
      const scale = multiply(aScale((a + k) / blockSize), bScale((b + k) / blockSize));
      sum.addProduct(block.take(), scale);
      summedBlocks.add(b + k);
    }
  });
  // A block over padding sums to zero and is scaled all the same, which shows only if its scale is not finite.
  const addPadding = termWalker({ ...contraction, windows: [] }, (_, b, count) => {
    for (let k = 0; k < count; k += blockSize) {
      const scale = summedBlocks.has(b + k) ? 1 : bScale((b + k) / blockSize);
      if (!Number.isFinite(scale)) sum.addProduct(0, scale);
    }
  });
  return (index) => {
    summedBlocks.clear();
    addBlocks(index);
    if (windows.length > 0) addPadding(index);
  };
}

/** Rounds reals to the result's type. An integer that does not fit it wraps, and is undefined. */
export function fillNumbers(numerics: Numerics, layout: Layout, compute: Reader, policy?: RoundingPolicy): Tensor {
  const format = requireFormat(layout.element);
  if (!isWholeFormat(format)) return numerics.fillReals(layout, compute, policy);
  const lowest = Number(format.minCode);
  return numerics.fillIntegers(layout, (index) => {
    const value = compute(index);
    if (value < lowest || value > format.max) numerics.markUndefined(`the result overflows ${format.name}`);
    return value;
  });
}

function totalsInOrder(numerics: Numerics, contraction: Contraction): Reader {
  const { scales, initial } = contraction;
  const sum = numerics.accumulator(contraction.accumulator);
  const addTerms = scales
    ? blockAdder(numerics, contraction, sum)
    : termWalker(contraction, productAdder(numerics, contraction, sum));
  const readInitial = initial && numerics.reals(initial);
  return (index) => {
    if (readInitial) sum.startAt(readInitial(index));
    addTerms(index);
    return sum.take();
  };
}

function contractEach(numerics: Numerics, contraction: Contraction, plan: SumPlan | undefined): Tensor {
  const { layout, bias } = contraction;
  const totalAt = plan ? plannedTotals(numerics, contraction, plan) : totalsInOrder(numerics, contraction);
  const readBias = bias && numerics.reals(bias);
  const arithmetic = layout.element.kind === 'float' ? numerics.arithmetic(layout.element) : undefined;
  const compute: Reader = (index) => {
    const total = totalAt(index);
    if (!readBias) return total;
    const offset = readBias(index % bias!.codes.length);
    return arithmetic ? arithmetic.add(arithmetic.round(total), offset) : total + offset;
  };
  return fillNumbers(numerics, layout, compute, policyOf(plan));
}

function contractionFormula(contraction: Contraction): Formula {
  const { layout, bias } = contraction;
  const format = requireFormat(layout.element);
  const total = Formula.contraction(contraction);
  if (layout.element.kind === 'float' && bias)
    return Formula.add(Formula.round(total, layout.element), Formula.read(bias), layout.element);
  const result = bias ? Formula.add(total, Formula.read(bias)) : total;
  return isWholeFormat(format) ? Formula.fitting(result, format) : result;
}

export function contract(summing: Summing, contraction: Contraction): Tensor {
  const { layout, summed, accumulator, a, b } = contraction;
  const plan = chooseSum(
    summing,
    { element: a.tensor.element, scale: scalesOf(contraction, 0)?.element },
    { element: b.tensor.element, scale: scalesOf(contraction, 1)?.element },
    accumulator,
  );
  const { numerics } = summing;
  const formula = (): Formula | undefined => (plan ? undefined : contractionFormula(contraction));
  return numerics.map({ layout, formula, terms: turnsOf(summed) }, () => contractEach(numerics, contraction, plan));
}
