// The function that a question about plans is asked of.
import { faultOf } from '../../compile';
import type { FunctionEntry } from '../../compile';
import type { Registry } from '../../opdef';
import {
  OptionError,
  boundFunction,
  environmentOf,
  layersOf,
  resolvePlan,
  requireWholePlan,
  whyUnplannable,
} from '../../run';
import type { DataByHash, Layer, Plan, RunRequest } from '../../run';
import { EvaluationError } from '../../tensor';
import { shapesFrom, sizeOf } from './size';
import type { Size } from './size';

export interface Subject {
  /** Without a plan. */
  readonly request: RunRequest;
  readonly data: DataByHash;
  readonly entry: FunctionEntry;
  readonly ops: Registry;
  readonly layers: readonly Layer[];
}

/** Throws an `EvaluationError` unless a plan can apply to the function. */
export function subjectOf(request: RunRequest, data: DataByHash, mustBeNamed = false): Subject {
  const entry = boundFunction(request, data);
  if (!entry) throw new EvaluationError('the text has no function that runs');
  if (mustBeNamed && entry.id !== request.functionId)
    throw new OptionError(`there is no function @${request.functionId}`);
  const fault = faultOf(entry.piece, entry.func);
  if (fault) throw new EvaluationError(`@${entry.name} has an error: ${fault.message}`);
  const { ops } = environmentOf(entry, request);
  const layers = layersOf(entry, ops);
  const refusal = whyUnplannable(layers, entry.name);
  if (refusal) throw new EvaluationError(refusal.message);
  return { request: { ...request, functionId: entry.id, plan: null }, data, entry, ops, layers };
}

/** Of some layers, or all. Throws if a part of the plan cannot be applied. */
export function plannedSize({ entry, layers }: Subject, plan: Plan, counted = layers): Size {
  const { operands, problems } = resolvePlan(plan, counted, entry.name);
  if (counted === layers) requireWholePlan(problems);
  return sizeOf(
    counted,
    operands,
    shapesFrom(() => undefined),
  );
}
