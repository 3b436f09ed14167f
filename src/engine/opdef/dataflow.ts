// What an op tells the f64 run, "Why this number?" and the argument search about itself.
import { isWholeFormat, printApproximate, ratio } from '../formats';
import type { Exact } from '../formats';
import { formatOf } from '../ir';
import type { Operation, Region, Shape, Type, Value } from '../ir';
import type { Tensor } from '../tensor';
import type { Evaluation } from './evaluation';

/** One place that a result or a block argument may be forwarded from, unchanged. */
export interface Source {
  /** Absent where the run keeps no such value, as for an earlier turn of a loop. */
  readonly from?: Value;
  /** What "Why this number?" says if this is the source. */
  readonly sentence: string;
  /** For a result: whether this source is possible, given the op's operands. */
  readonly when?: (evaluation: Evaluation) => boolean;
}

/** A branch or a loop. It computes no floats itself: it runs its regions and forwards whole tensors. */
export interface ControlFlow {
  /** The operands, and the values that its regions yield, that decide which region runs next. */
  readonly decidedBy: (op: Operation) => readonly Value[];
  /** Ends the sentence "without rounding, the op ...", where one of those values would differ. */
  readonly divergence: string;
  /** It passes each tensor that it is given or yielded on to one place and keeps none, so a loop's may be updated in place. */
  readonly handsOn?: 'in a branch' | 'in a loop';
}

/**
 * What an op on integers means where they stand for real numbers that were quantized. The f64 run then gives it f64 for
 * every integer but i1 and index: in its operands and in its results.
 */
export interface RealMeaning {
  /** Unless this is given, the op's own `evaluate` is used, with f64 in the op's type attributes too. */
  readonly evaluate?: (evaluation: Evaluation) => Tensor[];
  /** Whether it rounds even where its operands are whole. */
  readonly rounds?: (evaluation: Evaluation) => boolean;
  /** For signless integers that it takes as unsigned. */
  readonly readsUnsigned?: (op: Operation, position: number) => boolean;
  readonly givesUnsigned?: (op: Operation) => boolean;
}

/** Booleans and indices never stand for anything else. */
export function isQuantity(element: Type): boolean {
  const format = formatOf(element);
  return isWholeFormat(format) && format.bits > 1 && element.kind !== 'index';
}

/** One of the two operands whose products a layer sums. Its axes count from the end if negative. */
export interface Factor {
  readonly operand: number;
  /** The summed axis along which blocks lie. */
  readonly axis: number;
  /** The first and last of the summed axes. */
  readonly summed: readonly [first: number, last: number];
  /** The position of the operand that is subtracted from it. */
  readonly zeroPoint?: number;
  /** For MX data: the position of the operand that holds its scales. */
  readonly scale?: number;
}

/** A matmul or a convolution. */
export interface LayerForm {
  readonly factors: readonly [Factor, Factor];
  /** The op that does the same with its second factor transposed, so that the summed axis is last in both. */
  readonly transposedAs?: string;
  /** Its second factor is a filter, and so a weight wherever it comes from. */
  readonly hasFilter: boolean;
  /** How many products it adds, padding included, given the shapes of its operands and of its result. */
  readonly products: (operands: readonly Shape[], result: Shape) => number;
}

/** For an op whose `evaluate` does to floats what it does to integers. */
export const AS_FOR_FLOATS: RealMeaning = {};

/** A sentence for what happens inside an op, to one element of `result`, and leaves no rounding step behind. */
export type Remark = (evaluation: Evaluation, index: number, result: Tensor) => string | undefined;

/** The operands of a region's terminator. */
export const yieldedValues = (region: Region | undefined): readonly Value[] =>
  region?.blocks[0]?.operations.at(-1)?.operands ?? [];

export const printInRemark = (x: Exact): string => printApproximate(x, 9);

/** Such as "3 is below 4, so the comparison is true." */
export function comparisonRemark(left: number | bigint, right: number | bigint, holds: boolean): string {
  const [a, b] = [left, right].map((x) => printInRemark(typeof x === 'bigint' ? ratio(x) : x));
  const relation =
    Number.isNaN(left) || Number.isNaN(right)
      ? 'NaN is neither below, above nor equal to anything'
      : `${a} ${left < right ? 'is below' : left > right ? 'is above' : 'equals'} ${b}`;
  return `${relation}, so the comparison is ${holds}.`;
}
