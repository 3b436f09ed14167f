// `"dialect.op"(operands) [successors] <{properties}> (regions) {attributes} : type`
import type { Attribute } from '../../ir';
import { parseAttribute, parseDictionary } from './attributes';
import { checkInherent, dropUnstorable, setProperties } from './inherent';
import type { OpReader } from './op-reader';

function parseProperties(reader: OpReader): Attribute | undefined {
  const { cursor } = reader;
  if (!cursor.accept('<')) return undefined;
  const properties: Attribute = cursor.at('{')
    ? { kind: 'dictionary', entries: parseDictionary(cursor, reader.attributes) }
    : parseAttribute(cursor);
  cursor.expect('>', "expected '>' to close properties");
  return properties;
}

export function parseGenericForm(reader: OpReader, defaultDialect: string): void {
  const { op, statements, definition } = reader;
  const cursor: OpReader['cursor'] = reader.cursor;
  cursor.expect('(', "expected '(' to start operand list");
  const operands = reader.valueNames();
  cursor.expect(')', "expected ')' to end operand list");
  if (cursor.at('[')) {
    if (definition && !definition.terminator) cursor.fail('successors in non-terminator');
    cursor.next();
    if (cursor.at(']')) cursor.failMissing('expected list element');
    op.successors = cursor.listUntil(']', () => statements.successor());
  }
  const properties = parseProperties(reader);
  if (cursor.accept('(')) {
    cursor.separated(() => statements.region(op, [], defaultDialect));
    cursor.expect(')', "expected ')' to end region list");
  }
  const written = reader.attributeDictionary();
  cursor.expect(':', "expected ':' followed by operation type");
  const { span } = cursor;
  const { inputs } = reader.signature(() => cursor.fail('expected function type', span));
  if (inputs.length !== operands.length) {
    const plural = operands.length === 1 ? '' : 's';
    cursor.fail(`expected ${operands.length} operand type${plural} but had ${inputs.length}`, span);
  }
  reader.addOperands(operands, inputs);
  if (!properties) return checkInherent(reader, written, op.nameSpan);
  dropUnstorable(reader);
  setProperties(reader, properties);
}
