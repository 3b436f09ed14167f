// One run of one function, kept so that the panels can ask about its values.
import { createIdMaker, faultOf } from '../compile';
import type { FunctionEntry } from '../compile';
import { INDEX_ORDER } from '../formats';
import type { SumAccount } from '../formats';
import { Budget, bodyOf, concreteType } from '../interpreter';
import { isUnwritten, valuesDefinedBy, walk } from '../ir';
import type { Operation, Shape, Value } from '../ir';
import type { Evaluation, Release } from '../opdef';
import { RELEASES } from '../releases';
import { LineMap } from '../syntax/lit';
import type { Range } from '../syntax/lit';
import { EvaluationError, StoredNumerics, requireFormat } from '../tensor';
import type { Tensor } from '../tensor';
import type { ArgumentSetting, DataByHash, InputProblem } from './arguments/settings';
import type { OnProgress } from './estimate';
import { caveatsOf, environmentOf, prepareRun, stoppedBy } from './execute';
import type { Outcome } from './execute';
import { judgeExpectations } from './expectations';
import type { Expectation } from './expectations';
import { F64Run } from './f64-run';
import { dependenceOnHoles, holeNamesOf, holesOf } from './holes';
import { finish } from './job';
import type { Job } from './job';
import { printedValues } from './printed';
import type { Printed } from './printed';
import { applyPlan, planProblemsOf, plannedValueOf, withPlanOps } from './plan';
import type { PlanProblem, PlannedValue } from './plan';
import { scalesReadIn } from './scales-read';
import { runSettingsOf } from './settings';
import type { RunRequest } from './settings';
import { fingerprintOf } from './signature';
import { SteppedRun } from './steps';
import type { ValueFacts } from './steps';
import { haveSameCodes } from './unrounded';
import { ValueStore } from './value-store';
import { boundFunction, summarizeConstants } from './weights/bind';
import type { ConstantSummary } from './weights/bind';

/** A value as the run left it. Its tensor may have been freed, so read `facts` where they are enough. */
export class Computed {
  constructor(
    readonly id: string,
    readonly value: Value,
    readonly facts: ValueFacts,
    private readonly run: SteppedRun,
  ) {}

  get tensor(): Tensor {
    return this.run.tensorOf(this.value);
  }

  /** Undefined for an argument of the function or of a region. */
  get evaluation(): Evaluation | undefined {
    return this.run.evaluationOf(this.value);
  }

  /** Whether this is that very tensor. One that was computed again is another object, and goes by its bits. */
  holds(other: Tensor): boolean {
    if (other.shape.join() !== this.facts.shape.join() || other.element.text !== this.facts.element.text) return false;
    const { tensor } = this;
    return tensor === other || (this.run.store.hasFreed && haveSameCodes(tensor, other));
  }
}

export interface ValueSummary {
  /** Its name, with `~2` and so on where regions repeat it. */
  readonly id: string;
  readonly name: string;
  /** With the sizes of this run in place of `?`. */
  readonly type: string;
  readonly elementType: string;
  /** The format of one stored element, for `findFormat`. */
  readonly formatName: string;
  readonly shape: Shape;
  readonly blockScaled: boolean;
  /** Undefined for an argument. */
  readonly opName: string | undefined;
  readonly operandIds: readonly string[];
  readonly isInput: boolean;
  readonly returned: boolean;
  /** The upgrade of an older text made it, so the text does not have its name. */
  readonly isAdded: boolean;
  readonly printed: boolean;
  /** For an input that stands in for the result of a hole: the hole's name. */
  readonly hole?: string;
  /** The name in its op's `loc(...)`. */
  readonly location?: string;
  /** For a value that the plan added, which has the place of its layer in the text. */
  readonly planned?: PlannedValue;
  /** What it rests on that stands in for holes; empty if nothing. */
  readonly dependsOn: readonly string[];
  /** Of its name where it is defined, and of the op that defines it. */
  readonly range: Range;
  readonly opRange: Range;
  /** Why some of its elements are undefined; empty if none is. */
  readonly undefinedReasons: readonly string[];
}

