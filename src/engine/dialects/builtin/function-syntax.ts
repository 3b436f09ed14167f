// `func.func private @name(%argument: type {attributes}) -> (type {attributes}) attributes {...} {body}`
import { findAttribute, functionType, printResultTypes, signatureOf, symbolNameOf } from '../../ir';
import type { Attribute, FunctionType, Operation, Type } from '../../ir';
import { acceptAttributesKeyword, parseSymbolName, printSymbol } from '../../opdef';
import type { OpParser, OpPrinter, ValueName } from '../../opdef';
import { VISIBILITY, parseVisibility, visibilityOf } from './symbols';

interface Slot {
  readonly name?: ValueName;
  readonly type: Type;
  readonly attributes: Attribute;
}

const NO_ATTRIBUTES: Attribute = { kind: 'dictionary', entries: new Map() };
const INFERRED = [VISIBILITY.name, 'sym_name', 'function_type'];
const isEmpty = (attribute: Attribute): boolean => attribute.kind === 'dictionary' && attribute.entries.size === 0;

function parseSlot(parser: OpParser): Slot {
  return { type: parser.type(), attributes: parser.at('{') ? parser.attribute() : NO_ATTRIBUTES };
}

function parseSlots(parser: OpParser, read: (previous: Slot | undefined) => Slot): Slot[] {
  const slots: Slot[] = [];
  parser.expect('(');
  if (parser.accept(')')) return slots;
  do slots.push(read(slots.at(-1)));
  while (parser.accept(','));
  parser.expect(')');
  return slots;
}

function parseArgument(parser: OpParser, previous: Slot | undefined): Slot {
  const name = parser.atValueName() ? parser.argumentName() : undefined;
  if (name) parser.expect(':');
  else if (previous?.name) parser.fail('expected SSA identifier');
  const slot = parseSlot(parser);
  parser.skipLocation();
  if (name && previous && !previous.name) parser.fail('expected type instead of SSA identifier', name.span);
  return { ...slot, name };
}

function parseResults(parser: OpParser): Slot[] {
  if (!parser.accept('->')) return [];
  if (parser.at('(')) return parseSlots(parser, () => parseSlot(parser));
  return [{ type: parser.type(), attributes: NO_ATTRIBUTES }];
}

export function parseFunction(parser: OpParser): void {
  parseVisibility(parser);
  parser.setAttribute('sym_name', { kind: 'string', value: parseSymbolName(parser, 'definition') });
  const inputs = parseSlots(parser, (previous) => parseArgument(parser, previous));
  const results = parseResults(parser);
  const [inputTypes, resultTypes] = [inputs, results].map((slots) => slots.map(({ type }) => type));
  parser.setAttribute('function_type', { kind: 'type', type: functionType(inputTypes!, resultTypes!) });
  const dictionaryAt = parser.here();
  if (acceptAttributesKeyword(parser)) {
    const given = parser.attribute();
    for (const [key, value] of given.kind === 'dictionary' ? given.entries : []) {
      if (INFERRED.includes(key)) {
        const reason = 'is an inferred attribute and should not be specified in the explicit attribute dictionary';
        parser.fail(`'${key}' ${reason}`, dictionaryAt);
      }
      parser.setAttribute(key, value);
    }
  }
  for (const [key, slots] of [
    ['arg_attrs', inputs],
    ['res_attrs', results],
  ] as const) {
    const items = slots.map(({ attributes }) => attributes);
    if (!items.every(isEmpty)) parser.setAttribute(key, { kind: 'array', items });
  }
  if (!parser.at('{')) return parser.emptyRegion();
  const bodyAt = parser.here();
  const body = parser.region(inputs.flatMap(({ name: argument, type }) => (argument ? [{ ...argument, type }] : [])));
  if (body.blocks.length === 0) parser.fail('expected non-empty function body', bodyAt);
}

function printSignature(printer: OpPrinter, op: Operation, { inputs, results }: FunctionType): string {
  const decorate = (key: string, types: readonly Type[]): string[] =>
    types.map(({ text }, i) => {
      const attributes = findAttribute(op, key, 'array')?.items[i] ?? NO_ATTRIBUTES;
      return isEmpty(attributes) ? text : `${text} ${printer.attribute(attributes)}`;
    });
  const entry = op.regions[0]!.blocks[0];
  const parameters = decorate('arg_attrs', inputs).map((text, i) =>
    entry ? `${printer.nameOf(entry.arguments[i]!)}: ${text}` : text,
  );
  const decorated = decorate('res_attrs', results);
  const returned =
    decorated[0] === results[0]?.text && results.length === 1 ? printResultTypes(results) : `(${decorated.join(', ')})`;
  return `(${parameters.join(', ')})${results.length > 0 ? ` -> ${returned}` : ''}`;
}

export function printFunction(printer: OpPrinter, op: Operation): void {
  const visibility = visibilityOf(op);
  const name = printSymbol(printer, symbolNameOf(op)!);
  printer.write(` ${visibility ? `${visibility} ` : ''}${name}${printSignature(printer, op, signatureOf(op)!)}`);
  printer.attributeDictionary([...INFERRED, 'arg_attrs', 'res_attrs'], 'attributes');
  if (op.regions[0]!.blocks.length === 0) return;
  printer.write(' ');
  printer.region(op.regions[0]!, { entryArguments: false });
}
