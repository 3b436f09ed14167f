// How each element of a function's results comes from elements of its arguments. The function is run once, and each op
// that it reaches says by its definition what it does with elements. So calls, loops and shapes need no rules here.
import { integerFormat } from '../../formats';
import { RunFailure } from '../../interpreter';
import { I32, allocateCodes, elementCount, sameType } from '../../ir';
import type { Operation, Shape, Type } from '../../ir';
import { broadcastShapes } from '../../opdef';
import type { Evaluation, OpDefinition } from '../../opdef';
import { StoredNumerics, broadcastIndex, poisonous, requireFormat } from '../../tensor';
import type { Reader, Tensor } from '../../tensor';
import { UNDEFINED_CONDITION, UNDEFINED_DIVISOR, evaluateControl, trapOf } from './side';
import type { Side } from './side';

/** The function cannot be compared one element at a time. */
export class NotLanewise extends Error {}

/** A lanewise op on operands of one shape. A parameter is a tensor. */
export interface Application {
  readonly op: Operation;
  readonly definition: OpDefinition;
  readonly operands: readonly (Flow | Tensor)[];
}

export type Flow = { readonly shape: Shape; readonly element: Type } & (
  | { readonly kind: 'argument'; readonly position: number }
  | { readonly kind: 'constant'; readonly tensor: Tensor }
  | { readonly kind: 'moved'; readonly source: Flow; readonly place: Reader }
  | { readonly kind: 'computed'; readonly application: Application; readonly position: number }
  | { readonly kind: 'chosen'; readonly operands: readonly [condition: Flow, onTrue: Flow, onFalse: Flow] }
);

export const isFlow = (operand: Flow | Tensor): operand is Flow => 'kind' in operand;

export interface Guard<Condition> {
  readonly condition: Condition;
  readonly holds: boolean;
}

/** Where a run becomes undefined as a whole, if the branches on the way there are taken. */
export interface Trap<Value> {
  readonly value: Value;
  readonly guards: readonly Guard<Value>[];
  /** The reasons that count among those of the op that gave the value, or else what any undefined element means. */
  readonly cause: readonly string[] | string;
}

export interface Dataflow {
  readonly results: readonly Flow[];
  readonly traps: readonly Trap<Flow>[];
}

/** Loops are unrolled, so there has to be an end. */
const MOST_OPS = 5000;

function demand(holds: unknown): asserts holds {
  if (!holds) throw new NotLanewise();
}

const constantFlow = (tensor: Tensor): Flow => ({ kind: 'constant', tensor, ...layoutOf(tensor) });
const layoutOf = ({ element, shape }: Tensor): Pick<Flow, 'element' | 'shape'> => ({ element, shape });

const moved = (source: Flow, shape: Shape, place: Reader): Flow => ({
  kind: 'moved',
  source,
  shape,
  element: source.element,
  place,
});

function spread(flow: Flow, shape: Shape): Flow {
  if (flow.shape.join() === shape.join()) return flow;
  if (elementCount(flow.shape) === 1) return moved(flow, shape, () => 0);
  demand(broadcastShapes(shape, flow.shape)?.join() === shape.join());
  return moved(flow, shape, broadcastIndex(shape, flow.shape));
}

class Tracer {
  readonly traps: Trap<Flow>[] = [];
  private readonly flows = new WeakMap<Tensor, Flow>();
  private guards: readonly Guard<Flow>[] = [];
  /** Within a body that runs for each element: the shape of the results. Its scalars stand for so many elements. */
  private points: Shape | undefined;
  private count = 0;

  /** Flows go by the identity of tensors, so each gets one of its own. */
  bind(tensor: Tensor, flow: Flow): Tensor {
    demand(flow.kind === 'constant' || !tensor.scales);
    const own = { ...tensor };
    this.flows.set(own, flow);
    return own;
  }

  flowOf(tensor: Tensor): Flow {
    const flow = this.flows.get(tensor);
    demand(flow);
    return flow;
  }

