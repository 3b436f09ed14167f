// A function's run as steps, one for each op of its own body, whose values live in a `ValueStore`.
import { accountsOf } from '../formats';
import type { SumAccount, SumPlan } from '../formats';
import { Budget, RunFailure, allocationOf, bodyOf, deadAfterEachOp, evaluationOf, runOperation } from '../interpreter';
import type { Allocation, Environment, RunListener, Spending } from '../interpreter';
import { LIMITS, capturedValues, valuesDefinedBy, walk } from '../ir';
import type { Operation, Value } from '../ir';
import { inputsOf } from '../opdef';
import type { Evaluation } from '../opdef';
import { EvaluationError, StoredNumerics } from '../tensor';
import type { Tensor } from '../tensor';
import type { PreparedArgument } from './arguments/prepare';
import { reachableOps } from './arguments/uses';
import { ProgressMeter, workOf } from './estimate';
import type { OnProgress } from './estimate';
import { collectInto } from './expectations';
import type { Failures } from './expectations';
import type { Job } from './job';
import { Transcript } from './printed';
import type { Printed } from './printed';
import { Signatures } from './signature';
import type { Entry, Node, Stored, ValueStore } from './value-store';

/** What stays known of a tensor once it is freed. Runs that compute the same value share the same object. */
export interface ValueFacts extends Pick<Tensor, 'element' | 'shape' | 'format'> {
  readonly blockScaled: boolean;
  /** Why some of its elements are undefined; empty if none is. */
  readonly undefinedReasons: readonly string[];
  readonly allocation: Allocation;
}

interface StepFacts {
  /** By position in `Step.values`. A value in a branch that was not taken has none. */
  readonly values: readonly (ValueFacts | undefined)[];
  readonly iterations: number;
  readonly steps: number;
  readonly printed?: Printed;
  readonly work: number;
  /** Of the expectations that it reached, by their places among its reachable ops, since another text may share the step. */
  readonly failures?: readonly (readonly [place: number, failure: string | undefined])[];
  readonly sumPlans?: ReadonlySet<SumPlan>;
}

export interface Step {
  /** Undefined for an argument of the function. */
  readonly op: Operation | undefined;
  readonly original?: PreparedArgument['original'];
  /** Its results, and then the values inside its regions. */
  readonly values: readonly Value[];
  /** Its operands, and what its regions use from outside. */
  readonly inputs: readonly Value[];
  readonly usesVariables: boolean;
  /** The step that left the variables as this one finds them. */
  readonly variablesFrom: Step | undefined;
  readonly node: Node<StepOutput<Recorded, Tensor>>;
}

interface Place {
  readonly step: Step;
  /** In `Step.values`. */
  readonly position: number;
}

/** A tensor as a step left it. Inside a region its operands are kept too, since a later turn may replace them. */
interface Recorded {
  readonly tensor: Tensor;
  readonly operands?: readonly Tensor[];
}

export interface StepOutput<Record, Variable> {
  readonly records: readonly (Record | undefined)[];
  readonly variables?: ReadonlyMap<string, Variable>;
}

/** Collects the records of one step. Those inside its regions are dropped where there is no room, unless `wanted`. */
export class Recorder<Record> {
  readonly records: (Record | undefined)[] = [];
  bytes = 0;
  private readonly sizes: number[] = [];
  private readonly positions: ReadonlyMap<Value, number>;

  constructor(
    private readonly step: Step,
    private readonly room: number,
    private readonly wanted: number | undefined,
  ) {
    this.positions = new Map(step.values.map((value, i) => [value, i]));
  }

  /** Undefined for a value of a called function. */
  positionOf(value: Value): number | undefined {
    return this.positions.get(value);
  }

  record(position: number, record: Record, bytes: number): void {
    this.bytes -= this.sizes[position] ?? 0;
    const isResult = position < this.step.op!.results.length;
    const isKept = this.wanted === undefined ? isResult || this.bytes + bytes <= this.room : position === this.wanted;
    this.records[position] = isKept ? record : undefined;
    this.bytes += this.sizes[position] = isKept ? bytes : 0;
  }
}

export const bytesOf = (tensor: Tensor): number => allocationOf(tensor).bytes;

