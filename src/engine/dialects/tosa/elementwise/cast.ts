import { NEAREST_EVEN, SATURATING } from '../../../formats';
import { boolAttribute, elementOf, operandType, quoted, resultType } from '../../../ir';
import { sameOperandsAndResultShape } from '../../../opdef';
import type { Check, Evaluation, TargetCheck } from '../../../opdef';
import { Formula, Outcome } from '../../../tensor';
import type { Tensor } from '../../../tensor';
import {
  anyTensor,
  defineTosaOp,
  flagAttribute,
  integerFormatOf,
  keyOfOperandsAndResults,
  smallTensor,
} from '../shared';

const INPUT_UNSIGNED = 'input_unsigned';

const unsignedInputIsInteger: Check = (op, rules) => {
  const input = elementOf(operandType(op, 0));
  if (!rules.unsignedCast || !boolAttribute(op, INPUT_UNSIGNED) || (integerFormatOf(input)?.bits ?? 0) > 1)
    return undefined;
  return `attribute input_unsigned requires integer type inputs. Got: ${quoted(input)}`;
};

const blocksMeetFloats: Check = (op) => {
  const plain = [operandType(op, 0), resultType(op)].map(elementOf).filter(({ kind }) => kind !== 'block-scaled');
  const [other] = plain;
  const help = 'Cast through f32, in two steps.';
  if (!other) return { message: 'requires exactly one of input or output to have block scaled element type', help };
  if (plain.length > 1 || other.kind === 'float') return undefined;
  return {
    message: `requires non-block-scaled element type to be floating-point when casting to or from block scaled element type, got ${quoted(other)}`,
    help,
  };
};

const unsignedInputNeedsDraft: TargetCheck = (op, { rules, target }) =>
  rules.unsignedCast && boolAttribute(op, INPUT_UNSIGNED) && target.version === '1.0'
    ? 'failed attribute check: CAST attribute input_unsigned requires version 1.1.draft (got 1.0) '
    : undefined;

function evaluate({ op, operand, result, numerics, rules }: Evaluation): Tensor[] {
  const input = operand(0);
  const layout = result(input.shape);
  const [from, to] = [integerFormatOf(input.element), integerFormatOf(layout.element)];
  if (to?.bits === 1) {
    const read = numerics.reals(input);
    const formula = (): Formula => Formula.compare(~Outcome.Equal, Formula.read(input), 0);
    return [
      numerics.map({ layout, formula }, () => numerics.fillIntegers(layout, (index) => Number(read(index) !== 0))),
    ];
  }
  const signed = rules.unsignedCast && boolAttribute(op, INPUT_UNSIGNED) ? false : undefined;
  if (from && to) {
    const formula = (): Formula => Formula.read(input, signed);
    return [numerics.map({ layout, formula }, () => numerics.fillIntegers(layout, numerics.integers(input, signed)))];
  }
  return [numerics.convert(input, layout.element, layout.element.kind === 'float' ? NEAREST_EVEN : SATURATING, signed)];
}

export const cast = defineTosaOp({
  name: 'cast',
  summary:
    'Converts each element to another type, rounding to nearest even. Floats overflow to infinity or NaN, but saturate into integers; integers keep their low bits. A block-scaled result gets one scale for each 32 elements.',
  operands: [{ name: 'input', type: anyTensor }],
  results: [{ name: 'output', type: anyTensor }],
  attributes: [{ ...flagAttribute(INPUT_UNSIGNED), when: (rules) => rules.unsignedCast }],
  traits: [sameOperandsAndResultShape],
  checks: [unsignedInputIsInteger, blocksMeetFloats],
  target: { typeKey: keyOfOperandsAndResults(0), attributes: unsignedInputNeedsDraft },
  evaluate,
  passesOn: 'cast',
  sample: ([input = 'f32', output = 'f16']) => ({
    operands: [smallTensor(input, output)],
    results: [smallTensor(output, input)],
  }),
});
