// Scalars that change in place, so that an op in a body is evaluated once and then repeated for each point.
import { NEAREST_EVEN } from '../formats';
import type { Format } from '../formats';
import { allocateCodes } from '../ir';
import type { Codes } from '../ir';
import type { Factors } from './accumulator';
import { TensorBuilder } from './builder';
import { MOST_REASONS } from './marks';
import type { Precision } from './numerics';
import { valueReader } from './read';
import type { Reader } from './read';
import { StoredNumerics } from './stored-numerics';
import { checkedCount, undefinedReason } from './tensor';
import type { Layout, Tensor } from './tensor';
import { realWriter } from './write';

/** A tensor whose elements and marks may be overwritten. None leaves the op that made it. */
export interface Cell extends Tensor {
  readonly undefinedElements: { readonly reasons: string[]; readonly marks: Uint8Array };
}

/** What one `evaluate` did. */
export interface Capture {
  /** Each computes a result again, from what the operands hold by then. */
  readonly steps: (() => void)[];
  /** What it read outside those steps, and so would not read again. */
  readonly readOnce: Set<Tensor>;
  /** It filled a result in a way that leaves no step. */
  isIncomplete: boolean;
}

const newCapture = (): Capture => ({ steps: [], readOnce: new Set(), isIncomplete: false });

function newCell({ element, shape }: Layout, format: Format): Cell {
  const count = checkedCount(shape);
  const undefinedElements = { reasons: [], marks: new Uint8Array(count) };
  return { element, shape, format, codes: allocateCodes(format, count), undefinedElements };
}

function mark({ undefinedElements: { reasons, marks } }: Cell, index: number, reason: string): void {
  if (marks.length === 1) reasons.length = 0;
  if (reasons.length < MOST_REASONS && !reasons.includes(reason)) reasons.push(reason);
  marks[index] = reasons.indexOf(reason) + 1 || MOST_REASONS;
}

class CellBuilder extends TensorBuilder {
  capture = newCapture();
  /** Set while a step runs. */
  target: Cell | undefined;

  override readonly markUndefined = (reason: string): void => {
    if (this.target?.undefinedElements.marks[this.index] === 0) mark(this.target, this.index, reason);
  };

  override build(layout: Layout, format: Format, prepare: (codes: Codes) => (index: number) => void): Tensor {
    const cell = newCell(layout, format);
    const [fill, { marks }] = [prepare(cell.codes), cell.undefinedElements];
    const step = (): void => {
      this.target = cell;
      for (let index = 0; index < marks.length; index++) {
        marks[(this.index = index)] = 0;
        fill(index);
      }
      this.target = undefined;
    };
    this.capture.steps.push(step);
    step();
    return cell;
  }

  override buildAtOnce(layout: Layout, format: Format, fill: (codes: Codes) => void): Tensor {
    this.capture.isIncomplete = true;
    return super.buildAtOnce(layout, format, fill);
  }
}

/** No value inside a body is shown, so here whatever is computed from an undefined element is undefined too. */
export class CellNumerics extends StoredNumerics {
  protected override readonly leastKernelElements = Infinity;

  constructor(
    precision: Precision,
    private readonly cells = new CellBuilder(() => {}),
  ) {
    super(precision, undefined, undefined, cells);
  }

  capture(evaluate: () => Tensor[]): Capture & { readonly results: Tensor[] } {
    const outer = this.cells.capture;
    const capture = (this.cells.capture = newCapture());
    const results = evaluate();
    this.cells.capture = outer;
    return { ...capture, results };
  }

  cell(layout: Layout): Cell {
    return newCell(layout, this.storageFormat(layout.element));
  }

  /** A function that copies one element with its mark. */
  copier(target: Cell, source: Tensor): (to: number, from: number) => void {
    const [codes, { marks }, sourceMarks] = [target.codes, target.undefinedElements, source.undefinedElements?.marks];
    // Without rounding, cells are f64 while a constant keeps its type.
    const isAlike = target.format === source.format;
    const write = isAlike ? undefined : realWriter(target.format, codes, NEAREST_EVEN, () => {});
    const read = isAlike ? undefined : valueReader(source);
    return (to, from) => {
      if (write) write(to, read!(from));
      else codes[to] = source.codes[from]!;
      if (sourceMarks?.[from]) mark(target, to, undefinedReason(source, from)!);
      else marks[to] = 0;
    };
  }

  copyOf(source: Tensor): Cell {
    const cell = this.cell(source);
    const copy = this.copier(cell, source);
    for (let index = 0; index < cell.codes.length; index++) copy(index, index);
    return cell;
  }

  private watched<Element>(tensor: Tensor, read: Reader<Element>): Reader<Element> {
    const [{ cells }, marks] = [this, tensor.undefinedElements?.marks];
    return (index) => {
      if (!cells.target) cells.capture.readOnce.add(tensor);
      else if (marks?.[index]) cells.markUndefined(undefinedReason(tensor, index)!);
      return read(index);
    };
  }

  override reals(tensor: Tensor): Reader {
    return this.watched(tensor, super.reals(tensor));
  }

  override integers(tensor: Tensor, signed?: boolean): Reader<bigint> {
    return this.watched(tensor, super.integers(tensor, signed));
  }

  override codes(tensor: Tensor): Reader<bigint> {
    return this.watched(tensor, super.codes(tensor));
  }

  override factors(tensor: Tensor, zeroPoint?: number): Factors {
    this.cells.capture.readOnce.add(tensor);
    return super.factors(tensor, zeroPoint);
  }

  override convert(...given: Parameters<StoredNumerics['convert']>): Tensor {
    const [source] = given;
    const result = super.convert(...given) as Cell;
    const marks = source.undefinedElements?.marks;
    const passOnMarks = (): void => {
      for (let i = 0; marks && i < marks.length; i++) if (marks[i]) mark(result, i, undefinedReason(source, i)!);
    };
    this.cells.capture.steps.push(passOnMarks);
    passOnMarks();
    return result;
  }
}
