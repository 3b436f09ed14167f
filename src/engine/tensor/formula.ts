// What an op computes, said so that a kernel can do it for many elements at once.
import { E8M0 } from '../formats';
import type { IntegerFormat, RoundingMode, RoundingPolicy } from '../formats';
import { floatType } from '../ir';
import type { Type } from '../ir';
import type { Contraction } from './contraction';
import { Binary, Bitwise, Combination, Outcome, Unary } from './kernels/operations';
import type { LoopNest } from './loop-nest';
import type { Layout, Tensor } from './tensor';

export { Combination, Outcome };

/** Combines the terms of each result in index order, rounding to the accumulator's type after each step. */
export interface Reduction extends LoopNest {
  readonly source: Tensor;
  readonly combination: Combination;
  readonly accumulator: Type;
  /** Subtracted from each integer. */
  readonly zeroPoint?: number;
}

export interface Application {
  readonly compute: (a: number, b: number) => number;
  /** A quicker function, within a relative 2^-40 of `compute`. It serves wherever the two must round alike. */
  readonly estimate?: (a: number) => number;
}

/** An expression for one element of a result. It computes as JavaScript does with numbers, unless it names a type. */
export type Formula =
  | number
  | { readonly kind: 'read'; readonly tensor: Tensor; readonly signed: boolean }
  | { readonly kind: 'codes' | 'block-scales'; readonly tensor: Tensor }
  | { readonly kind: 'unary'; readonly op: Unary; readonly x: Formula }
  | { readonly kind: 'binary'; readonly op: Binary; readonly a: Formula; readonly b: Formula; readonly type?: Type }
  | { readonly kind: 'bitwise'; readonly op: Bitwise; readonly a: Formula; readonly b: Formula }
  | { readonly kind: 'compare'; readonly outcomes: number; readonly a: Formula; readonly b: Formula }
  | { readonly kind: 'select'; readonly condition: Formula; readonly a: Formula; readonly b: Formula }
  | { readonly kind: 'round'; readonly x: Formula; readonly type: Type; readonly mode: RoundingMode }
  | { readonly kind: 'within'; readonly x: Formula; readonly lowest: number; readonly highest: number }
  | { readonly kind: 'provided'; readonly x: Formula; readonly checks: readonly Formula[] }
  | ({ readonly kind: 'apply'; readonly a: Formula; readonly b: Formula } & Application)
  | {
      readonly kind: 'scale';
      readonly x: Formula;
      readonly multiplier: Formula;
      readonly shift: Formula;
      readonly doubleRound: boolean;
    }
  | { readonly kind: 'contraction'; readonly contraction: Contraction }
  | { readonly kind: 'reduction'; readonly reduction: Reduction };

const unary =
  (op: Unary) =>
  (x: Formula): Formula => ({ kind: 'unary', op, x });
const binary =
  (op: Binary) =>
  (a: Formula, b: Formula, type?: Type): Formula => ({ kind: 'binary', op, a, b, type });
const bitwise =
  (op: Bitwise) =>
  (a: Formula, b: Formula): Formula => ({ kind: 'bitwise', op, a, b });

