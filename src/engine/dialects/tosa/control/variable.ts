import { LIMITS, isShaped, sameType, stringAttribute, tensorType, typeAttribute } from '../../../ir';
import type { Operation, Type } from '../../../ir';
import { attributeKind, parseSymbolName, printSymbol, stringKind, typeOfConstant } from '../../../opdef';
import type { OpParser, OpPrinter, TargetCheck } from '../../../opdef';
import { VISIBILITY, inSymbolTable, parseVisibility, validSymbol, visibilityOf } from '../../builtin/symbols';
import { defineTosaOp, indexElementsKind } from '../shared';
import { hasType, initialValueOf, variableShapeAttribute, variableType } from './declared-variable';

const OWN_ATTRIBUTES = ['sym_name', 'var_shape', 'type', 'initial_value'];

function parseInitialValueOrType(parser: OpParser): Type {
  if (parser.accept('=')) {
    const value = parser.failingAlso('expected attribute', () => parser.attribute());
    parser.setAttribute('initial_value', value);
    return typeOfConstant(value) ?? parser.fail('expected Typed attr');
  }
  return parser.failingAlso('expected type after colon', () => {
    parser.expect(':');
    return parser.type();
  });
}

function parse(parser: OpParser): void {
  if (parser.rules.variableVisibility) parseVisibility(parser);
  parser.setAttribute('sym_name', { kind: 'string', value: parseSymbolName(parser, 'definition') });
  parser.attributeDictionary();
  const type = parseInitialValueOrType(parser);
  if (!isShaped(type)) parser.fail('expected shaped type');
  if (!type.shape) parser.fail('expected ranked type');
  parser.setAttribute('var_shape', variableShapeAttribute(type.shape));
  parser.setAttribute('type', { kind: 'type', type: type.element });
}

function print(printer: OpPrinter, op: Operation): void {
  const visibility = printer.rules.variableVisibility && visibilityOf(op);
  if (visibility) printer.write(` ${visibility}`);
  printer.write(` ${printSymbol(printer, stringAttribute(op, 'sym_name'))}`);
  printer.attributeDictionary(visibility ? [...OWN_ATTRIBUTES, VISIBILITY.name] : OWN_ATTRIBUTES);
  const initial = initialValueOf(op);
  printer.write(initial ? ` = ${printer.attribute(initial)}` : ` : ${variableType(op).text}`);
}

/** The custom form takes the variable's type from its initial value, so it cannot show one of another type. */
function isPrintable(op: Operation): boolean {
  const initial = initialValueOf(op);
  if (!initial) return true;
  const type = typeOfConstant(initial);
  return type !== undefined && isShaped(type) && sameType(tensorType(type.shape, type.element), variableType(op));
}

const typeFitsLevel: TargetCheck = (op, { rankAtMost, sizeFits, limits }) =>
  rankAtMost('variable type', variableType(op), limits.MAX_RANK) ?? sizeFits('variable type', variableType(op));

export const variableOp = defineTosaOp({
  name: 'variable',
  summary: 'Declares a named tensor that functions can read and write. It stands in the module, outside any function.',
  attributes: [
    { name: 'sym_name', kind: stringKind },
    { name: 'var_shape', kind: indexElementsKind },
    { name: 'type', kind: attributeKind('any type attribute', ({ kind }) => kind === 'type', { form: 'type' }) },
    { name: 'initial_value', kind: attributeKind('any attribute', () => true), optional: true },
    { ...VISIBILITY, when: (rules) => rules.variableVisibility },
  ],
  syntax: { kind: 'hooks', parse, print, isPrintable },
  traits: [validSymbol, inSymbolTable],
  checks: [(op) => (hasType(op) ? undefined : `has a rank past Narrowcast's limit of ${LIMITS.shapeLength}`)],
  target: { typeKey: (op) => [typeAttribute(op, 'type')], ranksAndSizes: typeFitsLevel },
  sample: ([element = 'f32']) => ({
    operands: [],
    attributes: `sym_name = "state", var_shape = dense<4> : tensor<1xindex>, type = ${element}`,
    results: [],
    inModule: true,
  }),
});
