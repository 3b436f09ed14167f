// Inputs at which rounding can go wrong.
import { decode, valueTable } from './codes';
import type { Format } from './format';
import { ROUNDING_MODES } from './round';
import type { RoundingPolicy } from './round';

export const POLICIES: readonly RoundingPolicy[] = ROUNDING_MODES.flatMap((mode) => [
  { mode, saturate: false },
  { mode, saturate: true },
]);

const EXTREMES = [0, Number.MIN_VALUE, Number.MAX_VALUE, Infinity].flatMap((x) => [x, -x]).concat(NaN);

/** Every code of a format of at most 8 bits; of a wider one, the ends of its range and a repeatable scatter. */
export function sampleCodes({ bits }: Format, count: number): bigint[] {
  if (bits <= 8) return Array.from({ length: 1 << bits }, (_, code) => BigInt(code));
  const scatter = Array.from(
    { length: count },
    (_, i) => BigInt.asUintN(64, BigInt(i + 1) * 0x9e3779b97f4a7c15n) >> BigInt(64 - bits),
  );
  return [0n, 1n, (1n << BigInt(bits - 1)) - 2n, ...scatter];
}

/** The finite values of a narrow format that are not negative, in order. */
export function magnitudesOf(format: Format): number[] {
  return [...new Set(valueTable(format).filter(Number.isFinite).map(Math.abs))].toSorted((a, b) => a - b);
}

/** Values of a format, the ties between neighbours and past its range, and the doubles beside each, with both signs. */
export function probesOf(format: Format): number[] {
  const step = format.kind === 'float' ? 2 ** (format.maxExponent - format.mantissaBits) : 2 ** -format.fractionBits;
  const gaps = sampleCodes(format, 150).map(
    (code) => [decode(format, code), decode(format, BigInt.asUintN(format.bits, code + 1n))] as const,
  );
  const edges =
    format.kind === 'float'
      ? [format.minPositive / 2, format.minNormal, format.minNormal - format.minPositive / 2]
      : [];
  const points = [
    ...gaps.flatMap(([low, high]) => [low, low / 2 + high / 2]),
    ...edges,
    ...[0, 0.5, 1, 1.5].map((k) => format.max + k * step),
    ...[2, 4, 1000].map((k) => format.max * k),
  ];
  const magnitudes = new Set(
    points.filter(Number.isFinite).flatMap((x) => [x * (1 - 2 ** -53), x, x * (1 + 2 ** -52)].map(Math.abs)),
  );
  return [...EXTREMES, ...[...magnitudes].flatMap((x) => [x, -x])];
}
