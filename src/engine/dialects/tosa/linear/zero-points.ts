import { quoted, sameType } from '../../../ir';
import type { Type } from '../../../ir';
import type { Evaluation, Finding, SampleOperand, ValueSpec } from '../../../opdef';
import { EvaluationError } from '../../../tensor';
import { storageElementOf, suggestZero, zeroPointTensor } from '../shared';

export const zeroPointOperand = (name: string): ValueSpec => ({ name, type: zeroPointTensor, suggest: suggestZero });

export const sampleZeroPoint = (element: string): SampleOperand => ({ type: `tensor<1x${element}>`, constant: 0 });

/** For pools and convolutions: whether a zero point has the element type of the operand or result called `name`. */
export function zeroPointTypeFault(name: string, tensor: Type, zeroPoint: Type): Finding {
  const [wanted, given] = [storageElementOf(tensor), storageElementOf(zeroPoint)];
  if (sameType(wanted, given)) return undefined;
  return `expect both ${name} and its zero point are the same element type, got ${quoted(wanted)} and ${quoted(given)}`;
}

export function actualZeroPoint({ numerics, operands }: Evaluation, position: number): number {
  const tensor = operands[position]!;
  const zeroPoint = numerics.reals(tensor)(0);
  if (zeroPoint === 0) return 0;
  if (tensor.element.kind === 'integer' && tensor.element.width === 8) return zeroPoint;
  throw new EvaluationError(
    `only 8-bit integers may have a zero point other than 0, but operand #${position} is ${zeroPoint}`,
  );
}
