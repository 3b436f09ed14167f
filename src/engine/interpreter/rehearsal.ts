// A run of shapes alone, which tells how far a choice of sizes gets.
import { elementCount } from '../ir';
import type { Operation, Shape, Value } from '../ir';
import { EvaluationError, StoredNumerics } from '../tensor';
import type { Tensor } from '../tensor';
import { Budget } from './budget';
import { HollowNumerics, MOST_STEERING_ELEMENTS } from './hollow-numerics';
import { RunFailure, runFunction, storedElement } from './interpreter';
import type { RunOptions } from './interpreter';
import { needOf } from './needs';
import { ShapeMismatch, smallShape } from './shapes';
import type { Use } from './uses';

export type Shapes = ReadonlyMap<Value, Shape>;

export interface Stage extends Pick<RunOptions, 'ops' | 'rules' | 'scaleReading' | 'isSound'> {
  readonly func: Operation;
  readonly uses: ReadonlyMap<Value, readonly Use[]>;
}

export interface Rehearsal {
  /** Of the arguments, and of each value that was reached. */
  readonly shapes: Shapes;
  /** The ops that ran, plus a fraction for one that nearly did. */
  readonly progress: number;
  readonly failure?: RunFailure;
}

/** A loop that has turned this often has shown its shapes. */
const MOST_TURNS = 64;

export function rehearse(stage: Stage, chosen: Shapes, numerics: HollowNumerics): Rehearsal {
  const shapes = new Map(chosen);
  const record = (values: readonly Value[], tensors: readonly Tensor[]): void =>
    values.forEach((value, i) => shapes.set(value, tensors[i]!.shape));
  const standIn = ([argument, uses]: [Value, readonly Use[]]): Tensor => {
    const layout = { element: storedElement(argument.type), shape: chosen.get(argument)! };
    const maySteer = elementCount(layout.shape) <= MOST_STEERING_ELEMENTS;
    const need = maySteer && needOf(uses, stage.ops, (value) => chosen.get(value) ?? smallShape(value));
    if (!need || need.kind !== 'values') return numerics.hollow(layout);
    return new StoredNumerics().fillReals(layout, (index) => need.values[index % need.values.length] ?? 0);
  };
  let progress = 0;
  try {
    runFunction(stage.func, [...stage.uses].map(standIn), {
      ...stage,
      numerics,
      budget: new Budget(MOST_TURNS, Infinity),
      listener: {
        enterBlock: (block, inputs) => record(block.arguments, inputs),
        afterOp({ op }, results) {
          record(op.results, results);
          progress++;
        },
      },
    });
    return { shapes, progress };
  } catch (error) {
    const failure = error instanceof EvaluationError ? new RunFailure(error, stage.func) : error;
    if (!(failure instanceof RunFailure)) throw error;
    // Any other failure came after the op's checks had passed.
    const closeness = failure.cause instanceof ShapeMismatch ? failure.cause.closeness : 1 / 2;
    return { shapes, progress: progress + closeness, failure };
  }
}
