import type { Format } from '../formats';
import { LIMITS, elementCount, formatOf } from '../ir';
import type { Codes, Shape, Type } from '../ir';

export interface Layout {
  /** The declared element type. */
  readonly element: Type;
  /** Always static. Empty for a scalar; `[rank]` for a `!tosa.shape`. */
  readonly shape: Shape;
}

/** Elements whose value no standard defines. */
export interface UndefinedElements {
  readonly reasons: readonly string[];
  /** For each element: 0 if it is defined, else 1 + the place of its reason. */
  readonly marks: Uint8Array;
}

/** A run-time value of any type: scalar, vector, tensor or shape. Flat, row-major and never changed once made. */
export interface Tensor extends Layout {
  /** How `codes` is read: the element type's format, or f64 in a run without rounding. */
  readonly format: Format;
  readonly codes: Codes;
  /** One E8M0 code a block, if the element type is block-scaled. */
  readonly scales?: Uint8Array;
  readonly undefinedElements?: UndefinedElements;
}

/** A run cannot go on. The message is for the user. */
export class EvaluationError extends Error {}

export function requireFormat(element: Type): Format {
  const format = formatOf(element);
  if (!format) throw new EvaluationError(`values of type ${element.text} cannot be computed`);
  return format;
}

/** The number of elements of a tensor that is about to be made. */
export function checkedCount(shape: Shape): number {
  if (shape.some((size) => !Number.isInteger(size) || size < 0)) {
    throw new EvaluationError(`the shape [${shape.join(', ')}] is not a valid one`);
  }
  const count = elementCount(shape);
  if (count > LIMITS.tensorElements) {
    throw new EvaluationError(`a tensor of ${shape.join('x')} is past the limit of ${LIMITS.tensorElements} elements`);
  }
  return count;
}

export function undefinedReason({ undefinedElements }: Tensor, index: number): string | undefined {
  return undefinedElements?.reasons[undefinedElements.marks[index]! - 1];
}
