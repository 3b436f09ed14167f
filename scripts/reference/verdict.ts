// Compares our results with the reference model's. Where they differ, the specification's precision rules judge ours.
import { decode, gapAt, integerOfCode, isWholeFormat } from '../../src/engine/formats';
import type { FloatFormat, Format } from '../../src/engine/formats';
import { codeAt, elementCount, findAttribute, formatOf, shapeOf } from '../../src/engine/ir';
import { undefinedReason } from '../../src/engine/tensor';
import type { Tensor } from '../../src/engine/tensor';
import type { Answer, Output, TosaTools } from './model';
import type { Program } from './programs';

/** From best to worst. A program has the verdict of its worst element. */
export const VERDICTS = {
  same: 'every bit the same',
  nan: 'the same, but for the bits of a NaN',
  zero: 'the same, but for the sign of a zero, which is left open',
  undefined: 'differ only where the result is undefined, and Narrowcast marks it',
  tolerance: 'differ within the tolerance of an inexact function',
  sums: 'differ within the bound for a sum or product',
  unbounded: 'differ where a sum has no bound: it may overflow, or a NaN lies over padding',
  model: 'differ where the model breaks the specification',
  differs: 'differ otherwise',
} as const;
export type Verdict = keyof typeof VERDICTS;
const ORDER = Object.keys(VERDICTS);

export interface Finding {
  readonly verdict: Verdict;
  readonly detail?: string;
}

/** The model packs fp4 and fp6, and gives every other element whole bytes. */
function codeIn({ data }: Output, { format, codes }: Tensor, index: number): bigint {
  const bits = format.kind === 'float' && format.bits < 8 ? format.bits : (8 * data.length) / codes.length;
  const start = Math.floor((index * bits) / 8);
  const bytes = [...data.subarray(start, start + Math.ceil(bits / 8) + 1)];
  const word = bytes.reduceRight((high, byte) => (high << 8n) | BigInt(byte), 0n);
  return BigInt.asUintN(format.bits, word >> BigInt((index * bits) % 8));
}

function lazy<Value>(compute: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= compute());
}

/** One element on which the two differ. */
interface Dispute {
  readonly program: Program;
  readonly format: FloatFormat;
  readonly ours: number;
  /** The model's result in f64. */
  readonly exact: number;
  /** The same, on the magnitudes of the operands. */
  readonly ofMagnitudes: () => number;
}

/** How many terms one element of the result has. */
function termsOf({ op, definition, results }: Program): number {
  const shapes = op.operands.map(({ type }) => shapeOf(type) ?? []);
  if (op.name.endsWith('fft2d')) return op.operands.length * elementCount(shapes[0]!.slice(1));
  const fanIns = definition.operands.flatMap(({ fanIn }, i) => (fanIn ? [fanIn(shapes[i]!)] : []));
  return Math.max(1, ...(fanIns.length > 0 ? fanIns : [elementCount(shapes[0]!) / results[0]!.codes.length]));
}

function largestOf({ data }: Program): number {
  const values = data.flatMap((operand) => operand?.codes.map((code) => decode(operand.format, code)) ?? []);
  return Math.max(...values.filter(Number.isFinite).map(Math.abs));
}

/** An implementation may skip the products over padding, as the model does, or compute them, as the pseudocode does. */
function hasNanWeightScale({ op, data, results }: Program, index: number): boolean {
  if (op.name !== 'tosa.conv2d_block_scaled') return false;
  const [{ codes, format }, channels] = [data[3]!, results[0]!.shape.at(-1)!];
  const channelOf = (place: number): number => Math.floor((place * channels) / codes.length);
  return codes.some((code, place) => channelOf(place) === index % channels && Number.isNaN(decode(format, code)));
}

/** The specification's check of one dot product, with the strictest of its bounds. */
function judgeSum({ program, format, ours, exact, ofMagnitudes }: Dispute): Verdict {
  const { op } = program;
  const accumulator = findAttribute(op, 'acc_type', 'type');
  const spareBits = accumulator ? (formatOf(accumulator.type) as FloatFormat).mantissaBits - format.mantissaBits : 0;
  const hasBias = program.definition.operands.some(({ name }) => name === 'bias');
  const roundings = 2 * (Math.ceil(termsOf(program) / 2 ** (spareBits / 2)) + Number(hasBias));
  const halfUnit = 2 ** (-1 - format.mantissaBits);
  const magnitude = op.name.endsWith('fft2d') ? termsOf(program) * largestOf(program) : ofMagnitudes();
  if (Number.isNaN(exact)) return Number.isNaN(ours) ? 'sums' : 'differs';
  if (!(magnitude * (1 + roundings * halfUnit) <= format.max)) return 'unbounded';
  return Math.abs(ours - exact) <= roundings * Math.max(magnitude * halfUnit, format.minNormal) ? 'sums' : 'differs';
}

