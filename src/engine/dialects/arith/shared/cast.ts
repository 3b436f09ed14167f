import { elementOf, operandType, quoted, resultType, sameType, typesOf } from '../../../ir';
import type { Type } from '../../../ir';
import { defineOp, elementwise, sameOperandsAndResultShape } from '../../../opdef';
import type { Check, Evaluation, InputSuggestion, OpDefinition, OpDescription, TypeConstraint } from '../../../opdef';
import type { Tensor } from '../../../tensor';
import type { Modifier } from './attributes';
import { couldShareShape, encodingOf, sameTensorDimensions } from './checks';
import { operandsThen, typeOf } from './define';
import { keepingPromises } from './poison';

/** Says, in our words, why a cast does not go from one element type to the other. */
export type CastObjection = (from: Type, to: Type) => string | undefined;

export const widthOf = (element: Type): number => ('width' in element ? element.width : 0);

export const describeWidths = (from: Type, to: Type): string =>
  `${from.text} has ${widthOf(from)} bits and ${to.text} has ${widthOf(to)}`;

/** The op that casts between two different float types. */
export function floatCastName(from: Type, to: Type): string {
  if (widthOf(from) === widthOf(to)) return 'arith.convertf';
  return widthOf(from) < widthOf(to) ? 'arith.extf' : 'arith.truncf';
}

function suitableCast(from: Type, to: Type): string {
  if (sameType(from, to)) return 'No cast is needed.';
  if (from.kind === 'float') {
    const otherwise =
      widthOf(from) === widthOf(to) ? ' In a release without it, extend to a wider type and truncate.' : '';
    return `The cast between these types is ${floatCastName(from, to)}.${otherwise}`;
  }
  return `The cast between these types is ${widthOf(from) < widthOf(to) ? 'arith.extsi or arith.extui' : 'arith.trunci'}.`;
}

function widthRule(demand: string, holds: (from: Type, to: Type) => boolean): CastObjection {
  return (from, to) =>
    holds(from, to)
      ? undefined
      : `The result must be ${demand}, but ${describeWidths(from, to)}. ${suitableCast(from, to)}`;
}

export const mustWiden = widthRule('wider than the input', (from, to) => widthOf(to) > widthOf(from));
export const mustNarrow = widthRule('narrower than the input', (from, to) => widthOf(to) < widthOf(from));
export const mustKeepWidth = widthRule(
  'another type of the same width',
  (from, to) => widthOf(to) === widthOf(from) && !sameType(from, to),
);

export function castCompatible(objection?: CastObjection): Check {
  const explain = (from: Type, to: Type): string | undefined => {
    if (encodingOf(from) !== encodingOf(to)) return 'A cast cannot change the encoding of a tensor.';
    if (!couldShareShape(from, to)) return 'The input and the result must have the same shape.';
    return objection?.(elementOf(from), elementOf(to));
  };
  return (op) => {
    const help = explain(operandType(op, 0), resultType(op));
    if (help === undefined) return undefined;
    const operands = `operand type${op.operands.length > 1 ? 's' : ''} ${typesOf(op.operands).map(quoted).join(', ')}`;
    return { message: `${operands} and result type ${quoted(resultType(op))} are cast incompatible`, help };
  };
}

export interface CastOp extends Pick<OpDescription, 'summary' | 'readsBits' | 'onReals'> {
  readonly name: string;
  readonly from: TypeConstraint;
  readonly to: TypeConstraint;
  readonly objection?: CastObjection;
  readonly modifiers?: readonly Modifier[];
  readonly suggest?: InputSuggestion;
  readonly sampleTypes: readonly [from: string, to: string];
  readonly evaluate: (evaluation: Evaluation) => Tensor;
}

export function castOp({
  name,
  from,
  to,
  objection,
  modifiers = [],
  suggest,
  sampleTypes,
  evaluate,
  ...rest
}: CastOp): OpDefinition {
  return defineOp({
    ...rest,
    name: `arith.${name}`,
    operands: [{ name: 'in', type: from, suggest: keepingPromises(false, suggest) }],
    results: [{ name: 'out', type: to }],
    attributes: modifiers,
    syntax: { kind: 'sequence', elements: operandsThen(modifiers, typeOf('in'), 'to', typeOf('out')) },
    checks: [sameTensorDimensions, sameOperandsAndResultShape, castCompatible(objection), elementwise],
    evaluate: (evaluation) => [evaluate(evaluation)],
    passesOn: rest.readsBits ? undefined : 'cast',
    sample: ([input = sampleTypes[0], output = sampleTypes[1]]) => ({ operands: [input], results: [output] }),
  });
}