const describe = (tensor: Tensor): ValueFacts => ({
  element: tensor.element,
  shape: tensor.shape,
  format: tensor.format,
  blockScaled: tensor.scales !== undefined,
  undefinedReasons: tensor.undefinedElements?.reasons ?? [],
  allocation: allocationOf(tensor),
});

const lengthOf = ({ codes }: Tensor): number => codes.length;

const factsByEntry = new WeakMap<Entry, StepFacts>();

export class SteppedRun {
  /** The function's arguments, and then its ops. */
  readonly steps: Step[] = [];
  /** Set once the run has ended early. The steps after this one are never run. */
  stopped: { readonly step: Step; readonly failure: RunFailure } | undefined;
  private readonly entries = new Set<Entry>();
  private readonly places = new Map<Value, Place>();
  /** Of the steps that the run has reached. */
  private readonly facts = new Map<Step, StepFacts>();
  private readonly spentBefore = new Map<Step, Spending>();
  private meter: ProgressMeter | undefined;

  /** `settings` must tell apart all environments that may give an op other results. */
  constructor(
    readonly func: Operation,
    readonly environment: Environment,
    private readonly settings: string,
    readonly store: ValueStore,
  ) {}

  entryFor(signature: string): Entry {
    const entry = this.store.entryFor(signature);
    this.entries.add(entry);
    return entry;
  }

  /** What `make` gives, unless an earlier run has it. It stays for as long as any such run does. */
  readonly remember = <Made>(signature: string, make: () => Made): Made => {
    const compute = (): Stored<Made> => ({ value: make(), bytes: 0 });
    return this.store.get({ entry: this.entryFor(signature), owner: this, rank: 0, inputs: [], compute });
  };

  /** Lets the store forget the values that no other run has. */
  release(): void {
    this.store.release(this.entries);
  }

  placeOf(value: Value): Place {
    return this.places.get(value)!;
  }

  /** Undefined for a value that the run did not compute. */
  factsOf(value: Value): ValueFacts | undefined {
    const place = this.places.get(value);
    return place && this.facts.get(place.step)?.values[place.position];
  }

  get printed(): Printed | undefined {
    const transcript = new Transcript(LIMITS.printedLengthShown);
    for (const step of this.steps) {
      const printed = this.facts.get(step)?.printed;
      if (printed) transcript.add([printed.text], printed.undefinedReasons, printed.isCut);
    }
    return transcript.printed;
  }

  /** Roughly, in elements. */
  get work(): number {
    return [...this.facts.values()].reduce((sum, { work }) => sum + work, 0);
  }

  get failures(): Failures {
    return new Map(
      [...this.facts].flatMap(([{ op }, { failures = [] }]) => {
        const reachable = failures.length > 0 ? reachableOps(op!, this.environment.ops) : [];
        return failures.map(([place, failure]) => [reachable[place]!, failure] as const);
      }),
    );
  }

  get sums(): SumAccount[] {
    return accountsOf([...this.facts.values()].flatMap(({ sumPlans = [] }) => [...sumPlans]));
  }

  /** `outputOf` gives a step's node; with a position, the node that keeps only that record. */
  recordOf<Record>(value: Value, outputOf: (step: Step, wanted?: number) => Node<StepOutput<Record, unknown>>): Record {
    const { step, position } = this.placeOf(value);
    const recordIn = (node: Node<StepOutput<Record, unknown>>): Record | undefined =>
      this.store.get(node).records[position];
    return recordIn(outputOf(step)) ?? recordIn(outputOf(step, position))!;
  }

  /** Yields each value while the node of its step is held, and nothing for each other node on the way. */
  *inOrder(values: readonly Value[], nodeOf: (step: Step) => Node): Generator<Value | undefined, void, void> {
    const byNode = new Map<Node, Value[]>();
    for (const value of values) {
      const node = nodeOf(this.placeOf(value).step);
      if (!byNode.has(node)) byNode.set(node, []);
      byNode.get(node)!.push(value);
    }
    for (const node of this.store.evaluate([...byNode.keys()])) yield* byNode.get(node) ?? [undefined];
  }

  private readonly outputOf = (step: Step, wanted?: number): Step['node'] => {
    if (wanted === undefined) return step.node;
    const entry = this.entryFor(`part ${wanted} of ${step.node.entry.id}`);
    return { ...step.node, entry, compute: () => this.compute(step, wanted) };
  };

