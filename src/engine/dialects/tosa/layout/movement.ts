// What the ops that only move elements have in common.
import { operandType, resultType } from '../../../ir';
import type { Operation, Shape } from '../../../ir';
import { failuresOf, signless } from '../../../opdef';
import type { Check, Failure, Finding } from '../../../opdef';
import { operandShape, resultShape, sameElementTypes, scalarTensorOf } from '../shared';

export const scalarInt32Tensor = scalarTensorOf(signless(32));

/** The number of elements, in the 64 bits that upstream counts with. */
export const exactCount = (shape: Shape): bigint =>
  shape.reduce((count, size) => BigInt.asIntN(64, count * BigInt(size)), 1n);

/** Compares the element types of an operand and a result, which upstream may call by `names`. */
export function elementKept(op: Operation, from: number, position = 0, ...names: [string, string] | []): Finding {
  const [input, output] = [operandType(op, from), resultType(op, position)];
  const [failure] = failuresOf(sameElementTypes(input, output, ...names));
  return (
    failure && {
      ...failure,
      help: `${op.name} only moves elements; tosa.cast changes their type.`,
    }
  );
}

export const keepsElementType: Check = (op) => elementKept(op, 0);

/** For an op whose result has its first operand's rank. `olderWording` is the op's own, from before it was shared. */
export function keepsRank(olderWording: (input: number, output: number) => string): Check {
  return (op, rules) => {
    const [input, output] = [operandShape(op, 0)?.length, resultShape(op)?.length];
    if (input === undefined || output === undefined || input === output) return undefined;
    return rules.sharedRankWording
      ? `input rank (${input}) does not match output rank (${output})`
      : olderWording(input, output);
  };
}

export function inferableSizeFailure(operandName: string): Failure {
  return {
    message: `${operandName} input contains inferable dimension (-1) which does not conform to the TOSA specification`,
    help: 'Only the MLIR dialect works a size out from -1. Write the size, or compute it with shape ops.',
  };
}
