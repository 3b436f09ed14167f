// A GEMM's diagnosis in words, alike in the page and on the command line. The page imports this file.
import { printNumber } from '../../formats/text';
import type { GemmDiagnosis, SumCandidate } from './diagnosis';

const count = (number: number): string => number.toLocaleString('en');

export const nameOfCandidate = ({ sums, besides }: SumCandidate): string =>
  sums.join(' or ') + (besides.length > 0 ? ` (${besides.join(', ')})` : '');

export function headlineOfGemm({ fitting, candidates, elements, examined, tried }: GemmDiagnosis): string {
  const [best] = candidates as [SumCandidate];
  const all =
    examined < elements
      ? `the ${count(examined)} elements that were examined, of ${count(elements)}`
      : `the ${count(elements)} elements`;
  if (fitting === 0)
    return `No sum model fits. The closest of ${count(tried)}, ${nameOfCandidate(best)}, gives ${count(best.matches)} of ${all}.`;
  if (fitting === 1) return `Explained: ${nameOfCandidate(best)} gives all of ${all}.`;
  return `This data cannot tell: at least ${fitting} ways of adding give all of ${all}.`;
}

export function describeBound({ tosa: { rejected, worst }, examined, elements }: GemmDiagnosis): string {
  const place = `[${worst.at.join(', ')}]`;
  if (rejected > 0) {
    const share = `${count(rejected)} of ${count(examined)} elements`;
    return `TOSA's dot-product bound rejects ${share}. The worst is ${place}, which is ${printNumber(worst.found)} for ${printNumber(worst.exact)}.`;
  }
  const what = examined < elements ? 'the elements that were examined' : 'this output';
  return `TOSA's dot-product bound accepts ${what}. The largest error, at ${place}, is ${Number((100 * worst.share).toPrecision(2))}% of it.`;
}
