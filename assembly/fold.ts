// Reductions, pools and depthwise convolutions: each lane combines terms of its own, in index order.
import { Accumulation, Combination } from '../src/engine/tensor/kernels/operations';
import { BF16Totals, F16Totals, F32Totals, F64Totals, I16Totals, Vectors } from './totals';

// What all the rows of one call share.
let firstRun: usize = 0;
let endOfRuns: usize = 0;
let aTermStep: usize = 0;
let bTermStep: usize = 0;
let aLaneStep: usize = 0;
let resumes = false;

class Fold {
  @inline static combine<T extends F32Totals>(combination: Combination, total: v128, term: v128, b: usize): v128 {
    const totals = changetype<T>(0);
    if (combination === Combination.SumOfProducts) return totals.add(total, totals.multiply(term, v128.load(b)));
    if (combination === Combination.Sum) return totals.add(total, term);
    if (combination === Combination.Product) return totals.multiply(total, term);
    if (combination === Combination.Max) return totals.size() === 4 ? f32x4.max(total, term) : f64x2.max(total, term);
    return totals.size() === 4 ? f32x4.min(total, term) : f64x2.min(total, term);
  }

  /** One row, of which `combination` is a constant. */
  @inline static row<T extends F32Totals>(combination: Combination, to: usize, width: usize, a: usize, b: usize): void {
    const size = changetype<T>(0).size();
    let first: f64 = 0;
    if (combination === Combination.Product) first = 1;
    if (combination === Combination.Max) first = -Infinity;
    if (combination === Combination.Min) first = Infinity;
    const start = size === 4 ? f32x4.splat(<f32>first) : f64x2.splat(first);
    const aStep = aTermStep;
    const bStep = bTermStep;
    let column: usize = 0;
    for (; aLaneStep === size && column + 64 <= width; column += 64) {
      let total0 = start,
        total1 = start,
        total2 = start,
        total3 = start;
      if (resumes) {
        total0 = v128.load(to + column);
        total1 = v128.load(to + column, 16);
        total2 = v128.load(to + column, 32);
        total3 = v128.load(to + column, 48);
      }
      for (let run = firstRun; run < endOfRuns; run += 12) {
        let x = a + column + load<usize>(run);
        let y = b + column + load<usize>(run, 4);
        for (let left = load<usize>(run, 8); left > 0; left--, x += aStep, y += bStep) {
          total0 = Fold.combine<T>(combination, total0, v128.load(x), y);
          total1 = Fold.combine<T>(combination, total1, v128.load(x, 16), y + 16);
          total2 = Fold.combine<T>(combination, total2, v128.load(x, 32), y + 32);
          total3 = Fold.combine<T>(combination, total3, v128.load(x, 48), y + 48);
        }
      }
      v128.store(to + column, total0);
      v128.store(to + column, total1, 16);
      v128.store(to + column, total2, 32);
      v128.store(to + column, total3, 48);
    }
    for (; column < width; column += 16) {
      // Lanes past the end repeat the last.
      const last = (width - column) / size - 1;
      const lane1 = min<usize>(1, last) * aLaneStep;
      const lane2 = min<usize>(2, last) * aLaneStep;
      const lane3 = min<usize>(3, last) * aLaneStep;
      let total = resumes ? v128.load(to + column) : start;
      for (let run = firstRun; run < endOfRuns; run += 12) {
        let x = a + (column / size) * aLaneStep + load<usize>(run);
        let y = b + column + load<usize>(run, 4);
        for (let left = load<usize>(run, 8); left > 0; left--, x += aStep, y += bStep) {
          let term: v128;
          if (aLaneStep === size) term = v128.load(x);
          else if (size === 8) term = v128.load64_lane(x + lane1, v128.load64_zero(x), 1);
          else {
            term = v128.load32_lane(x + lane1, v128.load32_zero(x), 1);
            term = v128.load32_lane(x + lane3, v128.load32_lane(x + lane2, term, 2), 3);
          }
          total = Fold.combine<T>(combination, total, term, y);
        }
      }
      if (column + 16 <= width) v128.store(to + column, total);
      else Vectors.storePart(to + column, total, total, width - column);
    }
  }
}

function foldRow<T extends F32Totals>(combination: Combination, to: usize, width: usize, a: usize, b: usize): void {
  if (combination === Combination.SumOfProducts) Fold.row<T>(Combination.SumOfProducts, to, width, a, b);
  else if (combination === Combination.Sum) Fold.row<T>(Combination.Sum, to, width, a, b);
  else if (combination === Combination.Product) Fold.row<T>(Combination.Product, to, width, a, b);
  else if (combination === Combination.Max) Fold.row<T>(Combination.Max, to, width, a, b);
  else Fold.row<T>(Combination.Min, to, width, a, b);
}

/** In the order of `Accumulation`. */
const ROW_FOLDS: StaticArray<(combination: Combination, to: usize, width: usize, a: usize, b: usize) => void> = [
  (combination, to, width, a, b) => foldRow<F32Totals>(combination, to, width, a, b),
  (combination, to, width, a, b) => foldRow<F64Totals>(combination, to, width, a, b),
  (combination, to, width, a, b) => foldRow<F16Totals>(combination, to, width, a, b),
  (combination, to, width, a, b) => foldRow<BF16Totals>(combination, to, width, a, b),
  (combination, to, width, a, b) => foldRow<I16Totals>(combination, to, width, a, b),
];

/**
 * Fills `width` bytes of each row of `to`. `rows` and `runs` are as for `multiply`, but the terms of a run lie `aStep`
 * and `bStep` apart. Neighbouring lanes lie `laneStep` apart in `a`, and side by side in `b`.
 */
export function fold(
  accumulation: Accumulation,
  combination: Combination,
  to: usize,
  width: usize,
  addsToTotals: bool,
  rows: usize,
  rowCount: usize,
  runs: usize,
  runCount: usize,
  a: usize,
  aStep: usize,
  laneStep: usize,
  b: usize,
  bStep: usize,
): void {
  firstRun = runs;
  endOfRuns = runs + runCount * 12;
  aTermStep = aStep;
  bTermStep = bStep;
  aLaneStep = laneStep;
  resumes = addsToTotals;
  const foldOne = unchecked(ROW_FOLDS[accumulation]);
  for (const end = rows + rowCount * 8; rows < end; rows += 8)
    foldOne(combination, to + load<usize>(rows, 4), width, a + load<usize>(rows), b);
}
