import {
  DYNAMIC,
  compatibleShapes,
  elementOf,
  operandType,
  printDimension,
  resultType,
  sameType,
  shapeOf,
  tensorType,
} from '../../../ir';
import type { Operation, Remedy, Shape, Type } from '../../../ir';
import { retypeResult } from '../../../opdef';
import type { Finding } from '../../../opdef';

export const operandShape = (op: Operation, position: number): Shape | undefined => shapeOf(operandType(op, position));
export const resultShape = (op: Operation, position = 0): Shape | undefined => shapeOf(resultType(op, position));

/** `DYNAMIC` where the shape is unranked. */
export const sizeAt = (shape: Shape | undefined, axis: number): number => shape?.at(axis) ?? DYNAMIC;

/** Whether two sizes are both known, and differ. */
export const sizesClash = (a: number, b: number): boolean => a !== DYNAMIC && b !== DYNAMIC && a !== b;

/** Offers to give a result this shape, if it is one that a type can have. */
export function reshapeResult(op: Operation, shape: Shape | undefined, position = 0): Remedy[] {
  if (!shape?.every((size) => size === DYNAMIC || (size > 0 && Number.isSafeInteger(size)))) return [];
  return retypeResult(tensorType(shape, elementOf(resultType(op, position))), position);
}

export const printShape = (shape: Shape): string => shape.map(printDimension).join(', ');

/** `noun` is what upstream's message calls the right shape. */
export function resultShapeFault(op: Operation, wanted: Shape | undefined, noun = 'inferred shape'): Finding {
  const written = resultShape(op);
  if (!written || !wanted || compatibleShapes(written, wanted)) return undefined;
  return {
    message: `expected output shape ${printShape(written)} to be compatible with ${noun} ${printShape(wanted)}`,
    remedies: reshapeResult(op, wanted),
  };
}

/** How most TOSA ops compare an inferred result type with the written one. */
export function compatibleResult(inferred: Type, written: Type): boolean {
  return sameType(elementOf(inferred), elementOf(written)) && compatibleShapes(shapeOf(inferred), shapeOf(written));
}
