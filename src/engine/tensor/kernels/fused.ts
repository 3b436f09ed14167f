// A contraction under a chip's fused adder, as rows of terms against a panel of columns.
import { F32, NO_EXPONENT, addInRuns, factorReader, powerOfTwo, runningFormat, valueTable } from '../../formats';
import type { FactorList, FactorReading, Format, SumPlan } from '../../formats';
import { termWalker, turnsOf } from '../loop-nest';
import type { LoopNest } from '../loop-nest';
import type { Reader } from '../read';
import { valuesOf } from '../read';
import type { Tensor } from '../tensor';
import { withWorkspace } from './workspace';

const LANES = 4;
/** Within this range an f32 holds every product, and every factor by which the kernel scales one. */
const REACH = 2 ** 40;
const PRODUCTS_A_BATCH = 2 ** 24;
const LEAST_ROWS_A_BATCH = 32;
const MOST_PANEL_TERMS = 2 ** 25;

/** Each factor, and two to its exponent. One that is out of reach becomes NaN. */
function pairsOf(reading: FactorReading, list: FactorList): Float32Array {
  const { values, exponents, scaleExponents } = factorReader(reading, false)(list);
  const pairs = new Float32Array(2 * values.length);
  for (let i = 0; i < values.length; i++) {
    const size = Math.abs(values[i]!);
    pairs[2 * i] = size === 0 || (size >= 1 / REACH && size <= REACH) ? values[i]! : NaN;
    if (exponents[i] !== NO_EXPONENT) pairs[2 * i + 1] = powerOfTwo(exponents[i]! + scaleExponents[i]!);
  }
  return pairs;
}

const pairTables = new WeakMap<Format, Float32Array>();

/** A narrow tensor that enters the adder as it is stored has few codes, and the pair of each is made once. */
function pairsOfFactors(reading: FactorReading, factors: FactorList | Tensor): Float32Array {
  if (!('codes' in factors)) return pairsOf(reading, factors);
  const { format, codes } = factors;
  if (format !== reading.format || !(codes instanceof Uint8Array || codes instanceof Uint16Array))
    return pairsOf(reading, { values: valuesOf(factors) });
  const table = pairTables.get(format) ?? pairsOf({ format: reading.format }, { values: valueTable(format) });
  pairTables.set(format, table);
  const pairs = new Float32Array(2 * codes.length);
  for (let i = 0; i < codes.length; i++) {
    pairs[2 * i] = table[2 * codes[i]!]!;
    pairs[2 * i + 1] = table[2 * codes[i]! + 1]!;
  }
  return pairs;
}

function suits({ adder, a, b, format, wide }: SumPlan): boolean {
  if (adder.kind !== 'fused' || adder.subgroup || adder.flushes || adder.cut !== 'toward_zero') return false;
  const isExactInF32 =
    a.format.mantissaBits + b.format.mantissaBits < F32.mantissaBits &&
    ![a, b].some(({ scale }) => scale?.mantissaBits);
  return (
    isExactInF32 && wide === F32 && format.bits <= 32 && ['toward_zero', 'to_nearest_even'].includes(adder.rounding)
  );
}

/**
 * The total at each index, or NaN where the per-element path must compute it; undefined if there is no kernel. Rows are
 * computed a batch at a time as they are asked for, so that the caller's progress stays true. Factors without scales
 * come as their tensor.
 */
