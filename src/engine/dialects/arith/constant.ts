import { findFloatFormat } from '../../formats';
import { elementOf, resultType } from '../../ir';
import type { Attribute, ElementsAttribute, Operation } from '../../ir';
import { anyType, attributeKind, defineOp, runnableElements, typeOfConstant } from '../../opdef';
import type { Check } from '../../opdef';
import { signlessHelp, typesMatch } from './shared';

const valueOf = (op: Operation): Attribute => op.attributes.get('value')!;

const valueHasResultType: Check = (op) =>
  typesMatch(['value', 'result'], [typeOfConstant(valueOf(op))!, resultType(op)]);

const integersAreSignless: Check = (op, rules) => {
  const type = rules.signlessConstantElements ? elementOf(resultType(op)) : resultType(op);
  if (type.kind !== 'integer' || type.signedness === 'signless') return undefined;
  return { message: 'integer return type must be signless', help: signlessHelp(type) };
};

const valueIsNumeric: Check = (op) =>
  valueOf(op).kind === 'string' ? 'value must be an integer, float, or elements attribute' : undefined;

function isSplat({ codes, resource }: ElementsAttribute): boolean {
  return resource === undefined && (codes?.every((code) => code === codes[0]) ?? true);
}

const scalableIsSplat: Check = (op, rules) => {
  const value = valueOf(op);
  if (value.kind !== 'elements' || !value.type.scalable.includes(true) || isSplat(value)) return undefined;
  return {
    message: `${rules.scalableConstantVerb} scalable vectors with elements attribute is not supported unless it's a vector splat`,
    help: 'The length of a scalable vector is not known until it runs, so give one value for all its elements.',
  };
};

export const constant = defineOp({
  name: 'arith.constant',
  summary: 'A constant: an integer, a float, or a vector or tensor of them.',
  results: [{ name: 'result', type: anyType }],
  attributes: [
    { name: 'value', kind: attributeKind('TypedAttr instance', (given) => typeOfConstant(given) !== undefined) },
  ],
  constantAttribute: 'value',
  syntax: {
    kind: 'hooks',
    parse(parser) {
      parser.attributeDictionary();
      const span = parser.here();
      const value = parser.attribute();
      parser.setAttribute('value', value);
      parser.addResults([typeOfConstant(value) ?? parser.fail('invalid kind of attribute specified', span)]);
    },
    print(printer, op) {
      printer.attributeDictionary(['value']);
      printer.write(` ${printer.attribute(valueOf(op))}`);
    },
  },
  checks: [valueHasResultType, integersAreSignless, valueIsNumeric, scalableIsSplat],
  evaluate: ({ op, numerics }) => [numerics.constant(runnableElements(valueOf(op)))],
  sample: ([type = 'f32']) => ({
    operands: [],
    attributes: `value = ${findFloatFormat(type) ? '1.5' : '1'} : ${type}`,
    results: [type],
  }),
});
