// The TOSA specification's bound on the error of each dot product.
import { F32, createRounder } from '../../formats';
import type { DotProduct, FactorList, FactorType, FloatFormat } from '../../formats';
import { referenceSum } from './gemm';
import type { Gemm } from './gemm';

/** The error over what is allowed, so that more than 1 is rejected. */
export function boundChecker(
  { terms, a, b, result }: Gemm,
  accumulator: FloatFormat,
): (dot: DotProduct, factor: number, found: number) => number {
  const roundings = Math.ceil(terms / 2 ** ((accumulator.mantissaBits - result.mantissaBits) / 2)) + 1;
  const isRelaxed = a.format.bits <= 8 && accumulator === F32;
  const allowed = isRelaxed
    ? 2 * Math.max(roundings, Math.min(roundings, 64) * 2 ** 10)
    : (a.format === F32 ? 6 : 2) * roundings;
  const [halfUlp, round] = [2 ** (-1 - result.mantissaBits), createRounder(result)];
  const sizesOf = ({ values, scales }: FactorList, { format }: FactorType): FactorList => ({
    values: values.map((value, k) => Math.max(Math.abs(value), (format as FloatFormat).minNormal * (scales?.[k] ?? 1))),
  });
  return (dot, factor, found) => {
    const reference = referenceSum({ ...dot, initial: 0 }) * factor + dot.initial;
    const sizes = referenceSum({ a: sizesOf(dot.a, a), b: sizesOf(dot.b, b), initial: 0 });
    const bound = sizes * Math.abs(factor) + Math.max(Math.abs(dot.initial), result.minNormal);
    if (Number.isNaN(reference)) return Number.isNaN(found) ? 0 : Infinity;
    // A sum that may overflow within its bound may be anything.
    if (!Number.isFinite(round(bound * (1 + allowed * halfUlp)))) return 0;
    return Number.isNaN(found)
      ? Infinity
      : Math.abs(found - reference) / Math.max(bound * halfUlp, result.minNormal) / allowed;
  };
}
