import { clamp } from '../../../formats';
import { typeAttribute } from '../../../ir';
import type { Type } from '../../../ir';
import type { Evaluation } from '../../../opdef';
import { requireFormat } from '../../../tensor';
import type { Layout, Numerics, Tensor } from '../../../tensor';
import { ACC_TYPE, applyScale32, comparableReader, holdsIntegers, ignoresNan, readZeroPoint } from '../shared';
import { poolSettingsFault, pooledSizes } from './pool-checks';
import type { PoolSettings } from './pool-checks';
import { refuse } from './shape-rules';
import { actualOutputSizes, spatialSizes } from './spatial-checks';
import { fillNumbers, requireOneDomain } from './sums';
import { WindowWalker, windowAxes } from './window';

function preparePool(
  evaluation: Evaluation,
  settings: PoolSettings,
): { layout: Layout; channels: number; window: WindowWalker } {
  refuse(poolSettingsFault(settings));
  const { shape } = evaluation.operand(0);
  const axes = windowAxes(spatialSizes(shape), settings.kernel, settings);
  const sizes = actualOutputSizes(pooledSizes(axes));
  const channels = shape[3]!;
  return {
    layout: evaluation.result([shape[0]!, ...sizes, channels]),
    channels,
    window: new WindowWalker(axes, sizes),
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
  const { layout, channels, window } = preparePool(evaluation, settings);
  const [input, accumulatorType] = [evaluation.operand(0), typeAttribute(op, ACC_TYPE.name)];
  requireOneDomain([input.element, accumulatorType, layout.element]);
  const [inputZeroPoint, outputZeroPoint] = [readZeroPoint(evaluation, 1), readZeroPoint(evaluation, 2)];
  const mean = holdsIntegers(input.element)
    ? integerMean(numerics, layout.element, outputZeroPoint)
    : realMean(numerics, accumulatorType, outputZeroPoint);
  const [read, sum] = [numerics.reals(input), numerics.accumulator(accumulatorType)];
  return fillNumbers(numerics, layout, (index) => {
    const count = window.moveTo(Math.floor(index / channels));
    for (let k = 0; k < count; k++) sum.add(read(window.pixels[k]! * channels + (index % channels)) - inputZeroPoint);
    return mean(sum.take(), count);
  });
}

/** Copies the first of each window's largest elements, with -0 below +0 as in `maximum`. */
export function maxPool(evaluation: Evaluation, settings: PoolSettings): Tensor {
  const { op, numerics } = evaluation;
  const { layout, channels, window } = preparePool(evaluation, settings);
  const input = evaluation.operand(0);
  const read = comparableReader(numerics, input);
  const nanWins = !ignoresNan(op);
  return numerics.move(layout, [input], (index) => {
    const count = window.moveTo(Math.floor(index / channels));
    let winner = -1;
    let largest: number | bigint = NaN;
    for (let k = 0; k < count; k++) {
      const place = window.pixels[k]! * channels + (index % channels);
      const value = read(place);
      if (nanWins && Number.isNaN(value)) return place;
      if (value > largest || Number.isNaN(largest) || (Object.is(largest, -0) && Object.is(value, 0))) {
        winner = place;
        largest = value;
      }
    }
    return winner;
  });
}
