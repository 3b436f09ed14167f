import { findFloatFormat } from '../../../formats';
import { MXINT8_TYPE, elementOf, quoted, resultType, sameType } from '../../../ir';
import type { Attribute, BlockScaledType, Operation, ShapedType, Type } from '../../../ir';
import { elementsKind, runnableElements, typeOfConstant } from '../../../opdef';
import type { Check, Finding, OpDefinition, Rules } from '../../../opdef';
import { EvaluationError, reshaped } from '../../../tensor';
import {
  anyTensor,
  blockScaledFault,
  defineTosaOp,
  keyOfOperandsAndResults,
  resultShape,
  smallTensor,
  storageElementOf,
} from '../shared';

const valuesOf = (op: Operation): Attribute => op.attributes.get('values')!;
const valuesType = (op: Operation): ShapedType => typeOfConstant(valuesOf(op)) as ShapedType;

const sameShapeAsValues: Check = (op) => {
  const { shape = [] } = valuesType(op);
  if (shape.join() === (resultShape(op) ?? []).join()) return undefined;
  return {
    message: 'failed to verify that all of {values, output} have same shape',
    help: "The result must have exactly the shape of the attribute's type, with no ? in it.",
  };
};

function blockScaledValuesFit(values: ShapedType, element: BlockScaledType, result: Type, rules: Rules): Finding {
  if (element.scaleCodes.length === 0) {
    return {
      message: 'attribute block scaled type must have scale values',
      help: "List one scale for each block of 32 in the attribute's type, after the value type: f4E2M1FN, {1.0, 2.0}.",
    };
  }
  const fault = blockScaledFault(values, true);
  if (fault) {
    const message = rules.detailedTensorConstraints
      ? `attribute block scaled type is invalid: ${fault.reason}`
      : `block scaled attribute type is not valid, got ${quoted(values)}`;
    return { message, help: fault.help };
  }
  if (result.kind !== 'block-scaled') return 'result type must be block scaled type if attribute is block scaled type';
  return sameType(element.valueType, result.valueType)
    ? undefined
    : `expected block scaled element type to be compatible between attr and result, got ${quoted(element)} vs. ${quoted(result)}`;
}

const sameElementAsValues: Check = (op, rules) => {
  const values = valuesType(op);
  const result = elementOf(resultType(op));
  if (values.kind !== 'tensor') return 'expected tensors for attr/result type';
  if (values.element.kind === 'block-scaled') return blockScaledValuesFit(values, values.element, result, rules);
  const stored = storageElementOf(result);
  if (sameType(values.element, result) || sameType(values.element, stored)) return undefined;
  return {
    message: 'expected same attr/result element types',
    help: `The attribute holds ${values.element.text}, but the result is stored as ${stored.text}.`,
  };
};

function sampleValues(type: string, element: string): string {
  const blockValue = /^!tosa\.block_scaled<.*:(.*)>$/.exec(element)?.[1];
  if (blockValue !== undefined) {
    const one = blockValue === MXINT8_TYPE.text ? '64 : i8' : `1.0 : ${blockValue}`;
    return `dense<${type.replace(/>>$/, ', {2.0}>>')} : ${one}>`;
  }
  if (element === MXINT8_TYPE.text) return `dense<"0x404040404040"> : ${type}`;
  return `dense<${findFloatFormat(element) ? '1.0' : '1'}> : ${type}`;
}

const constant = defineTosaOp({
  name: 'const',
  summary: 'A tensor whose elements are written in the program.',
  results: [{ name: 'output', type: anyTensor }],
  attributes: [{ name: 'values', kind: elementsKind }],
  constantAttribute: 'values',
  syntax: { kind: 'functional', keywordOnly: true },
  traits: [sameShapeAsValues],
  checks: [sameElementAsValues],
  target: { typeKey: keyOfOperandsAndResults() },
  evaluate: ({ op, numerics }) => [numerics.constant(runnableElements(valuesOf(op)), elementOf(resultType(op)))],
  sample: ([element = 'f32']) => {
    const type = smallTensor(element);
    return { operands: [], attributes: `values = ${sampleValues(type, element)}`, results: [type] };
  },
});

const identity = defineTosaOp({
  name: 'identity',
  summary: 'Gives its input back, bit for bit.',
  operands: [{ name: 'input1', type: anyTensor }],
  results: [{ name: 'output', type: anyTensor }],
  target: { typeKey: keyOfOperandsAndResults(0) },
  evaluate: ({ operand, result, numerics }) => {
    const input = operand(0);
    const layout = result(input.shape);
    if (!sameType(storageElementOf(input.element), storageElementOf(layout.element))) {
      throw new EvaluationError(
        `identity cannot turn ${input.element.text} into ${layout.element.text}; use tosa.cast`,
      );
    }
    return [reshaped(numerics, layout, input)];
  },
  passesOn: 'cast',
  sample: ([element = 'f32']) => {
    const type = smallTensor(element);
    return { operands: [type], results: [type] };
  },
});

export const CONSTANT_OPS: readonly OpDefinition[] = [constant, identity];