export function fusedTotals(
  nest: LoopNest,
  plan: SumPlan,
  factors: (side: 0 | 1) => FactorList | Tensor,
  initialAt: Reader | undefined,
): Reader | undefined {
  const [{ adder }, { parallel }, terms] = [plan, nest, turnsOf(nest.summed)];
  const last = parallel.at(-1);
  const slides = nest.windows?.some(({ output }) => output === parallel.length - 1);
  if (adder.kind !== 'fused' || !suits(plan) || last?.a !== 0 || slides || terms * last.size > MOST_PANEL_TERMS)
    return undefined;
  const [a, b] = [pairsOfFactors(plan.a, factors(0)), pairsOfFactors(plan.b, factors(1))];
  const [columns, width] = [last.size, Math.ceil(last.size / LANES) * LANES];
  // So many rows in a row meet the same columns.
  const sharing = turnsOf(
    parallel.slice(parallel.slice(0, -1).findLastIndex((loop) => loop.b !== 0 && loop.size > 1) + 1, -1),
  );
  const batch = Math.max(LEAST_ROWS_A_BATCH, Math.floor(PRODUCTS_A_BATCH / Math.max(1, terms * Math.max(width, 64))));

  const panel = new Float32Array(2 * terms * width);
  let [rows, offset] = [new Float32Array(), 0];
  const gatherColumn = termWalker({ ...nest, windows: [] }, (_a, start, count, _aStep, step, place, placeStep) => {
    for (let k = 0; k < count; k++) {
      const to = offset + 2 * LANES * (place + k * placeStep);
      panel[to] = b[2 * (start + k * step)]!;
      panel[to + LANES] = b[2 * (start + k * step) + 1]!;
    }
  });
  const gatherRow = termWalker(nest, (start, _b, count, step, _bStep, place, placeStep) => {
    if (step === 1 && placeStep === 1) return rows.set(a.subarray(2 * start, 2 * (start + count)), offset + 2 * place);
    for (let k = 0; k < count; k++) {
      const to = offset + 2 * (place + k * placeStep);
      rows[to] = a[2 * (start + k * step)]!;
      rows[to + 1] = a[2 * (start + k * step) + 1]!;
    }
  });

  function add(rowCount: number, initial: Float32Array): Float32Array | undefined {
    const { mantissaBits, minNormal, max } = runningFormat(plan);
    const { group, bits, rounding } = adder as Extract<typeof adder, { kind: 'fused' }>;
    return withWorkspace((workspace) => {
      const [{ kernels }, left, right, sums] = [
        workspace,
        workspace.put(rows),
        workspace.put(panel),
        workspace.put(initial),
      ];
      const view = new Float32Array(workspace.bytes.buffer, sums, initial.length);
      kernels.setFusedAdder(group, bits, mantissaBits, rounding === 'to_nearest_even', minNormal, max);
      return addInRuns(plan, terms, initial, {
        zero: () => new Float32Array(initial.length),
        addRun(start, end, sum) {
          view.set(sum);
          for (let column = 0; column < width; column += LANES)
            kernels.fuseProducts(
              left + 8 * start,
              8 * terms,
              rowCount,
              right + 8 * (column * terms + LANES * start),
              end - start,
              sums + 4 * column,
              4 * width,
            );
          return view.slice();
        },
        addWide: (total, _origin, value) => total.map((sum, i) => sum + value[i]!),
      });
    });
  }

  let [first, end, panelFor] = [0, 0, -1];
  let totals: Float32Array | undefined;
  function computeFrom(row: number): void {
    const share = Math.floor(row / sharing);
    [first, end] = [row, Math.min(row + batch, (share + 1) * sharing)];
    for (let column = 0; column < columns && share !== panelFor; column++) {
      offset = 2 * terms * (column - (column % LANES)) + (column % LANES);
      gatherColumn(row * columns + column);
    }
    panelFor = share;
    rows = new Float32Array(2 * terms * (end - first));
    const initial = new Float32Array(width * (end - first));
    for (let i = 0; i < end - first; i++) {
      offset = 2 * terms * i;
      gatherRow((first + i) * columns);
      for (let column = 0; initialAt && column < columns; column++)
        initial[i * width + column] = initialAt((first + i) * columns + column);
    }
    totals = add(end - first, initial);
  }

  return (index) => {
    const row = Math.floor(index / columns);
    if (row < first || row >= end) computeFrom(row);
    return totals?.[(row - first) * width + (index % columns)] ?? NaN;
  };
}
