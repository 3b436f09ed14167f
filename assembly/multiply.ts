// Matrix products. Each lane holds one result, so every sum keeps its index order.
import { Accumulation } from '../src/engine/tensor/kernels/operations';
import { BF16Totals, F16Totals, F32Totals, F64Totals, I16Totals, Vectors } from './totals';

/** A panel holds the second factor for two vectors of columns, one term after another. */
const PANEL: usize = 32;
const BLOCK_SIZE: usize = 32;

function packOf<T>(to: usize, b: usize, terms: usize, termCount: usize, columnCount: usize, columnStep: usize): void {
  const perPanel = PANEL / sizeof<T>();
  const panelLength = termCount * PANEL;
  if (columnStep === sizeof<T>()) {
    for (let k: usize = 0; k < termCount; k++) {
      let from = b + load<usize>(terms + k * 4);
      const end = from + columnCount * sizeof<T>();
      for (let target = to + k * PANEL; from < end; from += PANEL, target += panelLength) {
        v128.store(target, v128.load(from));
        v128.store(target, v128.load(from, 16), 16);
      }
    }
    return;
  }
  const last = columnCount - 1;
  for (let column: usize = 0; column < columnCount; column += 4) {
    // Past the last column, that one is repeated.
    const b0 = b + column * columnStep;
    const b1 = b + min(column + 1, last) * columnStep;
    const b2 = b + min(column + 2, last) * columnStep;
    const b3 = b + min(column + 3, last) * columnStep;
    let target = to + (column / perPanel) * panelLength + (column % perPanel) * sizeof<T>();
    for (let k: usize = 0; k < termCount; k++, target += PANEL) {
      const term = load<usize>(terms + k * 4);
      if (sizeof<T>() === 4) {
        const low = v128.load32_lane(b1 + term, v128.load32_zero(b0 + term), 1);
        v128.store(target, v128.load32_lane(b3 + term, v128.load32_lane(b2 + term, low, 2), 3));
      } else {
        v128.store(target, v128.load64_lane(b1 + term, v128.load64_zero(b0 + term), 1));
        v128.store(target, v128.load64_lane(b3 + term, v128.load64_zero(b2 + term), 1), 16);
      }
    }
  }
}

/** Lays out columns of the second factor as panels. `terms` lists where a column has each of its terms. */
export function pack(
  size: usize,
  to: usize,
  b: usize,
  terms: usize,
  termCount: usize,
  columnCount: usize,
  columnStep: usize,
): void {
  if (size === 4) packOf<u32>(to, b, terms, termCount, columnCount, columnStep);
  else packOf<u64>(to, b, terms, termCount, columnCount, columnStep);
}

// What all the tiles of one call share. In memory, it leaves the registers to the inner loop.
let firstRun: usize = 0;
let endOfRuns: usize = 0;
let aScaleBase: usize = 0;
let aBase: usize = 0;
let resumes = false;

class Tile {
  @inline static put(to: usize, low: v128, high: v128, length: usize): void {
    if (length < PANEL) Vectors.storePart(to, low, high, length);
    else {
      v128.store(to, low);
      v128.store(to, high, 16);
    }
  }

  /** Scales the sums of one block, and adds them to the totals. */
  @inline static addBlock<T extends F32Totals>(
    to: usize,
    low: v128,
    high: v128,
    length: usize,
    a: usize,
    bScales: usize,
  ): void {
    const totals = changetype<T>(0);
    const aScale = totals.splat(aScaleBase + (a - aBase) / BLOCK_SIZE);
    const lowTerm = totals.multiply(low, totals.multiply(aScale, v128.load(bScales)));
    const highTerm = totals.multiply(high, totals.multiply(aScale, v128.load(bScales, 16)));
    Tile.put(to, totals.add(v128.load(to), lowTerm), totals.add(v128.load(to, 16), highTerm), length);
  }

