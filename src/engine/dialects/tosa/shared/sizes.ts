import {
  DYNAMIC,
  compatibleShapes,
  elementOf,
  operandType,
  printDimension,
  resultType,
  sameType,
  shapeOf,
} from '../../../ir';
import type { Operation, Shape, Type } from '../../../ir';
import type { Finding } from '../../../opdef';

export const operandShape = (op: Operation, position: number): Shape | undefined => shapeOf(operandType(op, position));
export const resultShape = (op: Operation, position = 0): Shape | undefined => shapeOf(resultType(op, position));

/** `DYNAMIC` where the shape is unranked. */
export const sizeAt = (shape: Shape | undefined, axis: number): number => shape?.at(axis) ?? DYNAMIC;

/** Whether two sizes are both known, and differ. */
export const sizesClash = (a: number, b: number): boolean => a !== DYNAMIC && b !== DYNAMIC && a !== b;

export const printShape = (shape: Shape): string => shape.map(printDimension).join(', ');

/** `noun` is what upstream's message calls the right shape. */
export function resultShapeFault(op: Operation, wanted: Shape | undefined, noun = 'inferred shape'): Finding {
  const written = resultShape(op);
  if (!written || !wanted || compatibleShapes(written, wanted)) return undefined;
  return `expected output shape ${printShape(written)} to be compatible with ${noun} ${printShape(wanted)}`;
}

/** How most TOSA ops compare an inferred result type with the written one. */
export function compatibleResult(inferred: Type, written: Type): boolean {
  return sameType(elementOf(inferred), elementOf(written)) && compatibleShapes(shapeOf(inferred), shapeOf(written));
}
