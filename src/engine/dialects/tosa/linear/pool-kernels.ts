import { clamp } from '../../../formats';
import { I32, typeAttribute } from '../../../ir';
import type { Type } from '../../../ir';
import type { Evaluation } from '../../../opdef';
import { Combination, Formula, fillNumbers, requireFormat, tapsAt, termWalker, turnsOf } from '../../../tensor';
import type { Layout, LoopNest, Numerics, Tensor } from '../../../tensor';
import {
  ACC_TYPE,
  applyScale32,
  comparableReader,
  holdsIntegers,
  ignoresNan,
  readZeroPoint,
  requireOneDomain,
} from '../shared';
import { poolSettingsFault, pooledSizes } from './pool-checks';
import type { PoolSettings } from './pool-checks';
import { refuse } from './shape-rules';
import { actualOutputSizes, spatialSizes } from './spatial-checks';
import { slidingLoops, windowAxes } from './window';

function preparePool(evaluation: Evaluation, settings: PoolSettings): { layout: Layout; loops: LoopNest } {
  refuse(poolSettingsFault(settings));
  const { shape } = evaluation.operand(0);
  const axes = windowAxes(spatialSizes(shape), settings.kernel, settings);
  const sizes = actualOutputSizes(pooledSizes(axes));
  const channels = shape[3]!;
  const loops = slidingLoops(shape, axes, sizes);
  return {
    layout: evaluation.result([shape[0]!, ...sizes, channels]),
    loops: { ...loops, parallel: [...loops.parallel, { size: channels, a: 1, b: 0 }] },
  };
}

/** The mean of a window, from its sum and its number of elements: for one window, and for them all. */
interface Mean {
  readonly of: (sum: number, count: number) => number;
  readonly formula: (sums: Formula, byCount: (compute: (count: number) => number) => Formula) => Formula;
}

function realMean(numerics: Numerics, accumulatorType: Type, zeroPoint: number): Mean {
  const { round, divide } = numerics.arithmetic(accumulatorType);
  // Only the f64 run of an integer pool has a zero point here.
  return {
    of: (sum, count) => (zeroPoint === 0 ? divide(sum, round(count)) : divide(sum, round(count)) + zeroPoint),
    formula(sums, byCount) {
      const counts = Formula.round(
        byCount((count) => count),
        accumulatorType,
      );
      const mean = Formula.divide(sums, counts, accumulatorType);
      return zeroPoint === 0 ? mean : Formula.add(mean, zeroPoint);
    },
  };
}

const shiftFor = (count: number): number => 30 + 32 - Math.clz32(count - 1);
const multiplierFor = (count: number): number =>
  Number((((1n << 30n) + 1n) << BigInt(shiftFor(count) - 30)) / BigInt(count));

/** TOSA divides integers by multiplying with a reciprocal of 31 bits, then offsets and clips them. */
function integerMean(numerics: Numerics, element: Type, zeroPoint: number): Mean {
  const format = requireFormat(element);
  const lowest = format.signed ? -format.max - 1 : 0;
  const markUndefined = (reason: string): void => numerics.markUndefined(reason);
  return {
    of: (sum, count) =>
      clamp(
        applyScale32(sum, multiplierFor(count), shiftFor(count), false, markUndefined) + zeroPoint,
        lowest,
        format.max,
      ),
    formula(sums, byCount) {
      const mean = Formula.scale(sums, byCount(multiplierFor), byCount(shiftFor), false);
      return Formula.clamp(Formula.add(mean, zeroPoint), lowest, format.max);
    },
  };
}

/** For each pixel of the result, an integer that follows from how many elements its window has. */
function byCountOf({ parallel, summed, windows = [] }: LoopNest, compute: (count: number) => number): Formula {
  const [rows, columns] = windows.map((window) =>
    Array.from(
      { length: parallel[window.output]!.size },
      (_, output) => tapsAt(window, summed[window.tap]!.size, output).size,
    ),
  ) as [number[], number[]];
  const codes = Uint32Array.from(rows.flatMap((height) => columns.map((width) => compute(height * width))));
  return Formula.read({ element: I32, shape: [rows.length, columns.length, 1], format: requireFormat(I32), codes });
}

export function averagePool(evaluation: Evaluation, settings: PoolSettings): Tensor {
  const { op, numerics } = evaluation;
  const { layout, loops } = preparePool(evaluation, settings);
  const [input, accumulatorType] = [evaluation.operand(0), typeAttribute(op, ACC_TYPE.name)];
  requireOneDomain([input.element, accumulatorType, layout.element]);
  const [inputZeroPoint, outputZeroPoint] = [readZeroPoint(evaluation, 1), readZeroPoint(evaluation, 2)];
  const mean = holdsIntegers(input.element)
    ? integerMean(numerics, layout.element, outputZeroPoint)
    : realMean(numerics, accumulatorType, outputZeroPoint);
  const [read, sum] = [numerics.reals(input), numerics.accumulator(accumulatorType)];
  let count = 0;
  const addWindow = termWalker(loops, (start, _, length, step) => {
    for (let k = 0; k < length; k++) sum.add(read(start + k * step) - inputZeroPoint);
    count += length;
  });
  const each = (): Tensor =>
    fillNumbers(numerics, layout, (index) => {
      count = 0;
      addWindow(index);
      return mean.of(sum.take(), count);
    });
  const terms = { source: input, zeroPoint: inputZeroPoint, accumulator: accumulatorType };
  const sums = Formula.reduction({ ...loops, ...terms, combination: Combination.Sum });
  const formula = (): Formula => mean.formula(sums, (compute) => byCountOf(loops, compute));
  return numerics.map({ layout, formula, terms: turnsOf(loops.summed) }, each);
}

/** Copies the first of each window's largest elements, with -0 below +0 as in `maximum`. */
export function maxPool(evaluation: Evaluation, settings: PoolSettings): Tensor {
  const { op, numerics } = evaluation;
  const { layout, loops } = preparePool(evaluation, settings);
  const input = evaluation.operand(0);
  const read = comparableReader(numerics, input);
  const nanWins = !ignoresNan(op);
  let winner = -1;
  let largest: number | bigint = NaN;
  const searchWindow = termWalker(loops, (start, _, length, step) => {
    for (let k = 0; k < length; k++) {
      if (nanWins && winner >= 0 && Number.isNaN(largest)) return;
      const value = read(start + k * step);
      const isLarger = value > largest || (Object.is(largest, -0) && Object.is(value, 0));
      if (isLarger || Number.isNaN(largest) || (nanWins && Number.isNaN(value))) {
        winner = start + k * step;
        largest = value;
      }
    }
  });
  const each = (): Tensor =>
    numerics.move(layout, [input], (index) => {
      [winner, largest] = [-1, NaN];
      searchWindow(index);
      return winner;
    });
  const formula = (): Formula =>
    Formula.reduction({ ...loops, source: input, combination: Combination.Max, accumulator: input.element });
  return numerics.map({ layout, formula, copies: [input], terms: turnsOf(loops.summed) }, each);
}