  tensorOf(value: Value): Tensor {
    return this.recordOf(value, this.outputOf).tensor;
  }

  /** What the value's op was given. Undefined for an argument of the function or of a region. */
  evaluationOf(value: Value): Evaluation | undefined {
    const op = value.definingOp;
    if (!op) return undefined;
    const { environment } = this;
    const operands =
      op === this.placeOf(value).step.op
        ? inputsOf(op, environment.ops.get(op.name)).map((input) => this.tensorOf(input))
        : this.recordOf(value, this.outputOf).operands!;
    return evaluationOf(op, operands, { ...environment, numerics: new StoredNumerics(), budget: new Budget() });
  }

  variablesBefore({ variablesFrom }: Step): ReadonlyMap<string, Tensor> {
    return (variablesFrom && this.store.get(variablesFrom.node).variables) ?? new Map<string, Tensor>();
  }

  /** A step that has succeeded needs no more than it had. One that failed must fail at the same point. */
  budgetFor(step: Step): Budget {
    return new Budget(factsByEntry.has(step.node.entry) ? undefined : this.spentBefore.get(step));
  }

  private compute(step: Step, wanted?: number): Stored<StepOutput<Recorded, Tensor>> {
    const { environment, meter } = this;
    const recorder = new Recorder<Recorded>(step, this.store.capacity / 2, wanted);
    const latest: (ValueFacts | undefined)[] = [];
    const failures: Failures = new Map();
    let work = 0;
    const transcript = new Transcript(LIMITS.printedLengthShown);
    const record = (values: readonly Value[], tensors: readonly Tensor[], operands?: readonly Tensor[]): void =>
      values.forEach((value, i) => {
        const [position, tensor] = [recorder.positionOf(value), tensors[i]!];
        if (position === undefined) return;
        latest[position] = describe(tensor);
        const bytes = operands?.reduce((sum, operand) => sum + bytesOf(operand), 0) ?? 0;
        recorder.record(position, { tensor, operands }, bytes + bytesOf(tensor));
      });
    const listener: RunListener = {
      beforeOp: meter?.beforeOp,
      onExpectation: collectInto(failures),
      onPrint: transcript.onPrint,
      enterBlock: (block, tensors) => record(block.arguments, tensors),
      afterOp({ op, operands }, results) {
        work += workOf(environment.ops.get(op.name), operands.map(lengthOf), results[0]?.codes.length);
        record(op.results, results, op === step.op ? undefined : operands);
      },
    };
    const inputs = new Map(step.inputs.map((input) => [input, this.tensorOf(input)]));
    const variables = new Map(this.variablesBefore(step));
    const budget = this.budgetFor(step);
    const before = budget.spent;
    const numerics = new StoredNumerics('declared', budget.reserveBytes, meter?.withinOp);
    const { sumPlans } = numerics;
    const factsNow = (): StepFacts => {
      const { iterations, steps } = budget.spent;
      const reachable = failures.size > 0 ? reachableOps(step.op!, environment.ops) : [];
      return {
        values: latest,
        iterations: iterations - before.iterations,
        steps: steps - before.steps,
        work,
        sumPlans,
        printed: transcript.printed,
        failures: reachable.flatMap((op, place) => (failures.has(op) ? [[place, failures.get(op)] as const] : [])),
      };
    };
    const { records } = recorder;
    try {
      runOperation(step.op!, inputs, variables, { ...environment, numerics, budget, listener });
    } catch (failure) {
      if (!(failure instanceof RunFailure)) throw failure;
      if (!this.facts.has(step)) {
        this.stopped = { step, failure };
        this.facts.set(step, factsNow());
      }
      // A loop that does not end would take as long again.
      return { value: { records }, bytes: 0, isPrivate: true };
    }
    if (!factsByEntry.has(step.node.entry)) factsByEntry.set(step.node.entry, factsNow());
    const held = [...variables.values()].reduce((sum, tensor) => sum + bytesOf(tensor), recorder.bytes);
    return { value: { records, variables: step.usesVariables ? variables : undefined }, bytes: held };
  }

