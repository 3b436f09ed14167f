import { isShaped, operandType } from '../../../ir';
import { defineOp, elementwise, resultsMatchInference } from '../../../opdef';
import type {
  Evaluation,
  InputSuggestion,
  OpDefinition,
  OpDescription,
  SyntaxElement,
  TypeConstraint,
} from '../../../opdef';
import { EvaluationError } from '../../../tensor';
import type { Layout, Tensor } from '../../../tensor';
import type { Modifier } from './attributes';
import { sameOperandsAndResultType } from './checks';
import { floatLike } from './constraints';
import { keepingPromises } from './poison';

export const typeOf = (name: string): SyntaxElement => ({ element: 'type', of: name });

/** `operands modifiers {attributes} : types`, the form of nearly every arith op. */
export function operandsThen(modifiers: readonly Modifier[], ...types: SyntaxElement[]): SyntaxElement[] {
  return [
    { element: 'operands' },
    ...modifiers.map(({ name, keyword }): SyntaxElement => ({ element: 'attribute', name, keyword })),
    { element: 'attribute-dictionary' },
    ':',
    ...types,
  ];
}

/** The layout of an elementwise result. Sizes that were `?` can turn out to differ. */
export function elementwiseLayout(evaluation: Evaluation, position = 0): Layout {
  if (evaluation.operands.every(({ shape }) => shape.length === 0)) return evaluation.result([], position);
  const shapes = evaluation.operands
    .filter((_, i) => isShaped(operandType(evaluation.op, i)))
    .map(({ shape }) => shape);
  const sizes = new Set(shapes.map((shape) => `[${shape.join(', ')}]`));
  if (sizes.size > 1)
    throw new EvaluationError(`the operands must have one shape, but have ${[...sizes].join(' and ')}`);
  return evaluation.result(shapes[0] ?? [], position);
}

interface SameTypeOp extends Pick<OpDescription, 'summary' | 'onReals' | 'traps'> {
  readonly name: string;
  readonly operandNames: readonly string[];
  readonly type: TypeConstraint;
  readonly modifiers: readonly Modifier[];
  /** For the last operand. */
  readonly suggest?: InputSuggestion;
  readonly sampleType: string;
  readonly evaluate: (evaluation: Evaluation) => Tensor;
}

export const FLOAT_OP = { type: floatLike, sampleType: 'f32' };

/** An op whose operands and result all have one type. */
export function sameTypeOp({
  name,
  summary,
  operandNames,
  type,
  modifiers,
  suggest,
  sampleType,
  evaluate,
  onReals,
  traps,
}: SameTypeOp): OpDefinition {
  return defineOp({
    name: `arith.${name}`,
    summary,
    operands: operandNames.map((operand, position) => ({
      name: operand,
      type,
      typeFrom: { value: 'result' },
      suggest: keepingPromises(position > 0, operand === operandNames.at(-1) ? suggest : undefined),
    })),
    results: [{ name: 'result', type }],
    attributes: modifiers,
    syntax: { kind: 'sequence', elements: operandsThen(modifiers, typeOf('result')) },
    checks: [sameOperandsAndResultType, elementwise],
    checksAfterRegions: [resultsMatchInference((op) => ({ types: [operandType(op, 0)] }))],
    evaluate: (evaluation) => [evaluate(evaluation)],
    onReals,
    traps,
    sample: ([given = sampleType]) => ({ operands: operandNames.map(() => given), results: [given] }),
  });
}
