// Float ops that only edit fields, and so keep a NaN's bits.
import { codeOfFields, fieldsOf } from '../../../formats';
import type { Fields, FloatFormat } from '../../../formats';
import type { Evaluation, OpDefinition } from '../../../opdef';
import { EvaluationError, Formula, requireFormat } from '../../../tensor';
import type { Tensor } from '../../../tensor';
import { fastmath } from './attributes';
import { FLOAT_OP, elementwiseLayout, sameTypeOp } from './define';
import { fastmathCheck, fastmathGuard, unguarded } from './poison';

/** One edit, said on the fields, on the number, and as a formula for a format with subnormals. */
interface FieldEdit {
  readonly fields: (fields: Fields, format: FloatFormat) => Fields;
  readonly number: (x: number, format: FloatFormat) => number;
  readonly formula: (x: Formula, format: FloatFormat) => Formula;
}

function editFields(evaluation: Evaluation, edit: FieldEdit): Tensor {
  const { numerics } = evaluation;
  const [operand, layout] = [evaluation.operand(0), elementwiseLayout(evaluation)];
  const format = requireFormat(operand.element);
  if (format.kind !== 'float') throw new EvaluationError(`${operand.element.text} is not a float type`);
  const [read, guard] = [numerics.reals(operand), fastmathGuard(evaluation)];
  const formula = (): Formula | undefined =>
    format.hasSubnormals ? edit.formula(fastmathCheck(evaluation)(Formula.read(operand)), format) : undefined;
  // An operand from a run without rounding has no fields, and in a type without -0 the sign bit is more than a sign.
  if (operand.format !== format || !format.hasNegativeZero) {
    const each = (): Tensor => numerics.fillReals(layout, (i) => edit.number((guard ?? unguarded)(read(i)), format));
    return numerics.map({ layout, formula }, each);
  }
  const readCode = numerics.codes(operand);
  return numerics.map({ layout, formula, copies: [operand] }, () =>
    numerics.fillCodes(layout, (i) => {
      guard?.(read(i));
      return codeOfFields(format, edit.fields(fieldsOf(format, readCode(i)), format));
    }),
  );
}

export function fieldOp(name: string, summary: string, edit: FieldEdit): OpDefinition {
  const evaluate = (evaluation: Evaluation): Tensor => editFields(evaluation, edit);
  return sameTypeOp({ ...FLOAT_OP, name, summary, operandNames: ['operand'], modifiers: [fastmath], evaluate });
}
