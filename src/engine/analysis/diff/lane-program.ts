// The two functions as one program on single elements. A lane is one position in the results, and each step says what
// it is in every lane. What both functions compute alike is one step.
import { elementCount, tensorType } from '../../ir';
import type { Operation, Type, Value } from '../../ir';
import type { OpDefinition } from '../../opdef';
import { runSettingsOf, fingerprintOf } from '../../run';
import { undefinedReason } from '../../tensor';
import type { Reader, Tensor } from '../../tensor';
import { NotLanewise, isFlow } from './dataflow';
import type { Application, Dataflow, Flow, Trap } from './dataflow';
import { haveEqualCodes } from './findings';
import type { Side } from './side';

/** For each lane, an index into some value. Equal ones are one object. */
export type Places = Uint32Array;

/** Steps are named by their places in the program. */
export type Step = { readonly element: Type; readonly inputs: readonly number[] } & (
  | { readonly kind: 'argument'; readonly position: number; readonly places: Places }
  /** Without `places`, all its elements are alike. */
  | { readonly kind: 'constant'; readonly tensor: Tensor; readonly places?: Places }
  | { readonly kind: 'choice' }
  /** It gives all the op's results. An operand is a step or a parameter. */
  | {
      readonly kind: 'op';
      readonly side: Side;
      readonly op: Operation;
      readonly definition: OpDefinition;
      readonly operands: readonly (number | Tensor)[];
    }
  /** One result of an op that has several. */
  | { readonly kind: 'result'; readonly position: number }
);

export interface LaneSide {
  readonly results: readonly number[];
  readonly traps: readonly Trap<number>[];
}

export interface LaneProgram {
  readonly lanes: number;
  readonly steps: readonly Step[];
  readonly sides: readonly [before: LaneSide, after: LaneSide];
}

/** Of all `Places` together, and of the steps. */
const MOST_PLACES = 2 ** 26;
const MOST_STEPS = 20_000;

function isUniform({ codes, undefinedElements }: Tensor): boolean {
  const isAlike = (list: ArrayLike<number | bigint>): boolean => {
    for (let i = 1; i < list.length; i++) if (list[i] !== list[0]) return false;
    return true;
  };
  return isAlike(codes) && isAlike(undefinedElements?.marks ?? []);
}

function covers(places: Places, count: number): boolean {
  const seen = new Uint8Array(count);
  for (const place of places) seen[place] = 1;
  return !seen.includes(0);
}

const onLanes = (value: Value, element: Type): Value => ({ ...value, type: tensorType(undefined, element) });

class Builder {
  readonly steps: Step[] = [];
  private readonly byKey = new Map<string, number>();
  private readonly allPlaces: Places[] = [];
  private readonly lowered = new Map<Flow | Application, Map<Places, number>>();
  private readonly tensorNumbers = new Map<Tensor['codes'], number>();
  private side!: Side;

  constructor(private readonly lanes: number) {}

  private placesBy(place: Reader): Places {
    const places = new Uint32Array(this.lanes);
    for (let lane = 0; lane < places.length; lane++) places[lane] = place(lane);
    const known = this.allPlaces.find((other) => haveEqualCodes(other, places));
    if (!known && this.allPlaces.push(places) * this.lanes > MOST_PLACES) throw new NotLanewise();
    return known ?? places;
  }

  /** A value with fewer elements than there are lanes is gone through again and again. */
  private throughout({ shape }: Flow): Places {
    const count = elementCount(shape);
    if (count === 0 || count > this.lanes) throw new NotLanewise();
    return this.placesBy((lane) => lane % count);
  }

  private add(identity: unknown[], step: Step): number {
    const key = fingerprintOf([step.kind, step.element, step.inputs, identity]);
    if (!this.byKey.has(key)) this.byKey.set(key, this.steps.push(step) - 1);
    if (this.steps.length > MOST_STEPS) throw new NotLanewise();
    return this.byKey.get(key)!;
  }

