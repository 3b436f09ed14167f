// How the ops of this folder read their operands and compute one element.
import { F64 } from '../../../formats';
import type { Arithmetic, IntegerFormat, UndefinedListener } from '../../../formats';
import { floatType } from '../../../ir';
import type { Operation, Shape, Type } from '../../../ir';
import { broadcastShapes } from '../../../opdef';
import type { Evaluation } from '../../../opdef';
import { EvaluationError, Formula, broadcastIndex } from '../../../tensor';
import type { Numerics, Reader, Tensor } from '../../../tensor';
import { integerFormatOf } from '../shared';

export function undefinedFor(op: Operation, element: Type): EvaluationError {
  return new EvaluationError(`TOSA does not define ${op.name} for ${element.text}`);
}

export function requireIntegers(op: Operation, element: Type): IntegerFormat {
  const format = integerFormatOf(element);
  if (!format) throw undefinedFor(op, element);
  return format;
}

/** Reads integers as numbers, which is exact up to 53 bits. */
export function smallIntegers(numerics: Numerics, tensor: Tensor, signed: boolean): Reader {
  if (tensor.format.signed === signed) return numerics.reals(tensor);
  const read = numerics.integers(tensor, signed);
  return (index) => Number(read(index));
}

export function broadcastOf(operands: readonly Tensor[]): Shape {
  return operands.reduce<Shape>((joint, { shape }) => broadcastShapes(joint, shape)!, []);
}

/** Reads an operand by the indices of the shape that it is broadcast to. */
export function spread<Element>(read: Reader<Element>, operand: Tensor, shape: Shape): Reader<Element> {
  const locate = broadcastIndex(shape, operand.shape);
  return (index) => read(locate(index));
}

export interface RealContext {
  readonly op: Operation;
  readonly arithmetic: Arithmetic;
  readonly markUndefined: UndefinedListener;
}

export interface IntegerContext {
  readonly op: Operation;
  readonly format: IntegerFormat;
  readonly markUndefined: UndefinedListener;
  /** Marks a result that does not fit as undefined; it is then stored wrapped. */
  readonly inRange: (value: bigint) => bigint;
}

// A block's scale is known only once all its results are, so MX types are rounded only when stored.
export const arithmeticType = (element: Type): Type => (element.kind === 'float' ? element : floatType(F64));

export function realContext({ op, numerics }: Evaluation, element: Type): RealContext {
  const arithmetic = numerics.arithmetic(arithmeticType(element));
  return { op, arithmetic, markUndefined: (reason) => numerics.markUndefined(reason) };
}

export function integerContext({ op, numerics }: Evaluation, format: IntegerFormat): IntegerContext {
  const markUndefined: UndefinedListener = (reason) => numerics.markUndefined(reason);
  const inRange = (value: bigint): bigint => {
    if (value < format.minCode || value > format.maxCode) markUndefined(`the result overflows ${format.name}`);
    return value;
  };
  return { op, format, markUndefined, inRange };
}

/** One result element from the elements of the operands. An op without a kernel for its type does not run. */
export interface Kernels {
  readonly real?: (context: RealContext, a: number, b: number) => number;
  readonly integer?: (context: IntegerContext, a: bigint, b: bigint) => bigint;
  /** The same for many elements at once. `type` is what the arithmetic rounds to. */
  readonly realFormula?: (context: { op: Operation; type: Type }, a: Formula, b: Formula) => Formula | undefined;
  /** For integers of up to 32 bits. */
  readonly integerFormula?: (context: IntegerContext, a: Formula, b: Formula) => Formula | undefined;
}

/** Applies the kernel that suits the result's type to one operand, or to two broadcast together. */
export function mapElements(evaluation: Evaluation, operands: readonly Tensor[], kernels: Kernels): Tensor[] {
  const { op, numerics } = evaluation;
  const { real, integer, realFormula, integerFormula } = kernels;
  const layout = evaluation.result(broadcastOf(operands));
  const format = integerFormatOf(layout.element);
  const reads = (): [Formula, Formula] => [Formula.read(operands[0]!), operands[1] ? Formula.read(operands[1]) : 0];
  if (format && integer) {
    const context = integerContext(evaluation, format);
    const formula = (): Formula | undefined => (format.bits <= 32 ? integerFormula?.(context, ...reads()) : undefined);
    return [
      numerics.map({ layout, formula }, () => {
        const [a, b] = operands.map((operand) => spread(numerics.integers(operand), operand, layout.shape));
        return numerics.fillIntegers(layout, (index) => integer(context, a!(index), b ? b(index) : 0n));
      }),
    ];
  }
  if (format || !real) throw undefinedFor(op, layout.element);
  const formula = (): Formula | undefined => realFormula?.({ op, type: arithmeticType(layout.element) }, ...reads());
  return [
    numerics.map({ layout, formula }, () => {
      const context = realContext(evaluation, layout.element);
      const [a, b] = operands.map((operand) => spread(numerics.reals(operand), operand, layout.shape));
      return numerics.fillReals(layout, (index) => real(context, a!(index), b ? b(index) : 0));
    }),
  ];
}
