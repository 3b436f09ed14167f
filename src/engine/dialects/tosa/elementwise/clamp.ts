import { findFloatFormat } from '../../../formats';
import { operandType, printFloatLiteral, requireAttribute, sameType } from '../../../ir';
import type { FloatAttribute, IntegerAttribute, Operation } from '../../../ir';
import { AS_FOR_FLOATS, attributeKind } from '../../../opdef';
import type { AttributeKind, Check } from '../../../opdef';
import { Formula } from '../../../tensor';
import { NAN_MODE, anyTensor, defineTosaOp, keyOfOperandsAndResults, smallTensor, storageElementOf } from '../shared';
import { LARGER, SMALLER } from './extremes';
import { UNARY_TRAITS } from './family';
import { mapElements } from './kernel';

const boundKind: AttributeKind = {
  ...attributeKind(
    'arbitrary integer attribute or arbitrary float attribute',
    ({ kind }) => kind === 'integer' || kind === 'float',
  ),
  stores: () => true,
};

function boundOf(op: Operation, name: string): IntegerAttribute | FloatAttribute {
  return requireAttribute(op, name, op.attributes.get(name)?.kind === 'float' ? 'float' : 'integer');
}

function printBound(bound: IntegerAttribute | FloatAttribute): string {
  if (bound.type.text === 'i1') return String(bound.value !== 0n);
  const literal =
    bound.kind === 'float' && bound.type.format ? printFloatLiteral(bound.type.format, bound.code) : bound.value;
  return `${literal} : ${bound.type.text}`;
}

const boundsFit: Check = (op) => {
  const [min, max] = [boundOf(op, 'min_val'), boundOf(op, 'max_val')];
  const stored = storageElementOf(operandType(op, 0));
  if (!sameType(min.type, stored) || !sameType(max.type, stored)) {
    return {
      message: 'min/max attributes types are incompatible with input/output element types.',
      help: `The bounds are ${min.type.text} and ${max.type.text}, but the input is stored as ${stored.text}. Write each bound as one, such as ${stored.kind === 'float' ? '6.0' : '6'} : ${stored.text}.`,
    };
  }
  const given = `got min_val=${printBound(min)}, max_val=${printBound(max)}`;
  if (Number.isNaN(min.value) || Number.isNaN(max.value)) return `min/max attributes should not be 'NaN', ${given}`;
  return max.value < min.value ? `expected min_val <= max_val, ${given}` : undefined;
};

export const clamp = defineTosaOp({
  name: 'clamp',
  summary: 'Limits each element to a range. A NaN stays, or becomes min_val if nan_mode is IGNORE.',
  operands: [{ name: 'input', type: anyTensor }],
  results: [{ name: 'output', type: anyTensor }],
  attributes: [{ name: 'min_val', kind: boundKind }, { name: 'max_val', kind: boundKind }, NAN_MODE],
  syntax: { kind: 'functional', bareEnums: true },
  traits: UNARY_TRAITS,
  checks: [boundsFit],
  target: { typeKey: keyOfOperandsAndResults(0) },
  evaluate: (evaluation) => {
    const [min, max] = [boundOf(evaluation.op, 'min_val').value, boundOf(evaluation.op, 'max_val').value];
    return mapElements(evaluation, evaluation.operands, {
      real: (context, x) => SMALLER.real(context, LARGER.real(context, x, Number(min)), Number(max)),
      integer: (context, x) => SMALLER.integer(context, LARGER.integer(context, x, BigInt(min)), BigInt(max)),
      realFormula: (context, x) => Formula.min(LARGER.realFormula(context, x, Number(min))!, Number(max)),
      integerFormula: (_, x) => Formula.clamp(x, Number(min), Number(max)),
    });
  },
  lanewise: {},
  onReals: AS_FOR_FLOATS,
  sample: ([element = 'f32']) => {
    const tensor = smallTensor(element);
    const dot = findFloatFormat(element) ? '.0' : '';
    return {
      operands: [tensor],
      attributes: `min_val = 0${dot} : ${element}, max_val = 6${dot} : ${element}`,
      results: [tensor],
    };
  },
});
