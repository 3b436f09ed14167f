// The totals of a contraction or a reduction: which arithmetic computes them exactly, and on what operands.
import { BF16, F16, F32, F64, MX_BLOCK_SIZE } from '../../formats';
import type { Format } from '../../formats';
import type { Shape, Type } from '../../ir';
import type { Contraction, Factor } from '../contraction';
import { Formula, blockParts } from '../formula';
import type { Reduction } from '../formula';
import { turnsOf } from '../loop-nest';
import type { Loop } from '../loop-nest';
import { valueReader } from '../read';
import { integerRange } from './codes';
import type { Setting } from './compiler';
import { Accumulation, Combination } from './operations';
import type { Lanes } from './operations';
import { I32_RANGE, sizeOf } from './pipeline';
import type { Register } from './pipeline';
import { Sweep, fold, lanesOf, multiply, resultLoops } from './sweep';
import { NoKernel } from './workspace';

/** Computes a formula for all of a shape, and keeps it in the workspace. */
type Stage = (formula: Formula, shape: Shape, lanes: Lanes) => Register;

const I16_LARGEST = 2 ** 15 - 1;

const FLOAT_ACCUMULATIONS = new Map<Format, Accumulation>([
  [F32, Accumulation.F32],
  [F64, Accumulation.F64],
  [F16, Accumulation.F16],
  [BF16, Accumulation.BF16],
]);

/** The largest magnitude of an integer operand: by its type, or else by looking at every element. */
function largestOf({ tensor, zeroPoint = 0 }: Factor, isMeasured: boolean): number {
  const { bits, signed } = tensor.format;
  if (!isMeasured) return Math.max(...integerRange(bits, signed).map((bound) => Math.abs(bound - zeroPoint)));
  const read = valueReader(tensor);
  let largest = 0;
  for (let i = 0; i < tensor.codes.length; i++) largest = Math.max(largest, Math.abs(read(i) - zeroPoint));
  return largest;
}

/** A bound on every partial sum. Kernels do not watch for overflow, so they take only sums that cannot. */
function safeBound(format: Format, bound: (isMeasured: boolean) => number): number {
  const most = format.signed ? Math.min(format.max, 2 ** 50) : -1;
  const found = bound(false) <= most ? bound(false) : bound(true);
  if (found > most) throw new NoKernel();
  return found;
}

const offsetFormula = ({ tensor, zeroPoint = 0 }: Factor): Formula =>
  zeroPoint === 0 ? Formula.read(tensor) : Formula.subtract(Formula.read(tensor), zeroPoint);

function castFormula(factor: Factor, type: Type): Formula {
  const { tensor } = factor;
  if (!tensor.scales) return Formula.round(offsetFormula(factor), type);
  const [data, scale] = blockParts(tensor);
  return Formula.multiply(Formula.round(data, type), Formula.round(scale, type), type);
}

function floatAccumulation(format: Format): Accumulation {
  const accumulation = FLOAT_ACCUMULATIONS.get(format);
  if (accumulation === undefined) throw new NoKernel();
  return accumulation;
}

/** The same products with the factors exchanged. */
function exchanged(contraction: Contraction): Contraction {
  const { a, b, scales, parallel, summed } = contraction;
  const exchange = (loop: Loop): Loop => ({ size: loop.size, a: loop.b, b: loop.a });
  const loops = { parallel: parallel.map(exchange), summed: summed.map(exchange) };
  return { ...contraction, ...loops, a: b, b: a, scales: scales && [scales[1], scales[0]] };
}

/** A scale that is not finite also counts over padding, where the kernels do not go. */
function scalesPadding({ scales, windows = [] }: Contraction): boolean {
  if (!scales || windows.length === 0) return false;
  const read = valueReader(scales[1]);
  return scales[1].codes.some((_, i) => !Number.isFinite(read(i)));
}

