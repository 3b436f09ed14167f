// What the unary and binary elementwise ops have in common.
import {
  AS_FOR_FLOATS,
  resultsBroadcastable,
  sameOperandsAndResultElementType,
  sameOperandsAndResultRank,
  sameOperandsAndResultShape,
} from '../../../opdef';
import type { Check, InputSuggestion, OpDefinition, TypeConstraint } from '../../../opdef';
import { anyTensor, defineTosaOp, keyOfOperandsAndResults, smallTensor } from '../shared';
import type { TosaOpDescription } from '../shared';
import { mapElements } from './kernel';
import type { Kernels } from './kernel';

export const BROADCASTING: readonly Check[] = [resultsBroadcastable, sameOperandsAndResultRank];
export const UNARY_TRAITS: readonly Check[] = [
  sameOperandsAndResultShape,
  sameOperandsAndResultElementType,
  ...BROADCASTING,
];

export interface ElementwiseDescription
  extends Kernels, Pick<TosaOpDescription, 'name' | 'summary' | 'attributes' | 'accuracy' | 'syntax'> {
  /** Of every operand and of the result. */
  readonly type?: TypeConstraint;
  /** For each operand. */
  readonly suggest?: readonly (InputSuggestion | undefined)[];
  readonly sampleElement?: string;
  readonly sampleAttributes?: string;
}

function family(
  operandNames: readonly string[],
  traits: readonly Check[],
): (op: ElementwiseDescription) => OpDefinition {
  return ({
    real,
    integer,
    realFormula,
    integerFormula,
    type = anyTensor,
    suggest = [],
    sampleElement,
    sampleAttributes,
    ...rest
  }) =>
    defineTosaOp({
      ...rest,
      operands: operandNames.map((name, position) => ({ name, type, suggest: suggest[position] })),
      results: [{ name: 'output', type }],
      traits,
      lanewise: {},
      onReals: real && integer && AS_FOR_FLOATS,
      target: { typeKey: keyOfOperandsAndResults(...operandNames.keys()) },
      evaluate: (evaluation) =>
        mapElements(evaluation, evaluation.operands, { real, integer, realFormula, integerFormula }),
      sample: ([element = sampleElement ?? (real ? 'f32' : 'i32')]) => {
        const tensor = smallTensor(element);
        return { operands: operandNames.map(() => tensor), attributes: sampleAttributes, results: [tensor] };
      },
    });
}

export const defineUnary = family(['input1'], UNARY_TRAITS);
export const defineActivation = family(['input'], UNARY_TRAITS);
export const defineBinary = family(['input1', 'input2'], [sameOperandsAndResultElementType, ...BROADCASTING]);
