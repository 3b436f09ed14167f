import { clamp } from '../../../formats';
import { typeAttribute } from '../../../ir';
import type { Type } from '../../../ir';
import type { Evaluation } from '../../../opdef';
import { fillNumbers, requireFormat, termWalker } from '../../../tensor';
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

type Mean = (sum: number, count: number) => number;

function realMean(numerics: Numerics, accumulatorType: Type, zeroPoint: number): Mean {
  const { round, divide } = numerics.arithmetic(accumulatorType);
  const mean: Mean = (sum, count) => divide(sum, round(count));
  // Only the f64 run of an integer pool has a zero point here.
  return zeroPoint === 0 ? mean : (sum, count) => mean(sum, count) + zeroPoint;
}

/** TOSA divides integers by multiplying with a reciprocal of 31 bits, then offsets and clips them. */
function integerMean(numerics: Numerics, element: Type, zeroPoint: number): Mean {
  const format = requireFormat(element);
  const lowest = format.signed ? -format.max - 1 : 0;
  const markUndefined = (reason: string): void => numerics.markUndefined(reason);
  return (sum, count) => {
    const countBits = 32 - Math.clz32(count - 1);
    const multiplier = Number((((1n << 30n) + 1n) << BigInt(countBits)) / BigInt(count));
    const mean = applyScale32(sum, multiplier, 30 + countBits, false, markUndefined);
    return clamp(mean + zeroPoint, lowest, format.max);
  };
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
  return fillNumbers(numerics, layout, (index) => {
    count = 0;
    addWindow(index);
    return mean(sum.take(), count);
  });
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
  return numerics.move(layout, [input], (index) => {
    [winner, largest] = [-1, NaN];
    searchWindow(index);
    return winner;
  });
}