  private isConstant = (tensor: Tensor): boolean => this.flowOf(tensor).kind === 'constant';

  private addTrap(flow: Flow, cause: Trap<Flow>['cause']): void {
    const value = spread(flow, this.points ?? flow.shape);
    const guards = this.guards.map(({ condition, holds }) => ({ condition: spread(condition, value.shape), holds }));
    this.traps.push({ value, guards, cause });
  }

  readonly evaluate = (definition: OpDefinition, given: Evaluation): Tensor[] => {
    demand(++this.count <= MOST_OPS && !definition.variableAccess);
    // Constants are kept, so nothing may be written in place.
    const evaluation = { ...given, spare: undefined };
    const { operands } = evaluation;
    if (definition.callee) return definition.evaluate!(evaluation);
    if (definition.control) return this.control(definition, evaluation);
    const results = definition.evaluate!(evaluation).map(poisonous);
    if (operands.slice(definition.readsShape ? 1 : 0).every(this.isConstant)) {
      demand(trapOf(definition, operands, results) === undefined);
      return results.map((tensor) => this.bind(tensor, constantFlow(tensor)));
    }
    demand(!this.points || [...operands, ...results].every(({ shape }) => shape.length === 0));
    const flows = definition.lanewise
      ? this.lanewise(definition, evaluation, results)
      : definition.pointsOf
        ? this.pointwise(definition, evaluation, results)
        : this.rearranged(definition, evaluation, results);
    return results.map((tensor, i) => this.bind(tensor, flows[i]!));
  };

  private lanewise(definition: OpDefinition, { op, operands }: Evaluation, results: readonly Tensor[]): Flow[] {
    const { parameters = [], chooses } = definition.lanewise!;
    const shape = this.points ?? results[0]!.shape;
    demand(operands.every(({ scales }) => !scales));
    const matched = operands.map((tensor, position) => {
      if (!parameters.includes(position)) return spread(this.flowOf(tensor), shape);
      demand(this.isConstant(tensor) && !tensor.undefinedElements);
      return tensor;
    });
    if (chooses)
      return [{ kind: 'chosen', shape, element: results[0]!.element, operands: matched as [Flow, Flow, Flow] }];
    const application = { op, definition, operands: matched };
    const flows = results.map(({ element }, position): Flow => ({
      kind: 'computed',
      shape,
      element,
      application,
      position,
    }));
    if (definition.traps) {
      this.addTrap(matched.at(-1) as Flow, UNDEFINED_DIVISOR);
      this.addTrap(flows[0]!, definition.traps);
    }
    return flows;
  }

  /** Moves the numbers of the places in place of the elements. They start at 1, so that any padding shows. */
  private rearranged(definition: OpDefinition, evaluation: Evaluation, results: readonly Tensor[]): Flow[] {
    const [source, ...others] = evaluation.operands;
    demand(definition.passesOn === 'rearrangement' && !this.points);
    const isPosition = (tensor: Tensor): boolean =>
      this.isConstant(tensor) && tensor.element.kind === 'index' && source!.element.kind !== 'index';
    demand(others.every(isPosition) && results.every(({ element }) => sameType(element, source!.element)));
    const codes = new Uint32Array(source!.codes.length).map((_, place) => place + 1);
    const operands = [{ element: I32, shape: source!.shape, format: integerFormat(32, true), codes }, ...others];
    const places = definition.evaluate!({
      ...evaluation,
      operands,
      numerics: new StoredNumerics(),
      operand: (position) => operands[position]!,
      result: (shape) => ({ element: I32, shape }),
    });
    return places.map(({ shape, codes: numbers, undefinedElements }) => {
      demand(numbers instanceof Uint32Array && !undefinedElements && !numbers.includes(0));
      return moved(this.flowOf(source!), shape, (index) => numbers[index]! - 1);
    });
  }