export interface RunReport {
  /** `unsound` and `no-function` have no values; `stopped` has those computed before `failure`. */
  readonly status: Outcome['kind'] | 'no-function';
  readonly functionId: string | undefined;
  readonly functionName: string | undefined;
  /** In source order. A value in a loop is that of the last turn. */
  readonly values: readonly ValueSummary[];
  readonly failure?: { readonly message: string; readonly range: Range };
  readonly inputProblems: readonly InputProblem[];
  readonly printed?: Printed;
  /** Sentences on ops whose semantics are less than sure. */
  readonly caveats: readonly string[];
  /** The values that it returns, in order. */
  readonly resultIds: readonly string[];
  readonly planProblems: readonly PlanProblem[];
  /** Whether the program has an op that the scale reading applies to. */
  readonly readsScales: boolean;
  /** How the run added products of floats, for each set of types that it met. */
  readonly sums: readonly SumAccount[];
  /** The large constants and resources, and where the data of each came from. */
  readonly constants: readonly ConstantSummary[];
  /** The names of the ops and declared functions that the run went without. */
  readonly holes: readonly string[];
  /** Those that the run reached. */
  readonly expectations: readonly (Expectation & { readonly range: Range })[];
  /** The text is in an older LLVM's spelling, and ran as upgraded. */
  readonly isUpgraded: boolean;
}

function identifyValues(func: Operation): Map<Value, string> {
  const values: Value[] = [];
  walk(func, (op) => values.push(...valuesDefinedBy(op)));
  // The results of holes have become arguments, but are listed where they are written.
  if (holesOf(func).holes.length > 0) values.sort((a, b) => a.span.start - b.span.start);
  const idOf = createIdMaker();
  return new Map(values.map((value) => [value, idOf(value.name)]));
}

interface Ended extends Pick<RunReport, 'status' | 'inputProblems'> {
  readonly entry?: FunctionEntry;
  readonly run?: SteppedRun;
  readonly failure?: Extract<Outcome, { kind: 'stopped' }>;
}

const settingsFor = ({ inputs }: RunRequest, entry: FunctionEntry | undefined): readonly ArgumentSetting[] =>
  inputs?.arguments.filter(({ functionId }) => functionId === entry?.id) ?? [];

function* runToEnd(
  request: RunRequest,
  data: DataByHash,
  store: ValueStore,
  onProgress?: OnProgress,
  isLookedAt = true,
): Job<Ended> {
  const entry = boundFunction(request, data);
  const inputProblems: InputProblem[] = [];
  if (!entry) return { status: 'no-function', inputProblems };
  if (faultOf(entry.piece, entry.func)) return { status: 'unsound', entry, inputProblems };
  const environment = environmentOf(entry, request);
  if (request.plan) applyPlan(entry, environment.ops, request.plan, isLookedAt);
  // The seed only makes arguments and stand-ins, whose own signatures hold it. Those of contractions hold the sums.
  const settings = fingerprintOf(runSettingsOf({ ...request, seed: 0, sums: INDEX_ORDER }));
  const run = new SteppedRun(entry.func, environment, settings, store);
  let failure;
  let isCancelled = true;
  try {
    const budget = new Budget();
    const prepared = prepareRun(entry.func, run.environment, {
      numerics: new StoredNumerics('declared', budget.reserveBytes),
      budget,
      seed: request.seed,
      given: new Map(),
      settings: settingsFor(request, entry),
      data,
      onProblem: (problem) => inputProblems.push(problem),
      remember: run.remember,
    });
    yield* run.execute(prepared, onProgress);
    failure = run.stopped && stoppedBy(run.stopped.failure, entry.func);
    isCancelled = false;
  } catch (error) {
    failure = stoppedBy(error, entry.func);
  } finally {
    if (isCancelled) run.release();
  }
  return { status: failure ? 'stopped' : 'returned', entry, run, failure, inputProblems };
}

/** A run for its results alone. What it computed stays in `store` until the next run has taken what it can use. */
export function* runForResults(request: RunRequest, data: DataByHash, store: ValueStore): Job<Tensor[]> {
  const { entry, run, failure } = yield* runToEnd(request, data, store, undefined, false);
  try {
    if (!run || failure) throw new EvaluationError(`the run stopped: ${failure?.message ?? 'the text has errors'}`);
    return bodyOf(entry!.func)!
      .operations.at(-1)!
      .operands.map((operand) => run.tensorOf(operand));
  } finally {
    run?.release();
  }
}

export class Session {
  readonly release: Release;
  readonly entry: FunctionEntry | undefined;
  readonly report: RunReport;
  /** Those of the function that is run. */
  readonly argumentSettings: readonly ArgumentSetting[];
  /** The values that were computed, in source order. */
  readonly values: readonly Computed[];
  private readonly ids: ReadonlyMap<Value, string>;
  private readonly byId: ReadonlyMap<string, Computed>;
  private readonly run: SteppedRun | undefined;
  private f64Run: F64Run | undefined;

  /** Runs only the steps whose values are not in `store`, pausing after each. Close the session when done with it. */
  static *start(request: RunRequest, data: DataByHash, store: ValueStore, onProgress?: OnProgress): Job<Session> {
    return new Session(request, data, yield* runToEnd(request, data, store, onProgress));
  }

