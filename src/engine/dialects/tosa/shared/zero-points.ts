import { decode } from '../../../formats';
import { codeAt, constantOf, elementOf, formatOf, quoted, sameType } from '../../../ir';
import type { Type, Value } from '../../../ir';
import { suggestZero } from '../../../opdef';
import type { Evaluation, Finding, ValueSpec } from '../../../opdef';
import { EvaluationError } from '../../../tensor';
import { integerOrFloat, scalarTensorOf } from './constraints';
import { storageElementOf } from './elements';

const zeroPointTensor = scalarTensorOf(integerOrFloat);

export const zeroPointOperand = (name: string): ValueSpec => ({ name, type: zeroPointTensor, suggest: suggestZero });

const mayBeOffset = (element: Type): boolean => element.kind === 'integer' && element.width === 8;

/** Whether a zero point has the element type of the operand or result called `name`. */
export function zeroPointTypeFault(name: string, tensor: Type, zeroPoint: Type): Finding {
  const [wanted, given] = [storageElementOf(tensor), storageElementOf(zeroPoint)];
  if (sameType(wanted, given)) return undefined;
  return `expect both ${name} and its zero point are the same element type, got ${quoted(wanted)} and ${quoted(given)}`;
}

/** A zero point as the verifier sees it: undefined if it is no constant, and -1 for anything but an integer or a zero. */
export function constantZeroPoint(value: Value, signed = true): number | undefined {
  const attribute = constantOf(value);
  if (attribute?.kind !== 'elements' || !attribute.codes) return undefined;
  const { element } = attribute.type;
  const code = codeAt(attribute.codes, 0);
  if (element.kind === 'integer') return Number(BigInt.asIntN(signed ? element.width : 64, code));
  const format = formatOf(element);
  return element.kind === 'float' && format && decode(format, code) === 0 ? 0 : -1;
}

export function zeroPointAllowed(value: Value, name: string): Finding {
  const element = elementOf(value.type);
  if (mayBeOffset(element) || !constantZeroPoint(value)) return undefined;
  return {
    message: `${name} zero point must be zero for non-int8 integer types`,
    help: `Only 8-bit integers have an offset zero; for ${element.text} the constant must be 0.`,
  };
}

/** Stops a run whose zero point is not allowed. A trace names the zero point if it is read for each element. */
export function zeroPointReader({ op, numerics, operand }: Evaluation, position: number): () => number {
  const read = numerics.reals(operand(position));
  if (read(0) !== 0 && !mayBeOffset(elementOf(op.operands[position]!.type))) {
    throw new EvaluationError(
      `only 8-bit integers may have a zero point other than 0, but operand #${position} is ${read(0)}`,
    );
  }
  // Subtracting a zero point of -0 would turn -0 into +0.
  return () => read(0) || 0;
}

export const readZeroPoint = (evaluation: Evaluation, position: number): number =>
  zeroPointReader(evaluation, position)();