  /** Up to four rows of one panel. `height` and `isScaled` are constants, so what they rule out is not compiled. */
  @inline static sum<T extends F32Totals>(
    height: i32,
    isScaled: bool,
    rows: usize,
    panel: usize,
    scalePanel: usize,
    to: usize,
    length: usize,
  ): void {
    const totals = changetype<T>(0);
    const zero = i32x4.splat(0);
    let low0 = zero,
      high0 = zero,
      low1 = zero,
      high1 = zero,
      low2 = zero,
      high2 = zero,
      low3 = zero,
      high3 = zero;
    if (!isScaled && resumes) {
      low0 = v128.load(to + load<usize>(rows, 4));
      high0 = v128.load(to + load<usize>(rows, 4), 16);
      if (height > 1) {
        low1 = v128.load(to + load<usize>(rows, 12));
        high1 = v128.load(to + load<usize>(rows, 12), 16);
      }
      if (height > 2) {
        low2 = v128.load(to + load<usize>(rows, 20));
        high2 = v128.load(to + load<usize>(rows, 20), 16);
      }
      if (height > 3) {
        low3 = v128.load(to + load<usize>(rows, 28));
        high3 = v128.load(to + load<usize>(rows, 28), 16);
      }
    }
    for (let run = firstRun; run < endOfRuns; run += 12) {
      const start = aBase + load<usize>(run);
      let a0 = start + load<usize>(rows);
      let a1 = start + load<usize>(rows, 8);
      let a2 = start + load<usize>(rows, 16);
      let a3 = start + load<usize>(rows, 24);
      let b = panel + load<usize>(run, 4);
      const endOfRun = b + load<usize>(run, 8) * PANEL;
      do {
        const end = isScaled ? b + BLOCK_SIZE * PANEL : endOfRun;
        do {
          const low = v128.load(b);
          const high = v128.load(b, 16);
          const x0 = totals.splat(a0);
          low0 = totals.add(low0, totals.multiply(x0, low));
          high0 = totals.add(high0, totals.multiply(x0, high));
          if (height > 1) {
            const x1 = totals.splat(a1);
            low1 = totals.add(low1, totals.multiply(x1, low));
            high1 = totals.add(high1, totals.multiply(x1, high));
          }
          if (height > 2) {
            const x2 = totals.splat(a2);
            low2 = totals.add(low2, totals.multiply(x2, low));
            high2 = totals.add(high2, totals.multiply(x2, high));
          }
          if (height > 3) {
            const x3 = totals.splat(a3);
            low3 = totals.add(low3, totals.multiply(x3, low));
            high3 = totals.add(high3, totals.multiply(x3, high));
          }
          a0 += totals.size();
          a1 += totals.size();
          a2 += totals.size();
          a3 += totals.size();
          b += PANEL;
        } while (b !== end);
        if (isScaled) {
          const back = BLOCK_SIZE * totals.size();
          const bScales = scalePanel + (b - panel) / BLOCK_SIZE - PANEL;
          Tile.addBlock<T>(to + load<usize>(rows, 4), low0, high0, length, a0 - back, bScales);
          if (height > 1) Tile.addBlock<T>(to + load<usize>(rows, 12), low1, high1, length, a1 - back, bScales);
          if (height > 2) Tile.addBlock<T>(to + load<usize>(rows, 20), low2, high2, length, a2 - back, bScales);
          if (height > 3) Tile.addBlock<T>(to + load<usize>(rows, 28), low3, high3, length, a3 - back, bScales);
          low0 = high0 = low1 = high1 = low2 = high2 = low3 = high3 = zero;
        }
      } while (isScaled && b !== endOfRun);
    }
    if (isScaled) return;
    Tile.put(to + load<usize>(rows, 4), low0, high0, length);
    if (height > 1) Tile.put(to + load<usize>(rows, 12), low1, high1, length);
    if (height > 2) Tile.put(to + load<usize>(rows, 20), low2, high2, length);
    if (height > 3) Tile.put(to + load<usize>(rows, 28), low3, high3, length);
  }
}

function sumTile<T extends F32Totals>(
  height: usize,
  rows: usize,
  panel: usize,
  scales: usize,
  to: usize,
  length: usize,
): void {
  if (scales !== 0) {
    if (height === 4) Tile.sum<T>(4, true, rows, panel, scales, to, length);
    else if (height === 2) Tile.sum<T>(2, true, rows, panel, scales, to, length);
    else Tile.sum<T>(1, true, rows, panel, scales, to, length);
  } else if (height === 4) Tile.sum<T>(4, false, rows, panel, 0, to, length);
  else if (height === 3) Tile.sum<T>(3, false, rows, panel, 0, to, length);
  else if (height === 2) Tile.sum<T>(2, false, rows, panel, 0, to, length);
  else Tile.sum<T>(1, false, rows, panel, 0, to, length);
}

/** In the order of `Accumulation`. Called through a table, each stays a function with registers of its own. */
const TILE_SUMS: StaticArray<
  (height: usize, rows: usize, panel: usize, scales: usize, to: usize, length: usize) => void
> = [
  (height, rows, panel, scales, to, length) => sumTile<F32Totals>(height, rows, panel, scales, to, length),
  (height, rows, panel, scales, to, length) => sumTile<F64Totals>(height, rows, panel, scales, to, length),
  (height, rows, panel, scales, to, length) => sumTile<F16Totals>(height, rows, panel, scales, to, length),
  (height, rows, panel, scales, to, length) => sumTile<BF16Totals>(height, rows, panel, scales, to, length),
  (height, rows, panel, scales, to, length) => sumTile<I16Totals>(height, rows, panel, scales, to, length),
];

/**
 * Multiplies rows of `a` by panels, into `width` bytes of each row of `to`. `rows` lists pairs: where a row starts in
 * `a` and in `to`. `runs` lists triples: where consecutive terms start in a row and in a panel, and how many they are.
 * With `aScales` the terms are summed in blocks, which always adds to what `to` holds.
 */
export function multiply(
  accumulation: Accumulation,
  to: usize,
  width: usize,
  addsToTotals: bool,
  rows: usize,
  rowCount: usize,
  runs: usize,
  runCount: usize,
  a: usize,
  panels: usize,
  panelLength: usize,
  aScales: usize,
  scalePanels: usize,
): void {
  firstRun = runs;
  endOfRuns = runs + runCount * 12;
  aBase = a;
  aScaleBase = aScales;
  resumes = addsToTotals;
  const sum = unchecked(TILE_SUMS[accumulation]);
  while (rowCount > 0) {
    let height = min<usize>(rowCount, 4);
    // One row alone waits on its own additions, so five go as three and two.
    if (rowCount === 5) height = 3;
    if (aScales !== 0 && height === 3) height = 2;
    for (let column: usize = 0, panel: usize = 0; column < width; column += PANEL, panel += panelLength) {
      const scales: usize = aScales === 0 ? 0 : scalePanels + panel / BLOCK_SIZE;
      sum(height, rows, panels + panel, scales, to + column, width - column);
    }
    rows += height * 8;
    rowCount -= height;
  }
}