  private once(source: Flow | Application, places: Places, make: () => number): number {
    if (!this.lowered.has(source)) this.lowered.set(source, new Map());
    const known = this.lowered.get(source)!;
    if (!known.has(places)) known.set(places, make());
    return known.get(places)!;
  }

  private constant({ element }: Flow, tensor: Tensor, places?: Places): number {
    if (!this.tensorNumbers.has(tensor.codes)) this.tensorNumbers.set(tensor.codes, this.tensorNumbers.size);
    const identity = places
      ? [this.tensorNumbers.get(tensor.codes), this.allPlaces.indexOf(places), tensor.undefinedElements]
      : [tensor.codes[0], undefinedReason(tensor, 0)];
    return this.add([!places, identity], { kind: 'constant', element, inputs: [], tensor, places });
  }

  private apply({ op, definition, operands: given }: Application, element: Type, places: Places): number {
    const operands = given.map((operand) => (isFlow(operand) ? this.lower(operand, places) : operand));
    const lifted = {
      ...op,
      operands: op.operands.map((value, i) => (isFlow(given[i]!) ? onLanes(value, given[i].element) : value)),
    };
    const { side } = this;
    const identity = [
      op.name,
      op.attributes,
      op.results.map(({ type }) => type),
      operands,
      runSettingsOf(side.request),
    ];
    const inputs = operands.filter((operand) => typeof operand === 'number');
    return this.add(identity, { kind: 'op', element, inputs, side, op: lifted, definition, operands });
  }

  private lower(flow: Flow, places: Places): number {
    return this.once(flow, places, () => {
      const { element } = flow;
      let source = flow;
      while (source.kind === 'moved') source = source.source;
      if (source.kind === 'constant' && isUniform(source.tensor)) return this.constant(flow, source.tensor);
      switch (flow.kind) {
        case 'argument': {
          const { position } = flow;
          const step = { kind: 'argument', element, inputs: [], position, places } as const;
          return this.add([position, this.allPlaces.indexOf(places)], step);
        }
        case 'constant':
          return this.constant(flow, flow.tensor, places);
        case 'moved':
          return this.lower(
            flow.source,
            this.placesBy((lane) => flow.place(places[lane]!)),
          );
        case 'chosen':
          return this.add([], {
            kind: 'choice',
            element,
            inputs: flow.operands.map((part) => this.lower(part, places)),
          });
        case 'computed': {
          const { application, position } = flow;
          const all = this.once(application, places, () => this.apply(application, element, places));
          if (application.op.results.length === 1) return all;
          return this.add([position], { kind: 'result', element, inputs: [all], position });
        }
      }
    });
  }

  /** A trap counts in all the elements of its value, whether or not a result needs them. */
  private trapsOf({ value, guards, cause }: Trap<Flow>): Trap<number>[] {
    const demanded = [...(this.lowered.get(value)?.keys() ?? [])];
    if (!demanded.some((places) => covers(places, elementCount(value.shape)))) demanded.push(this.throughout(value));
    return demanded.map((places) => ({
      cause,
      value: this.lower(value, places),
      guards: guards.map(({ condition, holds }) => ({ condition: this.lower(condition, places), holds })),
    }));
  }

  build(side: Side, dataflow: Dataflow): LaneSide {
    this.side = side;
    const results = dataflow.results.map((flow) => this.lower(flow, this.throughout(flow)));
    return {
      results,
      traps: dataflow.traps
        .toReversed()
        .flatMap((trap) => this.trapsOf(trap))
        .toReversed(),
    };
  }
}

/** Throws `NotLanewise`. */
export function laneProgramOf(sides: readonly [Side, Side], dataflows: readonly Dataflow[]): LaneProgram {
  const lanes = Math.max(...dataflows[0]!.results.map(({ shape }) => elementCount(shape)));
  const builder = new Builder(lanes);
  try {
    const [before, after] = sides.map((side, i) => builder.build(side, dataflows[i]!));
    return { lanes, steps: builder.steps, sides: [before!, after!] };
  } catch (error) {
    // A chain of ops can be longer than the stack.
    throw error instanceof RangeError ? new NotLanewise() : error;
  }
}
