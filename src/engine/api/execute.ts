import { Budget, EndlessRun, RunFailure, runFunction, usesOfArguments } from '../interpreter';
import type { RunListener } from '../interpreter';
import type { Diagnostic, Operation, Span, Value } from '../ir';
import type { Release, ScaleReading } from '../opdef';
import { EvaluationError, StoredNumerics } from '../tensor';
import type { Numerics, Tensor } from '../tensor';
import type { ArgumentSetting, InputProblem } from './inputs/input-settings';
import { prepareArguments } from './inputs/inputs';
import { faultOf } from './outline';
import type { FunctionEntry } from './outline';

interface Execution {
  readonly release: Release;
  readonly scaleReading: ScaleReading;
  readonly seed: number;
  /** Values for some of the arguments; the others are generated. */
  readonly given?: (numerics: Numerics) => ReadonlyMap<Value, Tensor>;
  readonly settings?: readonly ArgumentSetting[];
  readonly onProblem?: (problem: InputProblem) => void;
  readonly listener?: RunListener;
}

export type Outcome =
  | { readonly kind: 'returned'; readonly results: readonly Tensor[] }
  | { readonly kind: 'unsound'; readonly diagnostic: Diagnostic }
  | { readonly kind: 'stopped'; readonly message: string; readonly span: Span; readonly endless?: Operation };

export function execute(
  { func, piece }: FunctionEntry,
  { release, scaleReading, seed, given, settings = [], onProblem, listener }: Execution,
): Outcome {
  const diagnostic = faultOf(piece, func);
  if (diagnostic) return { kind: 'unsound', diagnostic };
  const { ops, rules } = release;
  const budget = new Budget();
  const numerics = new StoredNumerics('declared', budget.reserveBytes);
  const program = { ops, rules, scaleReading, isSound: (callee: Operation) => !faultOf(piece, callee) };
  try {
    const inputs = prepareArguments(
      { ...program, func, uses: usesOfArguments(func) },
      { numerics, budget, seed, given: given?.(numerics) ?? new Map(), settings, onProblem },
    );
    return { kind: 'returned', results: runFunction(func, inputs, { ...program, numerics, budget, listener }) };
  } catch (error) {
    if (error instanceof EvaluationError) return { kind: 'stopped', message: error.message, span: func.nameSpan };
    if (!(error instanceof RunFailure)) throw error;
    const endless = error.cause instanceof EndlessRun ? error.outermost : undefined;
    return { kind: 'stopped', message: error.message, span: error.op.nameSpan, endless };
  }
}
