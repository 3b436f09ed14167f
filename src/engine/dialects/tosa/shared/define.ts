import { elementOf, operandType, resultType } from '../../../ir';
import type { Operation, Type } from '../../../ir';
import { defineOp } from '../../../opdef';
import type { Check, OpDefinition, OpDescription, Syntax } from '../../../opdef';

const shapeOperators = new Set<string>();

const shapeOperandsResolvable: Check = (op) =>
  op.operands.some(({ type, definingOp }) => type.kind === 'shape' && !shapeOperators.has(definingOp?.name ?? ''))
    ? {
        message: 'shape operand is not compile time resolvable',
        help: 'A !tosa.shape operand must come from tosa.const_shape or another shape op, not from an argument.',
      }
    : undefined;

export interface TosaOpDescription extends Omit<OpDescription, 'syntax'> {
  readonly syntax?: Syntax;
  /** Upstream's traits for the op, in its order. They run before the check that every TOSA op has, and `checks` after it. */
  readonly traits?: readonly Check[];
}

/** `name` is without the dialect. */
export function defineTosaOp({
  name,
  traits = [],
  checks = [],
  syntax = { kind: 'functional' },
  ...rest
}: TosaOpDescription): OpDefinition {
  if (rest.shapeOperator) shapeOperators.add(`tosa.${name}`);
  return defineOp({ ...rest, name: `tosa.${name}`, syntax, checks: [...traits, shapeOperandsResolvable, ...checks] });
}

/** A type key made of the elements of the operands at these positions, followed by those of the results. */
export function keyOfOperandsAndResults(...positions: number[]): (op: Operation) => Type[] {
  return (op) =>
    [...positions.map((i) => operandType(op, i)), ...op.results.map((_, i) => resultType(op, i))].map(elementOf);
}
