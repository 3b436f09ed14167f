// The custom forms that op definitions describe.
import type { Attribute, Type } from '../../ir';
import { isOptional, specAt, wrongKindOfType } from '../../opdef';
import type { AttributeSpec, FunctionalSyntax, OpDefinition, SequenceSyntax, ValueName, ValueSpec } from '../../opdef';
import { parseAttribute, parseEntryName } from './attributes';
import type { Advice, Cursor } from './cursor';
import { caseAdvice } from './enums';
import { checkInherent, dropUnstorable, inherentSpecs } from './inherent';
import type { OpReader } from './op-reader';
import { atShortForm, parseShortForm } from './short-forms';

const OLD_SPELLING: Advice = {
  help: "This release writes an op's own attributes as clauses, such as axis(1); earlier ones put them in the braces.",
};
const NEW_SPELLING: Advice = {
  help: 'Clauses such as axis(1) came in a later release; this one writes attributes in braces: {axis = 1 : i32}.',
};

const spellableSpecs = (reader: OpReader): readonly AttributeSpec[] =>
  reader.cursor.options.anySpelling ? reader.definition!.attributes : inherentSpecs(reader);

function readAttribute(reader: OpReader, spec: AttributeSpec, start: number, parenthesized: boolean): void {
  const { cursor } = reader;
  if (parenthesized) cursor.expect('(');
  const valueStart = cursor.start;
  reader.setAttribute(spec.name, parseShortForm(cursor, spec));
  const valueSpan = cursor.spanFrom(valueStart);
  if (parenthesized) cursor.expect(')');
  reader.attributes.push({ name: spec.name, span: cursor.spanFrom(start), valueSpan });
}

function parseClauses(reader: OpReader, specs: readonly AttributeSpec[]): void {
  const { cursor } = reader;
  for (const spec of specs) {
    const { start } = cursor;
    if (cursor.accept(spec.name)) readAttribute(reader, spec, start, spec.kind.short.form !== 'enum');
    else if (!isOptional(spec) && !cursor.options.anySpelling) {
      const order = { help: `The clauses come in this order: ${specs.map(({ name }) => name).join(', ')}.` };
      cursor.refuse(`expected '${spec.name}'`, cursor.span, cursor.at('{') ? OLD_SPELLING : order);
    }
  }
}

/** Reads `{...}` as upstream's generated parsers do. `spelledElsewhere` are the attributes that the form has a place for. */
function parseCheckedDictionary(reader: OpReader, spelledElsewhere: readonly AttributeSpec[]): void {
  const { cursor } = reader;
  if (cursor.kind !== '{') return;
  const { span } = cursor;
  const names = reader.attributeDictionary();
  const isStrict = cursor.rules.keywordSpelling && !cursor.options.anySpelling;
  const misplaced = isStrict ? spelledElsewhere.find(({ name }) => names.includes(name)) : undefined;
  if (misplaced) {
    cursor.refuse(
      `inherent attribute '${misplaced.name}' cannot be parsed from attr-dict when strict properties in assembly format is enabled`,
      span,
      OLD_SPELLING,
    );
  }
  checkInherent(reader, names, span);
}

function parseValueOrBareEnum(cursor: Cursor, spec: AttributeSpec | undefined): Attribute {
  const short = spec?.kind.short;
  if (!spec || short?.form !== 'enum' || cursor.kind !== 'bare-id') return parseAttribute(cursor);
  const cases = short.spec.cases(cursor.rules);
  const advice = cases.includes(cursor.text) ? undefined : caseAdvice(cursor, cases);
  const given = cursor.take();
  if (advice)
    cursor.refuse(`invalid ${spec.name === 'mode' ? 'resize mode' : spec.name} value: ${given}`, cursor.span, advice);
  return { kind: 'enum', name: short.spec.name, cases: [given] };
}

/** Reads `{...}` as TOSA's own parser does: enums may be bare, every entry needs a value, and nothing is checked. */
function parseHandWrittenDictionary(reader: OpReader, specs: readonly AttributeSpec[]): void {
  const { cursor, op } = reader;
  if (!cursor.accept('{') || cursor.accept('}')) return;
  cursor.separated(() => {
    const { start } = cursor;
    const name = parseEntryName(cursor);
    const isUnit = cursor.options.anySpelling && !cursor.at('=');
    if (!isUnit) cursor.expect('=');
    const valueStart = isUnit ? start : cursor.start;
    const value: Attribute = isUnit
      ? { kind: 'unit' }
      : parseValueOrBareEnum(
          cursor,
          specs.find((spec) => spec.name === name),
        );
    if (op.attributes.has(name))
      cursor.refuse(`attribute '${name}' occurs more than once in the attribute list`, op.nameSpan);
    reader.attributeMap.set(name, value);
    reader.attributes.push({ name, span: cursor.spanFrom(start), valueSpan: cursor.spanFrom(valueStart) });
  });
  cursor.expect('}');
  dropUnstorable(reader);
}

