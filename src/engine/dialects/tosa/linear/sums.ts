// The dot products that matrix products and convolutions are made of, and how their results are stored.
import { F32, MX_BLOCK_SIZE } from '../../../formats';
import type { FloatFormat } from '../../../formats';
import type { Type } from '../../../ir';
import { EvaluationError, requireFormat } from '../../../tensor';
import type { Layout, Numerics, Reader, Tensor } from '../../../tensor';
import { holdsIntegers } from '../shared';

/** A running sum of products of two operands' elements. */
export interface ProductSum {
  /** Adds `count` products, of consecutive elements of the first operand and elements `bStride` apart of the second. */
  add(aStart: number, bStart: number, count: number, bStride: number): void;
  /** Returns the sum so far and starts a new one. */
  take(): number;
}

/** The verifier lets integers and floats mix in places where TOSA gives the mixture no meaning. */
export function requireOneDomain(elements: readonly Type[]): void {
  const [integer, real] = [elements.find(holdsIntegers), elements.find((element) => !holdsIntegers(element))];
  if (integer && real) throw new EvaluationError(`TOSA does not define this op on ${integer.text} with ${real.text}`);
}

function holdsEvery(wide: FloatFormat, element: Type): boolean {
  const format = requireFormat(element);
  const precision = format.kind === 'float' ? format.mantissaBits + 1 : format.bits;
  const range = format.kind === 'float' && element.kind !== 'block-scaled' ? format : F32;
  return precision <= wide.mantissaBits + 1 && range.exponentBits <= wide.exponentBits;
}

export function productSum(
  numerics: Numerics,
  accumulatorType: Type,
  [a, aZeroPoint]: readonly [Tensor, number],
  [b, bZeroPoint]: readonly [Tensor, number],
): ProductSum {
  requireOneDomain([a.element, b.element, accumulatorType]);
  const sum = numerics.accumulator(accumulatorType);
  const take = (): number => sum.take();
  const format = requireFormat(accumulatorType);
  if (format.kind === 'integer' || (holdsEvery(format, a.element) && holdsEvery(format, b.element))) {
    const [left, right] = [numerics.factors(a, aZeroPoint), numerics.factors(b, bZeroPoint)];
    return { take, add: (aStart, bStart, count, bStride) => sum.addDot(left, aStart, right, bStart, count, bStride) };
  }
  // TOSA casts each factor to the accumulator's type, which here can round it.
  const { round } = numerics.arithmetic(accumulatorType);
  const [readA, readB] = [numerics.reals(a), numerics.reals(b)];
  return {
    take,
    add(aStart, bStart, count, bStride) {
      for (let k = 0; k < count; k++) sum.addProduct(round(readA(aStart + k)), round(readB(bStart + k * bStride)));
    },
  };
}

/** For operands that are data, scale, data, scale: each block's products are summed apart, then scaled and added. */
export function blockProductSum(numerics: Numerics, accumulatorType: Type, operands: readonly Tensor[]): ProductSum {
  const block = productSum(numerics, accumulatorType, [operands[0]!, 0], [operands[2]!, 0]);
  const [aScale, bScale] = [numerics.reals(operands[1]!), numerics.reals(operands[3]!)];
  const { round, multiply } = numerics.arithmetic(accumulatorType);
  const sum = numerics.accumulator(accumulatorType);
  return {
    take: () => sum.take(),
    add(aStart, bStart, count) {
      for (let k = 0; k < count; k += MX_BLOCK_SIZE) {
        block.add(aStart + k, bStart + k, MX_BLOCK_SIZE, 1);
        const scale = multiply(
          round(aScale((aStart + k) / MX_BLOCK_SIZE)),
          round(bScale((bStart + k) / MX_BLOCK_SIZE)),
        );
        sum.addProduct(block.take(), scale);
      }
    },
  };
}

/** Rounds reals to the result's type. An integer that does not fit it wraps, and is undefined. */
export function fillNumbers(numerics: Numerics, layout: Layout, compute: Reader): Tensor {
  const format = requireFormat(layout.element);
  if (format.kind === 'float' || !holdsIntegers(layout.element)) return numerics.fillReals(layout, compute);
  const lowest = Number(format.minCode);
  return numerics.fillIntegers(layout, (index) => {
    const value = compute(index);
    if (value < lowest || value > format.max) numerics.markUndefined(`the result overflows ${format.name}`);
    return value;
  });
}
