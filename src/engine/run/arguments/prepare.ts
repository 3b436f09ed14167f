// A function's arguments, from the user's settings. A part of a setting that cannot be used is reported and passed over.
import { fromPlainTensor } from '../../data';
import { SATURATING, createRandom, createSampler } from '../../formats';
import { allocationOf, concreteType, isOpen, smallShape, storedElement } from '../../interpreter';
import type { Budget } from '../../interpreter';
import { elementCount } from '../../ir';
import type { Shape, Value } from '../../ir';
import { EvaluationError, valueReader } from '../../tensor';
import type { Layout, Numerics, Reader, Tensor } from '../../tensor';
import type { Callable, Shapes } from '../shape-inference';
import { fingerprintOf } from '../signature';
import { bindShape, grantShapes, roomForEveryCode } from './chosen-shapes';
import type { ShapeWish } from './chosen-shapes';
import { applyEdit, editedReader } from './edits';
import { fitArgument } from './fit-data';
import { automaticValues, everyCode } from './generate';
import type { ArgumentSetting, DataByHash, ElementEdit, InputProblem, StoredData } from './settings';
import { needOf } from './uses';
import type { Need } from './uses';

interface InputOptions {
  readonly numerics: Numerics;
  readonly budget: Budget;
  readonly seed: number;
  /** Arguments that already have a value. */
  readonly given: ReadonlyMap<Value, Tensor>;
  /** Those of this function. */
  readonly settings: readonly ArgumentSetting[];
  readonly data?: DataByHash;
  readonly onProblem?: (problem: InputProblem) => void;
  /** Gives what an earlier run made under this signature, if one did. */
  readonly remember?: <Made>(signature: string, make: () => Made) => Made;
}

export interface PreparedArgument {
  readonly tensor: Tensor;
  /** All that its values depend on, unless it was `given`. */
  readonly signature: string;
  /** Reads the user's numbers as they were before the type rounded them. Absent where all are generated. */
  readonly original?: () => Reader;
}

function tensorNamed({ sha256, origin, shape, format }: StoredData, data: DataByHash | undefined): Tensor {
  const bytes = data?.get(sha256);
  if (!bytes) throw new EvaluationError(`${origin} did not travel in the link. Drop or paste it here`);
  return fromPlainTensor({ shape, format, bytes });
}

class ArgumentBuilder {
  /** The user's data, for as long as it is found to fit. */
  private data: Tensor | undefined;
  private readonly setting: ArgumentSetting | undefined;

  constructor(
    private readonly argument: Value,
    private readonly callable: Callable,
    private readonly options: InputOptions,
  ) {
    this.setting = options.settings.find(({ name }) => name === argument.name);
  }

  private report(part: InputProblem['part'], message: string): void {
    this.options.onProblem?.({ name: this.argument.name, part, message });
  }

  private remember<Made>(signature: string, make: () => Made): Made {
    return this.options.remember ? this.options.remember(signature, make) : make();
  }

  private attempt<Result>(part: InputProblem['part'], action: () => Result): Result | undefined {
    try {
      return action();
    } catch (error) {
      if (!(error instanceof EvaluationError)) throw error;
      this.report(part, error.message);
      return undefined;
    }
  }

  /** Also reads the user's data, which brings a shape of its own. */
  wishes(): ShapeWish[] {
    const { argument, setting } = this;
    if (!setting) return [];
    const { source, shape: sizes } = setting;
    const bound = sizes && isOpen(argument) ? this.attempt('shape', () => bindShape(argument, sizes)) : undefined;
    if (source.kind === 'data') {
      const narrowed = bound ? { ...argument, type: concreteType(argument.type, bound) } : argument;
      const fit = (): Tensor => fitArgument(this.options.numerics, narrowed, tensorNamed(source, this.options.data));
      this.data = this.attempt('data', () => this.remember(fingerprintOf(['data', narrowed.type, source]), fit));
    }
    const refuseData = (reason: string): void => {
      this.data = undefined;
      this.report('data', reason);
    };
    if (this.data) return [{ argument, shape: this.data.shape, onRefused: refuseData }];
    const roomy = source.kind === 'every-code' ? roomForEveryCode(argument, bound) : undefined;
    return [
      ...(bound ? [{ argument, shape: bound, onRefused: (reason: string) => this.report('shape', reason) }] : []),
      ...(roomy ? [{ argument, shape: roomy }] : []),
    ];
  }

  private generate(layout: Layout, need: Need | undefined): Tensor {
    const { numerics, seed } = this.options;
    const random = createRandom(seed, this.argument.position);
    const source = this.setting?.source;
    if (!source || source.kind === 'automatic' || source.kind === 'data')
      return automaticValues(numerics, layout, need, random);
    if (source.kind === 'every-code') return everyCode(numerics, layout);
    return numerics.fillReals(layout, createSampler(source, random, elementCount(layout.shape)), SATURATING);
  }

  make(shapes: Shapes): PreparedArgument {
    const { argument, callable, data, setting } = this;
    const { numerics, budget, given, seed } = this.options;
    const shapeOf = (value: Value): Shape => shapes.get(value) ?? smallShape(value);
    const layout = { element: storedElement(argument.type), shape: shapeOf(argument) };
    const ready = given.get(argument) ?? data;
    const need = ready ? undefined : needOf(callable.uses.get(argument)!, callable.ops, shapeOf);
    const drawing = ready ? [] : [seed, argument.position, need];
    const signature = fingerprintOf([argument.type, layout.shape, setting?.source, setting?.edits, drawing]);
    const { tensor, refusals } = this.remember(signature, () => {
      const edits = setting?.edits ?? [];
      const whole = ready && edits.length > 0 ? copyOf(ready) : (ready ?? this.generate(layout, need));
      return { tensor: whole, refusals: edits.map((edit) => refusalOf(numerics, whole, edit)) };
    });
    for (const refusal of refusals) if (refusal !== undefined) this.report('edit', refusal);
    budget.hold(allocationOf(tensor));
    const applied = setting?.edits.filter((_, i) => refusals[i] === undefined) ?? [];
    const source = data && setting?.source.kind === 'data' ? setting.source : undefined;
    const original = (): Reader =>
      editedReader(tensor, applied, valueReader(source ? tensorNamed(source, this.options.data) : tensor));
    return { tensor, signature, original: source || applied.length > 0 ? original : undefined };
  }
}

function copyOf(tensor: Tensor): Tensor {
  const { codes, scales, undefinedElements: open } = tensor;
  const undefinedElements = open && { ...open, marks: open.marks.slice() };
  return { ...tensor, codes: codes.slice(), scales: scales?.slice(), undefinedElements };
}

/** Applies an edit, or says why it cannot. */
function refusalOf(numerics: Numerics, tensor: Tensor, edit: ElementEdit): string | undefined {
  try {
    applyEdit(numerics, tensor, edit);
    return undefined;
  } catch (error) {
    if (!(error instanceof EvaluationError)) throw error;
    return `[${edit.at.join(', ')}]: ${error.message}`;
  }
}

export function prepareArguments(callable: Callable, options: InputOptions): PreparedArgument[] {
  const builders = [...callable.uses.keys()].map((argument) => new ArgumentBuilder(argument, callable, options));
  const fixed = new Map([...options.given].map(([argument, { shape }]) => [argument, shape]));
  const wishes = builders.flatMap((builder) => builder.wishes());
  const shapes = grantShapes(callable, fixed, wishes);
  return builders.map((builder) => builder.make(shapes));
}
