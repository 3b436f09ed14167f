// Whether the sample is large enough to put two rows in order: a paired t-test over stretches of the data.
import type { CompareRow } from './figures';

/** Rows that cost within this many bits a value are rivals. */
const RIVAL_BITS = 0.5;
/** A smaller gap is a tie, which claims no order. */
const SMALLEST_GAP_DB = 0.01;

/** Student's two-sided 95% point, to within 4%. */
const criticalT = (freedom: number): number => 1.96 + 2.4 / freedom + 8.3 / freedom ** 3;

function differsBeyondChance(a: Float64Array, b: Float64Array): boolean {
  const count = a.length;
  if (count < 2) return false;
  const differences = a.map((error, stretch) => error - b[stretch]!);
  const mean = differences.reduce((sum, difference) => sum + difference, 0) / count;
  const variance = differences.reduce((sum, difference) => sum + (difference - mean) ** 2, 0) / (count - 1);
  return Math.abs(mean) > criticalT(count - 1) * Math.sqrt(variance / count);
}

/** The pairs of rivals, the better first, whose order another sample of this size could reverse. */
export function uncertainPairs(rows: readonly CompareRow[]): [better: CompareRow, worse: CompareRow][] {
  const measured = rows.filter(({ qsnr }) => Number.isFinite(qsnr));
  return measured.flatMap((a) =>
    measured
      .filter((b) => Math.abs(a.bitsPerValue - b.bitsPerValue) <= RIVAL_BITS && a.qsnr - b.qsnr >= SMALLEST_GAP_DB)
      .filter((b) => !differsBeyondChance(a.stretchErrors, b.stretchErrors))
      .map((b): [CompareRow, CompareRow] => [a, b]),
  );
}