export function contractionTotals(setting: Setting, stage: Stage, given: Contraction): Register {
  const last = resultLoops(given).at(-1);
  const isOneColumn = last && last.a !== 0 && last.b === 0 && !given.windows?.length;
  const contraction = isOneColumn ? exchanged(given) : given;
  const { accumulator, a, b, scales, initial, parallel, summed } = contraction;
  const format = setting.formatOf(accumulator);
  const isInteger = format.kind === 'integer';
  if (
    turnsOf(summed) === 0 ||
    (scales && format !== F32 && format !== F64) ||
    scalesPadding(contraction) ||
    (given.blockSize ?? MX_BLOCK_SIZE) !== MX_BLOCK_SIZE
  )
    throw new NoKernel();

  const bound = isInteger
    ? safeBound(format, (isMeasured) => {
        const start = initial ? largestOf({ tensor: initial }, isMeasured) : 0;
        return start + largestOf(a, isMeasured) * largestOf(b, isMeasured) * turnsOf(summed);
      })
    : Infinity;
  const fitsI16 = bound <= I32_RANGE[1] && [a, b].every((factor) => largestOf(factor, false) <= I16_LARGEST);
  const accumulation = fitsI16 ? Accumulation.I16 : floatAccumulation(isInteger ? F64 : format);
  const lanes = lanesOf(accumulation);
  const formulaOf = (factor: Factor): Formula => (isInteger ? offsetFormula(factor) : castFormula(factor, accumulator));
  const staged = (factor: Factor, formula = formulaOf(factor)): number =>
    stage(formula, factor.tensor.shape, lanes).address;

  const length = turnsOf(parallel) * sizeOf(lanes);
  const totals = initial ? staged({ tensor: initial }) : setting.workspace.allocate(length);
  if (scales && !initial) setting.workspace.bytes.fill(0, totals, totals + length);
  const operands = {
    a: staged(a),
    b: staged(b, fitsI16 ? Formula.and(formulaOf(b), 0xffff) : undefined),
    scales: scales?.map((tensor) => staged({ tensor })),
    totals,
    resumes: initial !== undefined,
  };
  const sweep = new Sweep(setting, contraction, accumulation, (loop) => loop.a === 0 || (loop.b === 1 && !scales));
  if (sweep.columns.a === 0) multiply(sweep, operands);
  else fold(sweep, Combination.SumOfProducts, operands);
  return { lanes, address: totals, ...(isInteger ? { range: [-bound, bound] } : { format }) };
}

export function reductionTotals(setting: Setting, stage: Stage, reduction: Reduction): Register {
  const { source, combination, accumulator, zeroPoint, parallel, summed } = reduction;
  const [format, term] = [setting.formatOf(accumulator), { tensor: source, zeroPoint }];
  const isInteger = format.kind === 'integer';
  const picks = combination === Combination.Max || combination === Combination.Min;
  if (turnsOf(summed) === 0 || (isInteger && combination === Combination.Product)) throw new NoKernel();

  let bound = isInteger ? largestOf(term, false) : Infinity;
  if (isInteger && !picks) bound = safeBound(format, (isMeasured) => largestOf(term, isMeasured) * turnsOf(summed));
  const isWide = isInteger ? bound > 2 ** 24 : source.format === F64 || source.scales !== undefined;
  const accumulation = floatAccumulation(isInteger || picks ? (isWide ? F64 : F32) : format);
  const lanes = lanesOf(accumulation);
  const read = offsetFormula(term);
  const a = stage(isInteger || picks ? read : Formula.round(read, accumulator), source.shape, lanes).address;
  const totals = setting.workspace.allocate(turnsOf(parallel) * sizeOf(lanes));
  fold(new Sweep(setting, reduction, accumulation, () => true), combination, { a, b: 0, totals, resumes: false });
  return { lanes, address: totals, ...(isInteger ? { range: [-bound, bound] } : picks ? {} : { format }) };
}
