// One of the two functions, and how it is run so that what is undefined can be told from what is not.
import { faultOf } from '../../compile';
import type { FunctionEntry } from '../../compile';
import { Budget, bodyOf, runFunction } from '../../interpreter';
import type { Environment } from '../../interpreter';
import type { Operation, Value } from '../../ir';
import { yieldedValues } from '../../opdef';
import type { Evaluation, OpDefinition, Registry } from '../../opdef';
import { environmentOf, holesOf, reachableOps } from '../../run';
import type { RunRequest } from '../../run';
import { LineMap } from '../../syntax/lit';
import { StoredNumerics, plainReason, poisonous } from '../../tensor';
import type { Precision, Tensor } from '../../tensor';

/** The two functions cannot be compared. The message is for the user. */
export class NotComparable extends Error {}

/** Stands in for an op's own `evaluate`. */
export type Interceptor = (definition: OpDefinition, evaluation: Evaluation) => Tensor[];

export interface SideRun {
  readonly results: readonly Tensor[];
  /** Why the whole run is undefined, if it is. */
  readonly trap: string | undefined;
}

export const UNDEFINED_DIVISOR = 'the divisor is undefined';
export const UNDEFINED_CONDITION = 'a branch or a loop is decided by an undefined value';

/** Evaluates a branch or a loop, and shows `onDecider` each tensor that decides its course. */
export function evaluateControl(
  definition: OpDefinition,
  evaluation: Evaluation,
  onDecider: (tensor: Tensor) => void,
): Tensor[] {
  const { op, operands } = evaluation;
  const deciders = definition.control!.decidedBy(op);
  const show = <Tensors extends readonly Tensor[]>(values: readonly Value[], tensors: Tensors): Tensors => {
    values.forEach((value, i) => deciders.includes(value) && onDecider(tensors[i]!));
    return tensors;
  };
  show(op.operands, operands);
  return definition.evaluate!({
    ...evaluation,
    runRegion: (region, ...rest) => show(yieldedValues(region), evaluation.runRegion(region, ...rest)),
  });
}

export function trapOf({ traps }: OpDefinition, operands: readonly Tensor[], results: Tensor[]): string | undefined {
  if (!traps) return undefined;
  if (operands.at(-1)!.undefinedElements) return UNDEFINED_DIVISOR;
  return results[0]!.undefinedElements?.reasons.map(plainReason).find((reason) => traps.includes(reason));
}

export class Side {
  readonly environment: Environment;
  private trap: string | undefined;
  private watching: Registry | undefined;

  constructor(
    readonly request: RunRequest,
    readonly entry: FunctionEntry,
  ) {
    this.environment = environmentOf(entry, request);
  }

  get arguments(): readonly Value[] {
    return bodyOf(this.entry.func)?.arguments ?? [];
  }

  get returned(): readonly Value[] {
    return yieldedValues(this.entry.func.regions[0]);
  }

  /** Its ops, and those of the functions that it calls. */
  get ops(): Operation[] {
    return reachableOps(this.entry.func, this.environment.ops);
  }

  definitionOf({ name }: Operation): OpDefinition | undefined {
    return this.environment.ops.get(name);
  }

  /** What the text alone shows to be in the way of a run. */
  get obstacle(): string | undefined {
    const { piece, func } = this.entry;
    const lineOf = (offset: number): number => new LineMap(this.request.source).position(offset).line;
    const fault = faultOf(piece, func);
    if (fault) return `has an error on line ${lineOf(fault.span.start)}: ${fault.message}`;
    const { holes, lostResults, refusal } = holesOf(func);
    if (holes[0]) return `has ${holes[0].name} on line ${lineOf(holes[0].span.start)}, which Narrowcast cannot run`;
    if (refusal !== undefined) return `cannot run: ${refusal}`;
    if (lostResults.size > 0) return `returns ${[...lostResults.values()][0]!.text}, which has no values here`;
    return this.returned.length === 0 ? 'returns nothing to compare' : undefined;
  }

  /** The release's ops, evaluated by `intercept`. An op that runs its body itself still gets the plain ones. */
  intercepted(intercept: Interceptor): Registry {
    const { ops } = this.environment;
    const wrap = (definition: OpDefinition): OpDefinition =>
      definition.evaluate
        ? { ...definition, evaluate: (evaluation) => intercept(definition, { ...evaluation, ops }) }
        : definition;
    return new Map(this.ops.flatMap(({ name }) => (ops.has(name) ? [[name, wrap(ops.get(name)!)] as const] : [])));
  }

  /** Throws `RunFailure`. */
  runWith(ops: Registry, inputs: readonly Tensor[], precision: Precision = 'declared'): Tensor[] {
    const budget = new Budget();
    const numerics = new StoredNumerics(precision, budget.reserveBytes);
    return runFunction(this.entry.func, inputs, { ...this.environment, ops, numerics, budget });
  }

  private readonly watch: Interceptor = (definition, evaluation) => {
    if (definition.control) {
      return evaluateControl(definition, evaluation, ({ undefinedElements }) => {
        if (undefinedElements) this.trap ??= UNDEFINED_CONDITION;
      });
    }
    const results = definition.evaluate!(evaluation);
    this.trap ??= trapOf(definition, evaluation.operands, results);
    return results.map(poisonous);
  };

  /** A run in which all that is computed from an undefined element is undefined. Throws `RunFailure`. */
  run(inputs: readonly Tensor[]): SideRun {
    this.trap = undefined;
    const results = this.runWith((this.watching ??= this.intercepted(this.watch)), inputs);
    return { results, trap: this.trap };
  }
}
