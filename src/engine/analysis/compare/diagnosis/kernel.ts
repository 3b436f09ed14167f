// What a kernel that follows a convention produces.
import {
  BF16,
  E4M3FN,
  E8M0,
  F16,
  NEAREST_EVEN,
  clamp,
  createEncoder,
  createRounder,
  createScaleChooser,
  createScaleReader,
  gapAt,
  isNegative,
  powerOfTwo,
  valueTable,
} from '../../../formats';
import type { FloatFormat, Format } from '../../../formats';
import { EvaluationError } from '../../../tensor';
import type { KernelKind } from '../options';
import { NVFP4_SCALING, WIDEST_ELEMENT, createFloatScaler, reciprocalOf } from '../../../tensor/quantize';
import { elementUnder } from './conventions';
import type { Convention } from './conventions';

interface BlockScaling {
  /** The scale as it is stored. */
  readonly scale: number;
  /** What an element stands for, over its own value. */
  readonly factor: number;
  readonly apply: (x: number) => number;
}

export interface Kernel {
  readonly format: Format;
  /** `given` is the user's scale for the block, where the kernel takes one. */
  scaleBlock(largest: number, given: number): BlockScaling;
  encode(scaled: number): number;
}

export const SCALE_FORMATS: Readonly<Partial<Record<KernelKind, FloatFormat>>> = { mx: E8M0, nvfp4: E4M3FN };

const UNSCALED: BlockScaling = { scale: 1, factor: 1, apply: (x) => x };

type Encoder = (x: number) => number;

/** The rounding core's modes, and two ways with a tie that kernels have and MLIR has not. */
function encoderFor(format: Format, rounding: Convention['rounding'], saturate: boolean): Encoder {
  if (rounding !== 'ties-toward-zero' && rounding !== 'ties-to-even-code') {
    return createEncoder(format, { mode: rounding, saturate });
  }
  const [nearest, truncate] = [
    encoderFor(format, 'to_nearest_away', saturate),
    encoderFor(format, 'toward_zero', true),
  ];
  const values = valueTable(format);
  return (x) => {
    const inner = truncate(x);
    const isTie = 2 * (Math.abs(x) - Math.abs(values[inner]!)) === gapAt(format, x);
    return isTie && (rounding === 'ties-toward-zero' || inner % 2 === 0) ? inner : nearest(x);
  };
}

function scaleReaderFor(reading: Convention['reading']): (scale: number) => number {
  if (reading !== 'nearest-even') return createScaleReader(reading);
  const [encode, values] = [encoderFor(E8M0, 'ties-to-even-code', false), valueTable(E8M0)];
  return (scale) => values[encode(scale)]!;
}

function scaleChooserFor(element: Format, rule: Convention['rule']): (largest: number) => number {
  if (rule !== 'nearest-log' && rule !== 'nearest' && rule !== 'nearest-even') return createScaleChooser(element, rule);
  const round = rule === 'nearest-log' ? (x: number) => powerOfTwo(Math.round(Math.log2(x))) : scaleReaderFor(rule);
  return (largest) =>
    Number.isFinite(largest) ? round(clamp(largest / element.max, E8M0.minPositive, E8M0.max)) : NaN;
}

function nvfp4Scaler(element: Format, convention: Convention, tensorLargest: number): Kernel['scaleBlock'] {
  const scaling = { ...NVFP4_SCALING, twoLevel: convention.levels === 'two' };
  const smallest = convention.smallestScale === 'normal' ? E4M3FN.minNormal : E4M3FN.minPositive;
  const { tensorScale, choose } = createFloatScaler(scaling, tensorLargest, element.max, smallest);
  const read = scaleReaderFor(convention.reading);
  return (largest) => {
    const scale = choose(largest, element.max);
    const asRead = read(scale);
    const [reciprocal, divisor] = [reciprocalOf(tensorScale, asRead), Math.fround(asRead * tensorScale)];
    const divides = convention.division === 'divide';
    return { scale, factor: asRead * tensorScale, apply: (x) => Math.fround(divides ? x / divisor : x * reciprocal) };
  };
}

function scalerFor(
  kind: KernelKind,
  element: Format,
  convention: Convention,
  tensorLargest: number,
): Kernel['scaleBlock'] {
  switch (kind) {
    case 'cast':
      return () => UNSCALED;
    case 'nvfp4':
      return nvfp4Scaler(element, convention, tensorLargest);
    case 'scaled': {
      const read = scaleReaderFor(convention.reading);
      return (_, scale) => {
        const factor = Math.fround(read(scale));
        return { scale, factor, apply: (x) => Math.fround(x / factor) };
      };
    }
    case 'mx': {
      const choose = scaleChooserFor(element, convention.rule);
      return (largest) => {
        const scale = choose(largest);
        return { scale, factor: scale, apply: (x) => x / scale };
      };
    }
  }
}

const MOST_REMEMBERED = 2 ** 16;

/** Overflow goes through the exact core, which is slow, and thousands of conventions meet the same few values. */
function rememberingOverflow(max: number, convert: (x: number) => number): (x: number) => number {
  const known = new Map<number, number>();
  return (x) => {
    if (Math.abs(x) <= max) return convert(x);
    const alike = Number.isFinite(x) && Math.abs(x) > 2 * max ? Math.sign(x) * 2 * max : x;
    const result = known.get(alike) ?? convert(alike);
    if (known.size < MOST_REMEMBERED) known.set(alike, result);
    return result;
  };
}

/** Makes the kernels of one diagnosis, which share their converters. */
export function kernelMaker(kind: KernelKind, element: Format, largest: number): (convention: Convention) => Kernel {
  if (element.bits > WIDEST_ELEMENT) {
    throw new EvaluationError(`only formats of up to ${WIDEST_ELEMENT} bits can be diagnosed`);
  }
  const firstRoundings = {
    none: (x: number): number => x,
    f32: Math.fround,
    f16: rememberingOverflow(F16.max, createRounder(F16, NEAREST_EVEN)),
    bf16: rememberingOverflow(BF16.max, createRounder(BF16, NEAREST_EVEN)),
  };
  const encoders = new Map<string, Encoder>();
  return (convention) => {
    const { rounding: mode, overflow, subnormals, zero, range } = convention;
    const format = elementUnder(element, convention);
    const key = `${format.name} ${mode} ${overflow}`;
    const round =
      encoders.get(key) ?? rememberingOverflow(format.max, encoderFor(format, mode, overflow === 'saturate'));
    encoders.set(key, round);
    const roundFirst = firstRoundings[convention.via];
    const values = valueTable(format);
    const minNormal = format.kind === 'float' ? format.minNormal : 0;
    const [plusZero, minusZero] = [round(0), round(zero === 'signed' ? -0 : 0)];
    const lowest = range === 'symmetric' ? -format.max : -Infinity;
    return {
      format,
      scaleBlock: scalerFor(kind, format, convention, largest),
      encode(scaled) {
        const x = roundFirst(scaled);
        const code = round(x < lowest ? lowest : x);
        const magnitude = Math.abs(subnormals === 'flush-input' ? x : values[code]!);
        const isZero = subnormals === 'kept' ? magnitude === 0 : magnitude < minNormal;
        return isZero ? (isNegative(x) ? minusZero : plusZero) : code;
      },
    };
  };
}
