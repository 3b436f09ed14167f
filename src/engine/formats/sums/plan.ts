// What a `sums` setting does with given types, and what it does instead where a chip has no instruction for them.
import { BF16, F16, F32, F64, findFloatFormat } from '../catalog';
import { holdsAllOf } from '../format';
import type { FloatFormat, Format } from '../format';
import { CHIPS, isChipId } from './chips';
import type { Adder, Chip, ChipId, Evidence, Instruction } from './chips';
import { INDEX_ORDER, SUM_ROUNDINGS, parseSums, printSums } from './setting';
import type { SumSetting } from './setting';

export interface FactorType {
  readonly format: Format;
  /** The format of its blocks' scales, if it has any. */
  readonly scale?: FloatFormat;
}

export interface SumTypes {
  readonly a: FactorType;
  readonly b: FactorType;
  readonly accumulator: FloatFormat;
}

/** How a factor enters the adder. */
export interface FactorReading {
  /** Its subnormals count as having this format's least exponent. */
  readonly format: FloatFormat;
  /** The factor, times its scale, is first rounded to the format in this way. */
  readonly rounding?: 'to_nearest_even' | 'toward_zero';
  /** Present where the adder takes the scale apart from the element. */
  readonly scale?: FloatFormat;
}

export interface SumPlan extends Pick<SumSetting, 'model' | 'promote' | 'split'> {
  readonly sums: string;
  readonly types: SumTypes;
  readonly adder: Adder;
  readonly a: FactorReading;
  readonly b: FactorReading;
  /** Of the running sum. */
  readonly format: FloatFormat;
  /** Of the total into which the running sum is promoted, and the parts of a split are added. */
  readonly wide: FloatFormat;
  readonly fillsNan: boolean;
  /** Absent for a model that is no chip's. */
  readonly evidence?: Evidence;
  readonly caveat?: string;
  /** Present where the chip has no instruction for the types: what is done instead. */
  readonly instead?: string;
}

type Method = Pick<SumPlan, 'adder' | 'a' | 'b' | 'format' | 'evidence' | 'caveat' | 'instead'>;

const TF32 = findFloatFormat('tf32')!;

const castTo = (format: FloatFormat): FactorReading => ({ format, rounding: 'to_nearest_even' });

/** An op casts a factor that its accumulator cannot hold, whatever adds the products. */
function asWritten(factor: FactorType, accumulator: FloatFormat): FactorReading {
  const { format, scale } = factor;
  if (format.kind === 'float')
    return scale || holdsAllOf(accumulator, format) ? { format, scale } : castTo(accumulator);
  if (!scale && !holdsAllOf(accumulator, format)) return castTo(accumulator);
  return { format: [F16, F32].find((wide) => holdsAllOf(wide, format)) ?? F64, scale };
}

/** Block-scaled factors are scaled before they are multiplied. */
const scaledInto = (reading: FactorReading, format: FloatFormat): FactorReading =>
  reading.scale ? castTo(format) : reading;

function plainMethod(adder: Adder, types: SumTypes): Method {
  const { accumulator: format } = types;
  const [a, b] = [asWritten(types.a, format), asWritten(types.b, format)];
  if (adder.kind === 'exact') return { adder, a, b, format };
  return { adder, a: scaledInto(a, format), b: scaledInto(b, format), format };
}

const roundedOnce = (accumulator: FloatFormat): string => `the sum is kept in f32 and rounded to ${accumulator.name}`;

function customMethod({ group, bits, cut, round, subnormals }: SumSetting, types: SumTypes): Method {
  const { accumulator } = types;
  const [a, b] = [asWritten(types.a, accumulator), asWritten(types.b, accumulator)];
  if (a.format === F64 || b.format === F64)
    return { ...plainMethod({ kind: 'fma' }, types), instead: 'it uses fused multiply-adds' };
  const flushes = subnormals === 'flush';
  const adder: Adder = { kind: 'fused', group, bits, cut: SUM_ROUNDINGS[cut], rounding: SUM_ROUNDINGS[round], flushes };
  if (accumulator.specials === 'ieee') return { adder, a, b, format: accumulator };
  return { adder, a, b, format: F32, instead: roundedOnce(accumulator) };
}

/** Only the instruction for fp4 takes scales with a mantissa. */
function fits({ factors, scaled, adder }: Instruction, { format, scale }: FactorReading): boolean {
  const takesScale = !scale || scale.mantissaBits === 0 || (adder.kind === 'fused' && adder.subgroup !== undefined);
  return factors.includes(format.name) && (scaled ?? false) === (scale !== undefined) && takesScale;
}

