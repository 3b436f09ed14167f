import { INDEX, LIMITS, constantOf, elementOf, parentOp } from '../ir';
import type { Block, Operation, Region, Type, Value } from '../ir';
import { inputsOf } from '../opdef';
import type { Evaluation, OpDefinition, Printer, Registry, Rules, Semantics } from '../opdef';
import { EvaluationError } from '../tensor';
import type { Numerics, Tensor } from '../tensor';
import { EndlessRun, allocationOf, exemptFromBudget } from './budget';
import type { Budget } from './budget';
import { bodyOf, findCallee, functionName } from './functions';
import { deadAfterEachOp } from './liveness';
import { MeteredNumerics } from './metered-numerics';
import { recheckDynamic, requireShape } from './shapes';
import { Spares } from './spares';

/** Observes a run, so that ops know nothing of tracing. In a loop it hears of each turn; in a recursion, of the outermost call. */
export interface RunListener {
  readonly enterBlock?: (block: Block, inputs: readonly Tensor[]) => void;
  readonly beforeOp?: (op: Operation) => void;
  /** Hears of every output, in a recursion too. */
  readonly onPrint?: (printer: Printer, operands: readonly Tensor[]) => void;
  readonly afterOp?: (evaluation: Evaluation, results: readonly Tensor[]) => void;
  /** Hears of every expectation that is reached, in a recursion too. */
  readonly onExpectation?: (op: Operation, failure: string | undefined) => void;
}

/** What gives a program its meaning. */
export interface Environment {
  readonly ops: Registry;
  readonly rules: Rules;
  readonly semantics: Semantics;
  /** Whether a function is free of errors. */
  readonly isSound: (func: Operation) => boolean;
}

export interface InterpreterOptions extends Environment {
  readonly numerics: Numerics;
  readonly budget: Budget;
  readonly listener?: RunListener;
}

/** An `EvaluationError` with the op at which the run stopped. */
export class RunFailure extends Error {
  /** The op of the function's own body that did not finish: `op`, or the loop, branch or call that led to it. */
  outermost: Operation;

  constructor(
    cause: EvaluationError,
    readonly op: Operation,
  ) {
    super(cause.message, { cause });
    this.outermost = op;
  }
}

export const storedElement = (type: Type): Type => (type.kind === 'shape' ? INDEX : elementOf(type));

type Frame = Map<Value, Tensor>;

/** A constant's tensor is its attribute's own data, unless it had to be spelled out from a splat. */
function exemptOwnData(value: Value, tensor: Tensor): void {
  const constant = constantOf(value);
  if (constant?.kind === 'elements' && constant.codes === tensor.codes) exemptFromBudget(tensor);
}

function requireCallee(op: Operation, name: string): Operation {
  const callee = findCallee(op, name);
  if (!callee) throw new EvaluationError(`there is no function @${name}`);
  return callee;
}

class Interpreter {
  private readonly running = new Set<Operation>();
  private listener: RunListener | undefined;
  private depth = 0;
  private readonly meter: MeteredNumerics;
  /** Within a loop or a recursion. Other work ends by itself, so it is not counted. */
  private isRepeating = false;
  /** Within a turn of a loop that is not its last. */
  private isPassing = false;
  private readonly spares: Spares;

  constructor(
    private readonly options: InterpreterOptions,
    private readonly variables = new Map<string, Tensor>(),
  ) {
    this.listener = options.listener;
    this.meter = new MeteredNumerics(options.numerics);
    this.spares = new Spares(options.ops);
  }

  private runnableBody(func: Operation): Block {
    const body = bodyOf(func);
    if (!body) throw new EvaluationError(`@${functionName(func)} is only declared`);
    if (!this.options.isSound(func)) throw new EvaluationError(`@${functionName(func)} has errors`);
    return body;
  }

  call(func: Operation, inputs: readonly Tensor[]): Tensor[] {
    const body = this.runnableBody(func);
    if (this.running.has(func)) return this.recurse(body, inputs);
    this.running.add(func);
    const results = this.runBlock(body, inputs, new Map());
    this.running.delete(func);
    return results;
  }

  private recurse(body: Block, inputs: readonly Tensor[]): Tensor[] {
    const { listener } = this;
    this.listener = undefined;
    this.isRepeating = true;
    const results = this.runBlock(body, inputs, new Map());
    this.listener = listener;
    return results;
  }

  private readonly countIteration = (): void => {
    this.isRepeating = true;
    this.options.budget.countIteration();
  };

  private bind(values: readonly Value[], tensors: readonly Tensor[], frame: Frame): void {
    values.forEach((value, i) => {
      const tensor = tensors[i];
      if (!tensor) throw new EvaluationError(`${value.name} is given no value`);
      requireShape(value.type, tensor, value.name);
      this.options.budget.hold(allocationOf(tensor));
      frame.set(value, tensor);
    });
  }

  /** A listener may keep what it is shown, so it is not shown what a later turn is to write into. */
  private mayShow(tensors: readonly Tensor[]): boolean {
    const { spares } = this;
    if (!spares.isInUse) return true;
    if (this.isPassing) return !tensors.some(spares.has);
    tensors.forEach(spares.share);
    return true;
  }

  private runRegion({ blocks: [entry] }: Region, inputs: readonly Tensor[], frame: Frame, isPassing = false): Tensor[] {
    const wasPassing = this.isPassing;
    this.isPassing ||= isPassing;
    const yielded = entry ? this.runBlock(entry, inputs, frame) : [];
    this.isPassing = wasPassing;
    return yielded;
  }

