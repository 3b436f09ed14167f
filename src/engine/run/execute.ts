import { faultOf } from '../compile';
import type { FunctionEntry } from '../compile';
import { accountsOf } from '../formats';
import type { SumAccount } from '../formats';
import { Budget, RunFailure, bodyOf, runFunction } from '../interpreter';
import type { Environment, RunListener } from '../interpreter';
import type { Diagnostic, Operation, Span, Value } from '../ir';
import type { Registry } from '../opdef';
import { RELEASES } from '../releases';
import { EvaluationError, StoredNumerics } from '../tensor';
import type { Numerics, Tensor } from '../tensor';
import { prepareArguments } from './arguments/prepare';
import type { PreparedArgument } from './arguments/prepare';
import { reachableOps, usesOfArguments } from './arguments/uses';
import { ProgressMeter, requireRoom } from './estimate';
import type { OnProgress } from './estimate';
import { holesOf } from './holes';
import { withPlanOps } from './plan';
import type { RunSettings } from './settings';

interface Execution {
  /** Values for some of the arguments; the others are generated. */
  readonly given?: (numerics: Numerics) => ReadonlyMap<Value, Tensor>;
  readonly onProgress?: OnProgress;
  readonly listener?: RunListener;
}

export type Outcome =
  | { readonly kind: 'returned'; readonly results: readonly Tensor[]; readonly sums: readonly SumAccount[] }
  | { readonly kind: 'unsound'; readonly diagnostic: Diagnostic }
  | { readonly kind: 'stopped'; readonly message: string; readonly span: Span };

export function environmentOf({ piece }: FunctionEntry, settings: RunSettings): Environment {
  const { ops, rules } = withPlanOps(RELEASES[settings.release]);
  return { ops, rules, semantics: settings, isSound: (callee) => !faultOf(piece, callee) };
}

export const caveatsOf = (func: Operation, ops: Registry): string[] => [
  ...new Set(reachableOps(func, ops).flatMap(({ name }) => ops.get(name)?.caveat ?? [])),
];

/** Refuses a run that its static shapes put past a limit, and otherwise makes its arguments. */
export function prepareRun(
  func: Operation,
  environment: Environment,
  options: Parameters<typeof prepareArguments>[1],
): PreparedArgument[] {
  const { refusal } = holesOf(func);
  if (refusal !== undefined) throw new EvaluationError(refusal);
  requireRoom(func, environment);
  return prepareArguments({ ...environment, func, uses: usesOfArguments(func, environment.ops) }, options);
}

/** Throws again any error that is not the program's. */
export function stoppedBy(error: unknown, func: Operation): Extract<Outcome, { kind: 'stopped' }> {
  if (!(error instanceof EvaluationError || error instanceof RunFailure)) throw error;
  return { kind: 'stopped', message: error.message, span: (error instanceof RunFailure ? error.op : func).nameSpan };
}

/** Runs a function for its results alone, freeing each other value after its last use. */
export function execute(
  entry: FunctionEntry,
  settings: RunSettings,
  { given, listener, onProgress }: Execution,
): Outcome {
  const { func, piece } = entry;
  const diagnostic = faultOf(piece, func);
  if (diagnostic) return { kind: 'unsound', diagnostic };
  const environment = environmentOf(entry, settings);
  const meter = onProgress && new ProgressMeter(bodyOf(func)?.operations ?? [], environment, onProgress);
  const budget = new Budget();
  const numerics = new StoredNumerics('declared', budget.reserveBytes, meter?.withinOp);
  try {
    const options = { numerics, budget, seed: settings.seed, given: given?.(numerics) ?? new Map(), settings: [] };
    const inputs = prepareRun(func, environment, options).map(({ tensor }) => tensor);
    const results = runFunction(func, inputs, {
      ...environment,
      numerics,
      budget,
      listener: { ...listener, beforeOp: meter?.beforeOp },
    });
    return { kind: 'returned', results, sums: accountsOf(numerics.sumPlans) };
  } catch (error) {
    return stoppedBy(error, func);
  }
}