  /** Without `ended`, runs the request at once, in a store of its own. */
  constructor(
    readonly request: RunRequest,
    readonly data: DataByHash = new Map(),
    ended: Ended = finish(runToEnd(request, data, new ValueStore())),
  ) {
    const { entry, run } = ended;
    [this.entry, this.run] = [entry, run];
    this.release = withPlanOps(RELEASES[request.release]);
    this.argumentSettings = settingsFor(request, entry);
    this.ids = entry ? identifyValues(entry.func) : new Map();
    this.values = [...this.ids].flatMap(([value, id]) => {
      const facts = run?.factsOf(value);
      return facts ? new Computed(id, value, facts, run!) : [];
    });
    this.byId = new Map(this.values.map((computed) => [computed.id, computed]));
    this.report = this.describe(ended, new LineMap(request.source));
  }

  close(): void {
    this.run?.release();
  }

  /** What the function returned, by position; nothing if it stopped before that. */
  get results(): Computed[] {
    const last =
      this.entry && this.report.status === 'returned' ? bodyOf(this.entry.func)?.operations.at(-1) : undefined;
    return last?.operands.map((operand) => this.value(this.ids.get(operand)!)) ?? [];
  }

  /** Roughly, in elements. */
  get work(): number {
    return this.run?.work ?? 0;
  }

  /** The same run without rounding, of which nothing is computed until it is asked for. */
  get f64(): F64Run {
    if (!this.run) throw new Error('the text has no function that runs');
    return (this.f64Run ??= new F64Run(this.run));
  }

  value(id: string): Computed {
    const found = this.byId.get(id);
    if (!found) throw new Error(`this run has no value ${id}`);
    return found;
  }

  idOf(value: Value): string | undefined {
    return this.ids.get(value);
  }

  /** Yields each of these values when its tensor is at hand, and nothing between, so that no step runs twice. */
  *inOrder(values: readonly Computed[]): Generator<Computed | undefined, void, void> {
    const steps = this.run?.inOrder(
      values.map(({ value }) => value),
      ({ node }) => node,
    );
    for (const value of steps ?? []) yield value && this.value(this.ids.get(value)!);
  }

  private describe({ status, failure, inputProblems }: Ended, lines: LineMap): RunReport {
    const { entry, release } = this;
    const body = entry && bodyOf(entry.func);
    const [inputs, returned] = [new Set(body?.arguments), new Set(body?.operations.at(-1)?.operands)];
    const holes = entry ? holesOf(entry.func).holes : [];
    const printed = entry && printedValues(entry.func, release.ops);
    const holeNames = entry && holeNamesOf(entry.func);
    const dependsOn = entry && dependenceOnHoles(entry.func, release.ops);
    return {
      status,
      holes: [...new Set(holes.map(({ name }) => name))],
      expectations: (this.run ? judgeExpectations(this.run.failures, this.run.func, release.ops) : []).map(
        ({ span, ...expectation }) => ({ ...expectation, range: lines.range(span) }),
      ),
      isUpgraded: entry?.piece.older !== undefined,
      functionId: entry?.id,
      functionName: entry?.name,
      failure: failure && { message: failure.message, range: lines.range(failure.span) },
      inputProblems,
      printed: this.run?.printed,
      caveats: entry && this.run ? caveatsOf(entry.func, release.ops) : [],
      resultIds:
        (entry &&
          bodyOf(entry.func)
            ?.operations.at(-1)
            ?.operands.flatMap((value) => this.ids.get(value) ?? [])) ??
        [],
      planProblems: entry ? planProblemsOf(entry.func) : [],
      readsScales: entry !== undefined && scalesReadIn(entry, release).length > 0,
      sums: this.run?.sums ?? [],
      constants: entry ? summarizeConstants(entry, release.ops) : [],
      values: this.values.map(({ id, value, facts: { element, shape, blockScaled, undefinedReasons } }) => ({
        id,
        name: value.name,
        type: concreteType(value.type, shape).text,
        elementType: element.text,
        formatName: requireFormat(element).name,
        shape,
        blockScaled,
        opName: value.definingOp?.name,
        operandIds: value.definingOp?.operands.flatMap((operand) => this.ids.get(operand) ?? []) ?? [],
        isInput: inputs.has(value),
        returned: returned.has(value),
        isAdded: isUnwritten(value),
        printed: printed!.has(value),
        hole: holeNames!.get(value),
        location: value.definingOp?.location,
        planned: plannedValueOf(value),
        dependsOn: dependsOn!(value),
        range: lines.range(value.span),
        opRange: lines.range(value.definingOp?.span ?? value.span),
        undefinedReasons,
      })),
    };
  }
}