function parseFunctional(reader: OpReader, { bareEnums, keywordOnly }: FunctionalSyntax): void {
  const { op, rules } = reader;
  const cursor: Cursor = reader.cursor;
  const readsClauses = cursor.reads(rules.keywordSpelling);
  if (keywordOnly && !readsClauses) {
    cursor.refuse('has no custom assembly form', op.nameSpan, {
      help: `In this release ${op.name} has only the generic form: "${op.name}"(...) <{...}> : (...) -> ...`,
    });
  }
  const specs = spellableSpecs(reader);
  const isHandWritten = bareEnums === true && cursor.reads(!rules.keywordSpelling);
  const operandsAt = cursor.span;
  const operands = isHandWritten ? cursor.separated(() => reader.valueName()) : reader.valueNames();
  if (readsClauses) parseClauses(reader, specs);
  else if (specs.some(({ name }) => cursor.at(name))) cursor.failMissing("expected ':'", NEW_SPELLING);
  if (isHandWritten) parseHandWrittenDictionary(reader, specs);
  else parseCheckedDictionary(reader, specs);
  const colonAt = cursor.span;
  cursor.expect(':');
  const typeAt = isHandWritten ? colonAt : cursor.span;
  const { inputs } = reader.signature((found) =>
    cursor.refuse(wrongKindOfType('function', found), typeAt, {
      help: 'A TOSA op ends with all of its types: (operand types) -> result types.',
    }),
  );
  reader.addOperands(operands, inputs, isHandWritten ? undefined : operandsAt);
}

function parseSequenceOperands(reader: OpReader, specs: readonly ValueSpec[]): ValueName[] {
  if (specs.some(({ variadic }) => variadic)) return reader.valueNames();
  return specs.map((_, position) => {
    if (position > 0) reader.expect(',');
    return reader.valueName();
  });
}

function parseSequenceAttribute(reader: OpReader, name: string, keyword: string | undefined): void {
  const { cursor } = reader;
  const spec = spellableSpecs(reader).find((candidate) => candidate.name === name);
  if (!spec) return;
  const { start } = cursor;
  if (isOptional(spec) && !(keyword === undefined ? atShortForm(cursor, spec.kind.short) : cursor.at(keyword))) return;
  if (keyword !== undefined) cursor.expect(keyword);
  readAttribute(reader, spec, start, false);
}

/** Upstream checks an operand's type already in the parser if it derives another type from it. */
function checkSourceType({ cursor, op }: OpReader, { operands }: OpDefinition, name: string, type: Type): void {
  const wanted = operands.find((spec) => spec.name === name)?.type;
  if (!wanted || wanted.accepts(type, cursor.rules)) return;
  cursor.refuse(`'${name}' must be ${wanted.summary(cursor.rules)}, but got '${type.text}'`, op.nameSpan, {
    help: wanted.explain?.(type, cursor.rules)?.help,
  });
}

function parseSequence(reader: OpReader, definition: OpDefinition, { elements }: SequenceSyntax): void {
  const { cursor } = reader;
  const written = new Map<string, Type>();
  let operands: ValueName[] = [];
  for (const part of elements) {
    if (typeof part === 'string') cursor.expect(part);
    else if (part.element === 'operands') operands = parseSequenceOperands(reader, definition.operands);
    else if (part.element === 'attribute') parseSequenceAttribute(reader, part.name, part.keyword);
    else if (part.element === 'attribute-dictionary') parseCheckedDictionary(reader, definition.attributes);
    else {
      const { start } = cursor;
      const [type, span] = [reader.type(), cursor.spanFrom(start)];
      if (part.kind !== undefined && type.kind !== part.kind) cursor.refuse('invalid kind of type specified', span);
      written.set(part.of, type);
    }
  }
  for (const { typeFrom } of definition.results) {
    if (typeFrom?.derive) checkSourceType(reader, definition, typeFrom.value, written.get(typeFrom.value)!);
  }
  const typeOf = ({ name, typeFrom }: ValueSpec): Type => {
    const type = written.get(name) ?? written.get(typeFrom!.value)!;
    return written.has(name) ? type : (typeFrom?.derive?.(type) ?? type);
  };
  reader.addOperands(
    operands,
    operands.map((_, position) => typeOf(specAt(definition.operands, operands.length, position)!)),
  );
  reader.results = definition.results.map(typeOf);
}

export function parseCustomForm(reader: OpReader, definition: OpDefinition): void {
  const { syntax } = definition;
  if (syntax.kind === 'functional') parseFunctional(reader, syntax);
  else if (syntax.kind === 'sequence') parseSequence(reader, definition, syntax);
  else syntax.parse(reader);
}