  /** Follows the body through its first point. */
  private pointwise(definition: OpDefinition, evaluation: Evaluation, results: readonly Tensor[]): Flow[] {
    const [places, { shape }] = [definition.pointsOf!(evaluation), results[0]!];
    demand(places && !this.points && elementCount(shape) > 0);
    const region = evaluation.op.regions[0]!;
    const elements = region.blocks[0]!.arguments.map((_, position) => {
      const [operand, place] = [evaluation.operand(position), places[position]!];
      const first = { ...operand, shape: [], codes: operand.codes.slice(place(0), place(0) + 1) };
      return this.bind({ ...first, undefinedElements: undefined }, moved(this.flowOf(operand), shape, place));
    });
    this.points = shape;
    const yielded = evaluation.runRegion(region, elements);
    this.points = undefined;
    return yielded.map((tensor) => spread(this.flowOf(tensor), shape));
  }

  private control(definition: OpDefinition, evaluation: Evaluation): Tensor[] {
    const { op, operands } = evaluation;
    const [decider, ...others] = definition.control!.decidedBy(op);
    const position = others.length === 0 && decider ? op.operands.indexOf(decider) : -1;
    const condition = operands[position];
    if (condition?.format.bits === 1 && condition.codes.length === 1 && !this.isConstant(condition))
      return this.bothBranches(definition, evaluation, position);
    // All that such an op makes itself are the counters of its turns.
    const own = (tensor: Tensor): Tensor =>
      this.flows.has(tensor) || tensor.shape.length > 0 ? tensor : this.bind(tensor, constantFlow(tensor));
    const runRegion: Evaluation['runRegion'] = (region, inputs) => evaluation.runRegion(region, inputs.map(own));
    return evaluateControl(definition, { ...evaluation, runRegion }, (tensor) =>
      demand(this.isConstant(tensor) && !tensor.undefinedElements),
    );
  }

  private bothBranches(definition: OpDefinition, evaluation: Evaluation, position: number): Tensor[] {
    const [given, outer] = [evaluation.operand(position), this.guards];
    const condition = this.flowOf(given);
    this.addTrap(condition, UNDEFINED_CONDITION);
    const [onTrue, onFalse] = [true, false].map((holds) => {
      const codes = allocateCodes(requireFormat(given.element), 1) as Uint8Array;
      const forced = { ...given, codes: codes.fill(Number(holds)), undefinedElements: undefined };
      const operands = evaluation.operands.with(position, this.bind(forced, constantFlow(forced)));
      this.guards = [...outer, { condition, holds }];
      return this.control(definition, { ...evaluation, operands, operand: (place) => operands[place]! });
    }) as [Tensor[], Tensor[]];
    this.guards = outer;
    return onTrue.map((tensor, i) => {
      demand(tensor.shape.join() === onFalse[i]!.shape.join() && (!this.points || tensor.shape.length === 0));
      const shape = this.points ?? tensor.shape;
      const flows = [condition, this.flowOf(tensor), this.flowOf(onFalse[i]!)].map((flow) => spread(flow, shape));
      return this.bind(tensor, {
        kind: 'chosen',
        shape,
        element: tensor.element,
        operands: flows as [Flow, Flow, Flow],
      });
    });
  }
}

/** `held` arguments are constants. Throws `NotLanewise`. */
export function dataflowOf(side: Side, inputs: readonly Tensor[], held: readonly boolean[]): Dataflow {
  const tracer = new Tracer();
  const bound = inputs.map((tensor, position) =>
    tracer.bind(tensor, held[position] ? constantFlow(tensor) : { kind: 'argument', position, ...layoutOf(tensor) }),
  );
  try {
    const results = side.runWith(side.intercepted(tracer.evaluate), bound).map((tensor) => tracer.flowOf(tensor));
    demand(results.every(({ element }) => element.kind !== 'block-scaled'));
    return { results, traps: tracer.traps };
  } catch (error) {
    // A branch that the real run does not take may not run at all.
    throw error instanceof RunFailure ? new NotLanewise() : error;
  }
}
