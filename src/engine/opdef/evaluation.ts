import type { ScaleReading } from '../formats';
import type { Block, Operation, Region, Shape } from '../ir';
import type { Layout, Numerics, Tensor } from '../tensor';
import type { Registry } from './release';
import type { Rules } from './rules';

export { SCALE_READINGS } from '../formats';
export type { ScaleReading };

/** The choices that no release settles, and that change what an op computes. */
export interface Semantics {
  readonly scaleReading: ScaleReading;
  /** How a contraction adds its products, as `parseSums` reads it. */
  readonly sums: string;
}

/** What an op is given to compute its results. It throws `EvaluationError` where it cannot. */
export interface Evaluation {
  readonly op: Operation;
  readonly operands: readonly Tensor[];
  /** An operand that nothing will read again, so that `overwrite` need not copy it. */
  readonly spare?: Tensor;
  readonly numerics: Numerics;
  /** For an op that runs the ops of its body itself. */
  readonly ops: Registry;
  readonly rules: Rules;
  readonly semantics: Semantics;
  /** The operand at a position that the verifier has vouched for. */
  operand(position: number): Tensor;
  /** The layout of a result: its declared element type, with the shape that the op worked out. */
  result(shape: Shape, position?: number): Layout;
  /** The values that the region's terminator hands back. `isPassing` says that a later turn will replace this one's values. */
  runRegion(region: Region, inputs: readonly Tensor[], isPassing?: boolean): Tensor[];
  call(functionName: string, inputs: readonly Tensor[]): Tensor[];
  /** The body of a function that may be called, for such an op. */
  calleeBody(functionName: string): Block;
  /** Set in a trace, which such an op tells of each op in its body that has a part in the traced element. */
  readonly watchBody?: (evaluation: Evaluation, results: readonly Tensor[]) => void;
  /** The variables written so far in this run, by symbol name. */
  readonly variables: Map<string, Tensor>;
  /** Counts one turn of a loop against the run's limit. */
  countIteration(): void;
}

/** What an op promises about its results. */
export type Accuracy =
  /** The exact result, rounded once. */
  | 'exact'
  /** Every step is exact and rounded once, in our documented order of summation. */
  | 'exact-in-order'
  /** Computed by an f64 library function and then rounded, so within one unit in the last place. */
  | 'within-one-ulp';