  private add(signature: string, described: Omit<Step, 'node'>, compute?: Step['node']['compute']): Step {
    const sources = [...described.inputs.map((input) => this.placeOf(input).step), described.variablesFrom];
    const node: Step['node'] = {
      entry: this.entryFor(signature),
      owner: this,
      // The f64 run's nodes take the places between.
      rank: 2 * this.steps.length,
      inputs: [...new Set(sources.flatMap((source) => source?.node ?? []))],
      compute: compute ?? (() => this.compute(step)),
    };
    const step = { ...described, node };
    this.steps.push(step);
    step.values.forEach((value, position) => this.places.set(value, { step, position }));
    return step;
  }

  private plan(prepared: readonly PreparedArgument[]): void {
    const body = bodyOf(this.func)!;
    body.arguments.forEach((argument, i) => {
      const { signature, tensor, original } = prepared[i]!;
      const described = {
        op: undefined,
        original,
        values: [argument],
        inputs: [],
        usesVariables: false,
        variablesFrom: undefined,
      };
      const { node } = this.add(`step ${signature}`, described, () => ({ value: { records: [{ tensor }] }, bytes: 0 }));
      if (!factsByEntry.has(node.entry))
        factsByEntry.set(node.entry, { values: [describe(tensor)], iterations: 0, steps: 0, work: 0 });
    });
    const signatures = new Signatures(this.environment, (signature) => this.entryFor(signature).id);
    const settings = this.entryFor(this.settings).id;
    let lastWithVariables: Step | undefined;
    for (const op of body.operations) {
      if (this.environment.ops.get(op.name)?.terminator) continue;
      // The interpreter reports what is used and not defined.
      const inputs = [...new Set([...op.operands, ...op.regions.flatMap(capturedValues)])].filter((input) =>
        this.places.has(input),
      );
      const values: Value[] = [];
      walk(op, (inner) => values.push(...valuesDefinedBy(inner)));
      const { text, usesVariables } = signatures.of(op, inputs);
      const variablesFrom = usesVariables ? lastWithVariables : undefined;
      const sources = inputs
        .map((input) => this.placeOf(input))
        .map(({ step, position }) => `${step.node.entry.id}#${position}`);
      const signature = `${settings} ${sources.join()} ${variablesFrom?.node.entry.id} ${text}`;
      const step = this.add(signature, { op, values, inputs, usesVariables, variablesFrom });
      if (usesVariables) lastWithVariables = step;
    }
    this.store.retain(this.entries);
  }

  /** Charges a finished step to the run's budget, so that the limits are the same whatever was reused. */
  private charge(step: Step, facts: StepFacts, budget: Budget): void {
    try {
      for (const { allocation } of facts.values.slice(0, step.op?.results.length).filter((known) => !!known))
        budget.hold(allocation);
      budget.reserveBytes(0);
      budget.countIterations(facts.iterations);
      budget.countSteps(facts.steps);
      this.facts.set(step, facts);
    } catch (error) {
      if (!(error instanceof EvaluationError)) throw error;
      this.stopped = { step, failure: new RunFailure(error, step.op ?? this.func) };
    }
  }

  /** Runs the steps that no earlier run has, in order, until one fails. */
  *execute(prepared: readonly PreparedArgument[], onProgress?: OnProgress): Job<void> {
    this.plan(prepared);
    const body = bodyOf(this.func)!;
    const dead = new Map(deadAfterEachOp(body).map((values, place) => [body.operations[place], values]));
    const fresh = new Set(this.steps.filter(({ node }) => !factsByEntry.has(node.entry)));
    const targets = [...fresh].map(({ node }) => node);
    const needed = new Set(this.store.plan(targets));
    const ops = this.steps.flatMap(({ op, node }) => (op && needed.has(node) ? op : []));
    this.meter = onProgress && new ProgressMeter(ops, this.environment, onProgress);
    const [computing, budget] = [this.store.evaluate(targets), new Budget()];
    try {
      for (const step of this.steps) {
        this.spentBefore.set(step, budget.spent);
        if (fresh.has(step)) while (computing.next().value !== step.node) yield;
        if (!this.stopped) this.charge(step, factsByEntry.get(step.node.entry)!, budget);
        if (this.stopped) return;
        for (const value of dead.get(step.op) ?? []) budget.release(this.factsOf(value)!.allocation);
        if (fresh.has(step)) yield;
      }
    } finally {
      computing.return();
      this.meter = undefined;
    }
  }
}
