// A run of shapes alone. It tells how far a choice of sizes gets, and what a real run would make.
import { MX_BLOCK_SIZE } from '../formats';
import { Budget, RunFailure, ShapeMismatch, runFunction, smallShape, storedElement } from '../interpreter';
import type { Environment } from '../interpreter';
import { allocateCodes, bytesPerCode, elementCount } from '../ir';
import type { Codes, ElementsAttribute, Operation, Shape, Type, Value } from '../ir';
import { EvaluationError, StoredNumerics, checkedCount, requireFormat } from '../tensor';
import type { Factors, Layout, Reader, Tensor } from '../tensor';
import { needOf } from './arguments/uses';
import type { Use } from './arguments/uses';

/** A tensor this small may steer its op, as a row count or a zero point does. */
const MOST_STEERING_ELEMENTS = 16;

/** Computes `!tosa.shape` values and nothing else: all other results are zeros, so a run takes next to no time. */
export class ShapeNumerics extends StoredNumerics {
  protected override readonly leastKernelElements = Infinity;
  private readonly zerosByWidth = new Map<number, Codes>();

  zeros({ element, shape }: Layout): Tensor {
    const [format, count] = [requireFormat(element), checkedCount(shape)];
    let zeros = this.zerosByWidth.get(bytesPerCode(format));
    if (!zeros || zeros.length < count) zeros = allocateCodes(format, count);
    this.zerosByWidth.set(bytesPerCode(format), zeros);
    const scales = element.kind === 'block-scaled' ? new Uint8Array(Math.ceil(count / MX_BLOCK_SIZE)) : undefined;
    return { element, shape, format, codes: zeros.subarray(0, count), scales };
  }

  private isShapeValue({ element, shape }: Layout): boolean {
    return element.kind === 'index' && elementCount(shape) <= MOST_STEERING_ELEMENTS;
  }

  override factors(): Factors {
    return { values: new Float64Array() };
  }

  override fillReals(layout: Layout): Tensor {
    return this.zeros(layout);
  }

  override fillIntegers(layout: Layout, compute: Reader<number | bigint>): Tensor {
    return this.isShapeValue(layout) ? super.fillIntegers(layout, compute) : this.zeros(layout);
  }

  override unspecified(layout: Layout): Tensor {
    return this.zeros(layout);
  }

  override convert({ shape }: Tensor, element: Type): Tensor {
    return this.zeros({ element, shape });
  }

  override readBack(source: Tensor): Tensor {
    return source;
  }

  override move(layout: Layout, sources: readonly Tensor[], locate: Reader): Tensor {
    return this.isShapeValue(layout) ? super.move(layout, sources, locate) : this.zeros(layout);
  }

  override constant(attribute: ElementsAttribute, element: Type = attribute.type.element): Tensor {
    const shape = attribute.type.shape ?? [];
    const maySteer = elementCount(shape) <= MOST_STEERING_ELEMENTS;
    return maySteer ? super.constant(attribute, element) : this.zeros({ element, shape });
  }
}

export type Shapes = ReadonlyMap<Value, Shape>;

/** A function that is about to be run, and the uses of its arguments. */
export interface Callable extends Environment {
  readonly func: Operation;
  readonly uses: ReadonlyMap<Value, readonly Use[]>;
}

export interface InferredShapes {
  /** Of the arguments, and of each value that was reached. */
  readonly shapes: Shapes;
  /** The ops that ran, plus a fraction for one that nearly did. */
  readonly progress: number;
  readonly failure?: RunFailure;
}

/** A loop that has turned this often has shown its shapes. */
const MOST_TURNS = 64;

export function inferShapes(callable: Callable, chosen: Shapes, numerics: ShapeNumerics): InferredShapes {
  const shapes = new Map(chosen);
  const record = (values: readonly Value[], tensors: readonly Tensor[]): void =>
    values.forEach((value, i) => shapes.set(value, tensors[i]!.shape));
  const standIn = ([argument, uses]: [Value, readonly Use[]]): Tensor => {
    const layout = { element: storedElement(argument.type), shape: chosen.get(argument)! };
    const maySteer = elementCount(layout.shape) <= MOST_STEERING_ELEMENTS;
    const need = maySteer && needOf(uses, callable.ops, (value) => chosen.get(value) ?? smallShape(value));
    if (!need || need.kind !== 'values') return numerics.zeros(layout);
    return new StoredNumerics().fillReals(layout, (index) => need.values[index % need.values.length] ?? 0);
  };
  let progress = 0;
  try {
    runFunction(callable.func, [...callable.uses].map(standIn), {
      ...callable,
      numerics,
      budget: Budget.forTurns(MOST_TURNS),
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
    const failure = error instanceof EvaluationError ? new RunFailure(error, callable.func) : error;
    if (!(failure instanceof RunFailure)) throw error;
    // Any other failure came after the op's checks had passed.
    const closeness = failure.cause instanceof ShapeMismatch ? failure.cause.closeness : 1 / 2;
    return { shapes, progress: progress + closeness, failure };
  }
}