  private runBlock(block: Block, inputs: readonly Tensor[], frame: Frame): Tensor[] {
    if (++this.depth > LIMITS.nesting)
      throw new EndlessRun(
        `calls and regions are nested past the limit of ${LIMITS.nesting}, as in a recursion that never ends`,
      );
    this.bind(block.arguments, inputs, frame);
    if (this.mayShow(inputs)) this.listener?.enterBlock?.(block, inputs);
    const dead = deadAfterEachOp(block);
    let yielded: Tensor[] = [];
    block.operations.forEach((op, place) => {
      yielded = this.runOp(op, frame) ?? yielded;
      this.free(dead[place]!, frame);
    });
    this.free(block.arguments, frame);
    this.depth--;
    return yielded;
  }

  private free(values: readonly Value[], frame: Frame): void {
    for (const value of values) {
      this.options.budget.release(allocationOf(frame.get(value)!));
      frame.delete(value);
    }
  }

  /** As if the function that holds the op were running. */
  runInFunction(op: Operation, frame: Frame): void {
    this.running.add(parentOp(op)!);
    this.depth++;
    this.runOp(op, frame);
  }

  /** Gives the operands of a terminator. */
  private runOp(op: Operation, frame: Frame): Tensor[] | undefined {
    try {
      const definition = this.options.ops.get(op.name);
      if (definition?.handsBack) {
        this.runRegion(op.regions[0]!, [], frame);
        return definition.handsBack(op).map((value) => this.lookUp(value, frame));
      }
      const operands = inputsOf(op, definition).map((value) => this.lookUp(value, frame));
      const spare = definition && this.spares.isInUse ? this.spares.lend(op, definition, operands) : undefined;
      if (definition?.terminator) return operands;
      this.evaluate(op, definition, operands, frame, spare);
      return undefined;
    } catch (error) {
      if (error instanceof RunFailure) error.outermost = op;
      throw error instanceof EvaluationError ? new RunFailure(error, op) : error;
    }
  }

  private lookUp(value: Value, frame: Frame): Tensor {
    const tensor = frame.get(value);
    if (!tensor) throw new EvaluationError(`${value.name} is defined outside the function`);
    return tensor;
  }

  evaluationOf(op: Operation, operands: readonly Tensor[], frame: Frame, spare?: Tensor): Evaluation {
    const { ops, rules, numerics, semantics, budget } = this.options;
    return {
      op,
      operands,
      spare,
      numerics: this.isRepeating ? this.meter : numerics,
      ops,
      rules,
      semantics,
      variables: this.variables,
      countIteration: this.countIteration,
      operand: (position) => operands[position]!,
      result: (shape, position = 0) => ({ element: storedElement(op.results[position]!.type), shape }),
      runRegion: (region, inputs, isPassing) => this.runRegion(region, inputs, frame, isPassing),
      call: (name, inputs) => {
        const callee = requireCallee(op, name);
        budget.countIteration();
        return this.call(callee, inputs);
      },
      calleeBody: (name) => this.runnableBody(requireCallee(op, name)),
    };
  }

  private evaluate(
    op: Operation,
    definition: OpDefinition | undefined,
    operands: readonly Tensor[],
    frame: Frame,
    spare: Tensor | undefined,
  ): void {
    const { rules, budget } = this.options;
    if (op.hole) throw new EvaluationError(`Narrowcast does not know where ${op.name} leads`);
    if (!definition?.evaluate) throw new EvaluationError(`${op.name} is not an op that Narrowcast can run`);
    recheckDynamic(op, definition, operands, rules);
    const { isRepeating } = this;
    const evaluation = this.evaluationOf(op, operands, frame, spare);
    this.listener?.beforeOp?.(op);
    const results = definition.evaluate(evaluation);
    if (definition.expects) this.options.listener?.onExpectation?.(op, definition.expects(evaluation));
    if (definition.constantAttribute) exemptOwnData(op.results[0]!, results[0]!);
    this.isRepeating = isRepeating;
    if (isRepeating) budget.countSteps(this.meter.takeSteps());
    const printer = definition.printer?.(op);
    if (printer) this.options.listener?.onPrint?.(printer, operands);
    if (!definition.control) this.spares.settle(definition, operands, results, spare, this.isPassing);
    const { updates } = definition;
    const replaced = updates !== undefined && op.results.length === 0 ? [op.operands[updates]!] : undefined;
    if (replaced) this.free(replaced, frame);
    this.bind(replaced ?? op.results, results, frame);
    if (this.mayShow(operands) && this.mayShow(results)) this.listener?.afterOp?.(evaluation, results);
  }
}

/** Runs a verified function. Throws `RunFailure` where it cannot go on. */
export function runFunction(func: Operation, inputs: readonly Tensor[], options: InterpreterOptions): Tensor[] {
  try {
    return new Interpreter(options).call(func, inputs);
  } catch (error) {
    throw error instanceof EvaluationError ? new RunFailure(error, func) : error;
  }
}

/** Runs one op of a function's own body, given the values that it and its regions use. Throws `RunFailure`. */
export function runOperation(
  op: Operation,
  inputs: ReadonlyMap<Value, Tensor>,
  variables: Map<string, Tensor>,
  options: InterpreterOptions,
): void {
  new Interpreter(options, variables).runInFunction(op, new Map(inputs));
}

/** What an op that is no branch, loop or call would be given, to evaluate it again. */
export function evaluationOf(op: Operation, operands: readonly Tensor[], options: InterpreterOptions): Evaluation {
  const frame = new Map(inputsOf(op, options.ops.get(op.name)).map((value, i) => [value, operands[i]!]));
  return new Interpreter(options).evaluationOf(op, operands, frame);
}
