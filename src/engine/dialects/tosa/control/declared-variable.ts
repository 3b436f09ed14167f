// A variable's declaration, as the ops that use it find and read it.
import {
  DYNAMIC,
  INDEX,
  LIMITS,
  elementCount,
  findAttribute,
  integersOf,
  lookUpSymbol,
  requireAttribute,
  stringAttribute,
  tensorType,
  typeAttribute,
} from '../../../ir';
import type { Attribute, ElementsAttribute, Operation, Shape, ShapedType } from '../../../ir';

export const VARIABLE_NAME = 'tosa.variable';

/** How `var_shape` spells a `?`. */
const UNKNOWN_SIZE = -1;

export function variableShapeAttribute(shape: Shape): ElementsAttribute {
  const sizes = shape.map((size) => BigInt(size === DYNAMIC ? UNKNOWN_SIZE : size));
  return { kind: 'elements', type: tensorType([shape.length], INDEX), codes: BigUint64Array.from(sizes) };
}

export function variableType(variable: Operation): ShapedType {
  const sizes = integersOf(requireAttribute(variable, 'var_shape', 'elements'))?.map(Number) ?? [];
  return tensorType(
    sizes.map((size) => (size === UNKNOWN_SIZE ? DYNAMIC : size)),
    typeAttribute(variable, 'type'),
  );
}

/** Whether `variableType` can be asked, which matters where a use is verified before its declaration. */
export function hasType(variable: Operation): boolean {
  const sizes = findAttribute(variable, 'var_shape', 'elements')?.type.shape;
  return Boolean(sizes && elementCount(sizes) <= LIMITS.shapeLength && findAttribute(variable, 'type', 'type'));
}

/** The variable that a read or a write names, in the nearest module. */
export function findVariable(use: Operation): Operation | undefined {
  const symbol = lookUpSymbol(use, stringAttribute(use, 'name'));
  return symbol?.name === VARIABLE_NAME ? symbol : undefined;
}

export const initialValueOf = (variable: Operation): Attribute | undefined => variable.attributes.get('initial_value');
