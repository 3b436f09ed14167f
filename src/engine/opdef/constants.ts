// The attributes that hold a constant's value.
import { allocateCodes, isShaped, setCode, tensorType } from '../ir';
import type { Attribute, ElementsAttribute, Type } from '../ir';
import { EvaluationError, requireFormat } from '../tensor';
import { attributeKind } from './attribute-kinds';

const NONE: Type = { kind: 'opaque', text: 'none' };

/** Undefined for an attribute that carries no type. */
export function typeOfConstant(value: Attribute): Type | undefined {
  if (value.kind === 'integer' || value.kind === 'float' || value.kind === 'elements') return value.type;
  if (value.kind === 'opaque') return value.sparseType;
  return value.kind === 'string' ? NONE : undefined;
}

/** Dense or sparse. */
export const elementsKind = attributeKind('constant vector/tensor attribute', (given) =>
  isShaped(typeOfConstant(given) ?? NONE),
);

/** A scalar runs as a tensor of rank 0. */
export function runnableElements(value: Attribute): ElementsAttribute {
  if (value.kind === 'elements') return value;
  if (value.kind !== 'integer' && value.kind !== 'float') {
    throw new EvaluationError('Narrowcast does not read sparse constants; write this one as dense<...> to run it');
  }
  const format = requireFormat(value.type);
  const codes = allocateCodes(format, 1);
  setCode(codes, 0, value.kind === 'float' ? value.code : BigInt.asUintN(format.bits, value.value));
  const written = value.kind === 'float' ? Float64Array.of(value.written ?? NaN) : undefined;
  return { kind: 'elements', type: tensorType([], value.type), codes, written };
}