/** The formats in which a chip may take the factors, best first, each with what it does to them. */
function* readingsFor(
  a: FactorReading,
  b: FactorReading,
  f32: SumSetting['f32'],
): Generator<Omit<Method, 'adder' | 'format'>> {
  yield { a, b };
  const isScaled = a.scale !== undefined || b.scale !== undefined;
  // Kernels without a block-scaled instruction scale into bf16, which has the range of the scales.
  for (const format of isScaled ? [BF16, TF32] : [F16, BF16, TF32]) {
    const holds = (reading: FactorReading): boolean =>
      holdsAllOf(format, reading.format) || (reading.scale !== undefined && reading.format.mantissaBits > 7);
    const widened = (reading: FactorReading): FactorReading =>
      reading.scale ? castTo(format) : reading.rounding ? reading : { format };
    const instead = `the factors are ${isScaled ? 'multiplied by their scales into' : 'widened to'} ${format.name}`;
    if (holds(a) && holds(b)) yield { a: widened(a), b: widened(b), instead };
  }
  if (f32 === 'fma') return;
  const truncated: FactorReading = { format: TF32, rounding: 'toward_zero' };
  if (a.format !== F64 && b.format !== F64)
    yield { a: truncated, b: truncated, instead: 'the factors are cut toward zero to tf32' };
}

function chipMethod(id: ChipId, { f32 }: SumSetting, types: SumTypes): Method {
  const { instructions }: Chip = CHIPS[id];
  const { accumulator } = types;
  const written = [asWritten(types.a, accumulator), asWritten(types.b, accumulator)] as const;
  const formats = accumulator === F32 || accumulator === F64 ? [accumulator] : [accumulator, F32];
  // With `f32=tf32`, a chip's own f32 instruction gives way.
  const offered = instructions.filter(({ factors }) => f32 === 'fma' || !factors.includes(F32.name));
  for (const { a, b, instead: change } of readingsFor(...written, f32)) {
    for (const format of formats) {
      const found = offered.find((one) => one.accumulator === format.name && fits(one, a) && fits(one, b));
      if (!found) continue;
      const changes = [change, format !== accumulator && roundedOnce(accumulator)].filter(Boolean);
      const isAssumed = changes.length > 0 || [a, b].some((factor) => found.assumed?.includes(factor.format.name));
      const { adder, evidence, caveat } = found;
      const instead = changes.join(', and ') || undefined;
      return { adder, a, b, format, evidence: isAssumed ? 'assumed' : evidence, caveat, instead };
    }
  }
  const format = formats.at(-1)!;
  const [a, b] = written.map((reading) => scaledInto(reading, format));
  const instead = `it uses fused multiply-adds in ${format.name}, in index order`;
  return { adder: { kind: 'fma' }, a: a!, b: b!, format, evidence: 'assumed', instead };
}

const PLAIN_ADDERS = {
  [INDEX_ORDER]: { kind: 'pairwise', group: 1 },
  pairwise: { kind: 'pairwise', group: Infinity },
  fma: { kind: 'fma' },
  exact: { kind: 'exact' },
} as const;

function methodOf(setting: SumSetting, types: SumTypes): Method {
  const { model } = setting;
  if (model === 'custom') return customMethod(setting, types);
  return isChipId(model) ? chipMethod(model, setting, types) : plainMethod(PLAIN_ADDERS[model], types);
}

const MOST_REMEMBERED = 4096;
const plans = new Map<string, SumPlan>();

/** The same question gets the same object, so that a loop of small products plans once. */
export function planSum(sums: string, types: SumTypes): SumPlan {
  const { a, b, accumulator } = types;
  const key = [sums, ...[a.format, a.scale, b.format, b.scale, accumulator].map((format) => format?.name)].join(' ');
  if (plans.size > MOST_REMEMBERED) plans.clear();
  const known = plans.get(key);
  // A user's own format may be redefined under the same name.
  if (
    known?.types.a.format === a.format &&
    known.types.b.format === b.format &&
    known.types.accumulator === accumulator
  )
    return known;
  const plan = makePlan(sums, types);
  plans.set(key, plan);
  return plan;
}

function makePlan(sums: string, types: SumTypes): SumPlan {
  const setting = parseSums(sums);
  const { model, promote, split } = setting;
  const chip: Chip | undefined = isChipId(model) ? CHIPS[model] : undefined;
  const wide = types.accumulator === F64 ? F64 : F32;
  const fillsNan = chip?.fillsNan === true && wide === F32;
  return { ...methodOf(setting, types), sums: printSums(setting), model, promote, split, types, wide, fillsNan };
}

/** The length of each part of a split sum: a whole number of groups, as a kernel's tiles are. */
export function partLength({ adder, split }: SumPlan, terms: number): number {
  const group = 'group' in adder && Number.isFinite(adder.group) ? adder.group : 1;
  return split === 1 ? terms : Math.ceil(terms / split / group) * group;
}
