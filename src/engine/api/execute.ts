import { Budget, RunFailure, generateArguments, runFunction } from '../interpreter';
import type { RunListener } from '../interpreter';
import type { Diagnostic, Span, Value } from '../ir';
import type { Release, ScaleReading } from '../opdef';
import { EvaluationError, StoredNumerics } from '../tensor';
import type { Numerics, Tensor } from '../tensor';
import { faultOf } from './outline';
import type { FunctionEntry } from './outline';

export interface Execution {
  readonly release: Release;
  readonly scaleReading: ScaleReading;
  readonly seed: number;
  /** Values for some of the arguments; the others are generated. */
  readonly given?: (numerics: Numerics) => ReadonlyMap<Value, Tensor>;
  readonly listener?: RunListener;
}

export type Outcome =
  | { readonly kind: 'returned'; readonly results: readonly Tensor[] }
  | { readonly kind: 'unsound'; readonly diagnostic: Diagnostic }
  | { readonly kind: 'stopped'; readonly message: string; readonly span: Span };

export function execute(
  { func, piece }: FunctionEntry,
  { release, scaleReading, seed, given, listener }: Execution,
): Outcome {
  const diagnostic = faultOf(piece, func);
  if (diagnostic) return { kind: 'unsound', diagnostic };
  const { ops, rules } = release;
  const budget = new Budget();
  const numerics = new StoredNumerics('declared', budget.reserveBytes);
  try {
    const inputs = generateArguments(func, { ops, numerics, budget, seed, given: given?.(numerics) ?? new Map() });
    const results = runFunction(func, inputs, {
      ops,
      rules,
      scaleReading,
      numerics,
      budget,
      listener,
      isSound: (callee) => !faultOf(piece, callee),
    });
    return { kind: 'returned', results };
  } catch (error) {
    if (!(error instanceof RunFailure || error instanceof EvaluationError)) throw error;
    return { kind: 'stopped', message: error.message, span: (error instanceof RunFailure ? error.op : func).nameSpan };
  }
}
