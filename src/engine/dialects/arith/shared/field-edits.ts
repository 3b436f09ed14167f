// Float ops that only edit fields, and so keep a NaN's bits.
import { codeOfFields, fieldsOf } from '../../../formats';
import type { Fields, FloatFormat } from '../../../formats';
import type { Evaluation, OpDefinition } from '../../../opdef';
import { EvaluationError, requireFormat } from '../../../tensor';
import type { Tensor } from '../../../tensor';
import { fastmath } from './attributes';
import { FLOAT_OP, elementwiseLayout, sameTypeOp } from './define';
import { fastmathGuard, unguarded } from './poison';

/** One edit, said twice: on the fields and on the number. */
interface FieldEdit {
  readonly fields: (fields: Fields, format: FloatFormat) => Fields;
  readonly number: (x: number, format: FloatFormat) => number;
}

function editFields(evaluation: Evaluation, edit: FieldEdit): Tensor {
  const { numerics } = evaluation;
  const [operand, layout] = [evaluation.operand(0), elementwiseLayout(evaluation)];
  const format = requireFormat(operand.element);
  if (format.kind !== 'float') throw new EvaluationError(`${operand.element.text} is not a float type`);
  const [read, guard] = [numerics.reals(operand), fastmathGuard(evaluation)];
  // An operand from a run without rounding has no fields, and in a type without -0 the sign bit is more than a sign.
  if (operand.format !== format || !format.hasNegativeZero) {
    return numerics.fillReals(layout, (i) => edit.number((guard ?? unguarded)(read(i)), format));
  }
  const readCode = numerics.codes(operand);
  return numerics.fillCodes(layout, (i) => {
    guard?.(read(i));
    return codeOfFields(format, edit.fields(fieldsOf(format, readCode(i)), format));
  });
}

export function fieldOp(name: string, summary: string, edit: FieldEdit): OpDefinition {
  const evaluate = (evaluation: Evaluation): Tensor => editFields(evaluation, edit);
  return sameTypeOp({ ...FLOAT_OP, name, summary, operandNames: ['operand'], modifiers: [fastmath], evaluate });
}