export const Formula = {
  /** A tensor's numbers, broadcast to the result. `signed` says how integers are read. */
  read: (tensor: Tensor, signed = tensor.format.signed): Formula => ({ kind: 'read', tensor, signed }),
  /** Its bit patterns, which as a whole formula are also stored as bit patterns. */
  codes: (tensor: Tensor): Formula => ({ kind: 'codes', tensor }),
  /** A tensor that has one number for each block of the result. */
  blockScales: (tensor: Tensor): Formula => ({ kind: 'block-scales', tensor }),

  negate: unary(Unary.Negate),
  abs: unary(Unary.Abs),
  ceil: unary(Unary.Ceil),
  floor: unary(Unary.Floor),
  trunc: unary(Unary.Trunc),
  nearest: unary(Unary.Nearest),
  sqrt: unary(Unary.Sqrt),

  // Given a float type, these round to it as `Numerics.arithmetic` does.
  add: binary(Binary.Add),
  subtract: binary(Binary.Subtract),
  multiply: binary(Binary.Multiply),
  divide: binary(Binary.Divide),
  max: binary(Binary.Max),
  min: binary(Binary.Min),
  clamp: (x: Formula, lowest: Formula, highest: Formula): Formula => Formula.min(Formula.max(x, lowest), highest),
  round: (x: Formula, type: Type, mode: RoundingMode = 'to_nearest_even'): Formula => ({
    kind: 'round',
    x,
    type,
    mode,
  }),

  // As `&`, `|`, `^`, `Math.imul`, `<<`, `>>` and `>>>`, for whole numbers below 2^51.
  and: bitwise(Bitwise.And),
  or: bitwise(Bitwise.Or),
  xor: bitwise(Bitwise.Xor),
  addLow: bitwise(Bitwise.AddLow),
  multiplyLow: bitwise(Bitwise.MultiplyLow),
  shiftLeft: bitwise(Bitwise.ShiftLeft),
  shiftRight: bitwise(Bitwise.ShiftRight),
  shiftRightUnsigned: bitwise(Bitwise.ShiftRightUnsigned),

  /** 1 where comparing `a` with `b` has one of a set of `Outcome`s, and else 0. */
  compare: (outcomes: number, a: Formula, b: Formula): Formula => ({ kind: 'compare', outcomes, a, b }),
  select: (condition: Formula, a: Formula, b: Formula): Formula => ({ kind: 'select', condition, a, b }),
  /** `pick(a, b)`, or the other operand where one is NaN. */
  ignoringNan(pick: (a: Formula, b: Formula) => Formula, a: Formula, b: Formula): Formula {
    const isNan = (x: Formula): Formula => Formula.compare(Outcome.Unordered, x, x);
    return Formula.select(isNan(a), b, Formula.select(isNan(b), a, pick(a, b)));
  },

  /** `x`. An element for which it is NaN or out of bounds is left to the per-element path, which may mark it undefined. */
  within: (x: Formula, lowest: number, highest: number): Formula => ({ kind: 'within', x, lowest, highest }),
  /** `within` the range of an integer format. */
  fitting: (x: Formula, { minCode, max }: IntegerFormat): Formula => Formula.within(x, Number(minCode), max),
  /** `x`, after checks that are made with `within`. */
  provided: (x: Formula, ...checks: Formula[]): Formula => ({ kind: 'provided', x, checks }),

  /** Calls a JavaScript function for each element. */
  apply: (application: Application, a: Formula, b: Formula = 0): Formula => ({ kind: 'apply', ...application, a, b }),
  /** TOSA's `apply_scale_32`. An element that breaks a precondition is left to the per-element path. */
  scale: (x: Formula, multiplier: Formula, shift: Formula, doubleRound: boolean): Formula => ({
    kind: 'scale',
    x,
    multiplier,
    shift,
    doubleRound,
  }),
  /** Each result's total, in the accumulator's type and before any bias. */
  contraction: (contraction: Contraction): Formula => ({ kind: 'contraction', contraction }),
  reduction: (reduction: Reduction): Formula => ({ kind: 'reduction', reduction }),
};

/** The elements of a block-scaled tensor and its scales, each as a formula over that tensor's own shape. */
export function blockParts({ scales, ...data }: Tensor): [data: Formula, scale: Formula] {
  const shape = [scales!.length];
  return [Formula.read(data), Formula.blockScales({ element: floatType(E8M0), shape, format: E8M0, codes: scales! })];
}

/** A whole result by a formula. Reals are stored as `fillReals` stores them, and integers as `fillIntegers` does. */
export interface Mapping {
  readonly layout: Layout;
  /** Called only if the work is worth a kernel. Undefined leaves all elements to the per-element path. */
  readonly formula: () => Formula | undefined;
  /** Given for an integer type, it says that reals are rounded to it. */
  readonly policy?: RoundingPolicy;
  /** A NaN keeps its payload, which only the per-element path knows. */
  readonly keepsNan?: boolean;
  /** The tensors whose codes the per-element path copies, with their NaNs, their marks and the way they are stored. */
  readonly copies?: readonly Tensor[];
  /** How many terms each result combines. */
  readonly terms?: number;
}