/** A bound that reaches past the largest value allows an overflow. */
function isWithin({ format, ours, exact }: Dispute, bound: number): boolean {
  if (Number.isNaN(exact) || Number.isNaN(ours)) return Number.isNaN(exact) && Number.isNaN(ours);
  if (!Number.isFinite(ours)) return Math.sign(ours) === Math.sign(exact) && Math.abs(exact) + bound > format.max;
  return Math.abs(ours - exact) <= bound;
}

function judge(dispute: Dispute): Verdict {
  const { program, format, exact } = dispute;
  const { op, definition } = program;
  const halfUnit = 2 ** (-1 - format.mantissaBits);
  const within = (verdict: Verdict, bound: number): Verdict => (isWithin(dispute, bound) ? verdict : 'differs');
  if (op.name === 'tosa.resize')
    return within('sums', Math.max(0.006, 40 * halfUnit) * Math.max(largestOf(program), format.minNormal));
  if (op.name === 'tosa.reduce_product')
    return within('sums', Math.max(Math.abs(exact), format.minNormal) * ((1 + halfUnit) ** termsOf(program) - 1));
  if (definition.accuracy === 'exact-in-order') return judgeSum(dispute);
  // No function's tolerance is below one unit in the last place, and that of tanh is at least half a unit of 1.
  const unit = Number.isFinite(exact) ? gapAt(format, exact) : 0;
  return within('tolerance', op.name === 'tosa.tanh' ? Math.max(unit, halfUnit) : unit);
}

/** An integer must be cast to the nearest float, but the model goes through f32. */
function isRoundedTwice({ op, data: [input] }: Program, index: number, ours: number, theirs: number): boolean {
  if (op.name !== 'tosa.cast' || !isWholeFormat(input?.format) || !Number.isFinite(ours + theirs)) return false;
  const code = input.codes[index]!;
  const exact = findAttribute(op, 'input_unsigned', 'integer')?.value ? code : integerOfCode(input.format, code);
  return (BigInt(ours) - exact) ** 2n < (BigInt(theirs) - exact) ** 2n;
}

const leavesZeroOpen = ({ op, definition }: Program): boolean =>
  definition.accuracy === 'exact-in-order' || /max|min|clamp/.test(op.name);

const show = (format: Format, code: bigint): string => `${decode(format, code)} (0x${code.toString(16)})`;

/** `file` is the program as a flatbuffer. Throws a `Refusal`. */
export function compareWithModel(program: Program, file: Buffer, tools: TosaTools): Finding {
  const { results } = program;
  const answer = tools.run(file, results.length);
  if (answer.isUnpredictable) {
    const isMarked = results.some(({ undefinedElements }) => undefinedElements);
    return isMarked
      ? { verdict: 'undefined' }
      : { verdict: 'differs', detail: 'only the model finds it unpredictable' };
  }
  const exact = lazy(() => tools.run(file, results.length, true));
  const ofMagnitudes = lazy(() => tools.run(tools.serialize(program.magnitudesText), results.length, true));
  let worst: Finding = { verdict: 'same' };
  for (const [position, tensor] of results.entries()) {
    const [{ format, codes, scales }, output] = [tensor, answer.outputs[position]!];
    if (scales && Buffer.compare(scales, output.scales!) !== 0)
      return { verdict: 'differs', detail: `scales ${scales.join()}, the model's ${output.scales!.join()}` };
    const verdictOn = (index: number, ours: number, theirs: number): Verdict => {
      const inF64 = ({ outputs }: Answer): number => outputs[position]?.data.readDoubleLE(8 * index) ?? NaN;
      if (Number.isNaN(ours) && Number.isNaN(theirs)) return 'nan';
      if (undefinedReason(tensor, index) !== undefined) return 'undefined';
      if (format.kind !== 'float' || scales) return 'differs';
      if (ours === theirs) return leavesZeroOpen(program) ? 'zero' : 'differs';
      if (isRoundedTwice(program, index, ours, theirs)) return 'model';
      if (program.definition.accuracy === 'exact') return 'differs';
      if (Number.isNaN(ours) && hasNanWeightScale(program, index)) return 'unbounded';
      return judge({ program, format, ours, exact: inF64(exact()), ofMagnitudes: () => inF64(ofMagnitudes()) });
    };
    for (let index = 0; index < codes.length; index++) {
      const [ours, theirs] = [codeAt(codes, index), codeIn(output, tensor, index)];
      if (ours === theirs) continue;
      const verdict = verdictOn(index, decode(format, ours), decode(format, theirs));
      if (ORDER.indexOf(verdict) <= ORDER.indexOf(worst.verdict)) continue;
      worst = {
        verdict,
        detail: `result ${position}, element ${index}: ${show(format, ours)}, the model's ${show(format, theirs)}`,
      };
    }
  }
  return worst;
}
