// What Diff is asked and what it answers. The page imports this file, so it must not bring in the rest of the engine.
import type { PlainTensor } from '../../data';

/** Limits on an argument's elements, as they were typed. Both are inclusive, and an empty one is open. */
export interface Bound {
  /** The argument's name in the first function, or its position. */
  readonly argument: string;
  readonly min: string;
  readonly max: string;
}

/** When two elements count as equal. */
export interface Tolerance {
  readonly ulps: number;
  readonly nansEqual: boolean;
  readonly zerosEqual: boolean;
}

export interface DiffRules extends Tolerance {
  readonly bounds: readonly Bound[];
  /** Try every input even where that takes minutes. */
  readonly exhaustive: boolean;
}

export const DEFAULT_DIFF_RULES: DiffRules = {
  ulps: 0,
  nansEqual: true,
  zerosEqual: false,
  bounds: [],
  exhaustive: false,
};

/** The ways in which two results differ, the most telling first. */
export const DIFFERENCE_KINDS = ['tie', 'other', 'subnormal', 'overflow', 'undefined', 'nan', 'zero-sign'] as const;
export type DifferenceKind = (typeof DIFFERENCE_KINDS)[number];

export interface ShownElement {
  /** Empty for a scalar. */
  readonly at: readonly number[];
  readonly value: string;
  readonly bits: string;
  /** Why no standard gives it a value, if so. */
  readonly undefined?: string;
}

export interface CounterexampleInput {
  /** In the first function. */
  readonly name: string;
  readonly type: string;
  /** The elements that bring the difference about, or the first of them. */
  readonly elements: readonly ShownElement[];
  /** What the other elements are, if there are any. */
  readonly rest?: string;
  /** The whole argument, which `run` takes as an input. */
  readonly data: PlainTensor;
}

/** An input on which whole runs of the two functions were seen to differ. */
export interface Counterexample {
  readonly kind: DifferenceKind;
  readonly inputs: readonly CounterexampleInput[];
  /** The position of the result that differs, and the format of its elements. */
  readonly result: number;
  readonly format: string;
  readonly before: ShownElement;
  readonly after: ShownElement;
}

export interface KindCount {
  readonly kind: DifferenceKind;
  readonly count: number;
  /** The most steps between two finite results. */
  readonly ulps: number;
  /** The simplest. Absent where the arguments are large. */
  readonly example?: Counterexample;
}

export interface ChartAxis {
  readonly name: string;
  /** The first and the last value of each bin. The bins hold equally many codes, in rising order with NaN last. */
  readonly bins: readonly (readonly [first: string, last: string])[];
}

export interface ChartCell {
  /** A bin of each axis. */
  readonly at: readonly number[];
  readonly count: number;
  readonly ulps: number;
  /** The most frequent. */
  readonly kind: DifferenceKind;
}

/** Where the differences lie, over one input or two. Only the cells that hold any are listed. */
export interface DiffChart {
  readonly axes: readonly ChartAxis[];
  readonly cells: readonly ChartCell[];
}

export interface Coverage {
  readonly tried: number;
  /** Of those, the inputs for which the first function is undefined. */
  readonly leftOut: number;
  readonly leftOutReasons: readonly string[];
  /** Whether every input was tried. */
  readonly exhaustive: boolean;
  /** Whether an input is one element of each argument, which stands for all the others. */
  readonly byElement: boolean;
  /** The base-2 logarithm of the number of inputs. */
  readonly bits: number;
  /** Whether the `exhaustive` option would try all of them. */
  readonly canExhaust: boolean;
  /** What was asked for that weakens the verdict: bounds, held arguments, a tolerance. */
  readonly conditions: readonly string[];
  /** What else the verdict rests on, in sentences. */
  readonly notes: readonly string[];
}

export interface Differences {
  readonly differing: number;
  readonly kinds: readonly KindCount[];
  readonly counterexample: Counterexample;
  readonly chart?: DiffChart;
}

export type DiffVerdict =
  | ({ readonly verdict: 'same' | 'none-found' } & Coverage)
  | ({ readonly verdict: 'differs' } & Coverage & Differences)
  | { readonly verdict: 'not-comparable'; readonly tried: number; readonly reason: string };

/** What is held against what. `texts` is another text, such as the pinned one, against this one. */
export const DIFF_MODES = ['functions', 'pieces', 'expansion', 'settings', 'texts'] as const;
export type DiffMode = (typeof DIFF_MODES)[number];
