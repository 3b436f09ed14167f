import { faultOf } from '../compile';
import type { FunctionEntry } from '../compile';
import { Budget, EndlessRun, RunFailure, runFunction } from '../interpreter';
import type { Environment, RunListener } from '../interpreter';
import type { Diagnostic, Operation, Span, Value } from '../ir';
import { RELEASES } from '../releases';
import { EvaluationError, StoredNumerics } from '../tensor';
import type { Numerics, Tensor } from '../tensor';
import { prepareArguments } from './arguments/prepare';
import type { ArgumentSetting, DataByHash, InputProblem } from './arguments/settings';
import { usesOfArguments } from './arguments/uses';
import type { RunSettings } from './settings';

interface Execution {
  /** Values for some of the arguments; the others are generated. */
  readonly given?: (numerics: Numerics) => ReadonlyMap<Value, Tensor>;
  readonly argumentSettings?: readonly ArgumentSetting[];
  readonly data?: DataByHash;
  readonly onProblem?: (problem: InputProblem) => void;
  readonly listener?: RunListener;
}

export type Outcome =
  | { readonly kind: 'returned'; readonly results: readonly Tensor[] }
  | { readonly kind: 'unsound'; readonly diagnostic: Diagnostic }
  | { readonly kind: 'stopped'; readonly message: string; readonly span: Span; readonly endless?: Operation };

export function environmentOf({ piece }: FunctionEntry, settings: RunSettings): Environment {
  const { ops, rules } = RELEASES[settings.release];
  return { ops, rules, semantics: settings, isSound: (callee) => !faultOf(piece, callee) };
}

export function execute(
  entry: FunctionEntry,
  settings: RunSettings,
  { given, argumentSettings = [], data, onProblem, listener }: Execution,
): Outcome {
  const { func, piece } = entry;
  const diagnostic = faultOf(piece, func);
  if (diagnostic) return { kind: 'unsound', diagnostic };
  const budget = new Budget();
  const numerics = new StoredNumerics('declared', budget.reserveBytes);
  const environment = environmentOf(entry, settings);
  try {
    const inputs = prepareArguments(
      { ...environment, func, uses: usesOfArguments(func, environment.ops) },
      {
        numerics,
        budget,
        seed: settings.seed,
        given: given?.(numerics) ?? new Map(),
        settings: argumentSettings,
        data,
        onProblem,
      },
    );
    return { kind: 'returned', results: runFunction(func, inputs, { ...environment, numerics, budget, listener }) };
  } catch (error) {
    if (error instanceof EvaluationError) return { kind: 'stopped', message: error.message, span: func.nameSpan };
    if (!(error instanceof RunFailure)) throw error;
    const endless = error.cause instanceof EndlessRun ? error.outermost : undefined;
    return { kind: 'stopped', message: error.message, span: error.op.nameSpan, endless };
  }
}
