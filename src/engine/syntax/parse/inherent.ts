// An op's own attributes, which upstream checks while it parses.
import type { Attribute, Span } from '../../ir';
import { attributesIn } from '../../opdef';
import type { AttributeKind, AttributeSpec, Rules } from '../../opdef';
import { printAttribute } from '../print/attributes';
import type { OpReader } from './op-reader';

export function inherentSpecs({ definition, rules }: OpReader): readonly AttributeSpec[] {
  return definition ? attributesIn(definition, rules) : [];
}

/** Whether upstream can store the attribute as this kind at all: a wrong width or length can be, a wrong class cannot. */
function isStorable(attribute: Attribute, { short, accepts, stores }: AttributeKind, rules: Rules): boolean {
  switch (short.form) {
    case 'integer':
    case 'numbered-keyword':
      return attribute.kind === 'integer' && (short.form === 'integer' || accepts(attribute, rules));
    case 'integer-array':
      return attribute.kind === 'dense-array' && attribute.element.text === short.element.text;
    case 'type':
      return attribute.kind === 'type';
    default:
      return stores?.(attribute) ?? accepts(attribute, rules);
  }
}

/** Refuses an attribute from `{...}` that fails its constraint. */
export function checkInherent(reader: OpReader, names: readonly string[], span: Span): void {
  if (names.length === 0 || reader.cursor.options.keepAttributes) return;
  const { op, cursor, rules } = reader;
  const specs = inherentSpecs(reader).filter(({ name }) => names.includes(name));
  for (const { name, kind } of specs.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (kind.accepts(op.attributes.get(name)!, rules)) continue;
    cursor.refuse(`'${op.name}' op attribute '${name}' failed to satisfy constraint: ${kind.summary(rules)}`, span);
  }
}

/** Where nothing checks the braces, upstream silently loses an attribute of the wrong class. */
export function dropUnstorable(reader: OpReader): void {
  const { attributes } = reader.op;
  if (attributes.size === 0 || reader.cursor.options.keepAttributes) return;
  for (const { name, kind } of inherentSpecs(reader)) {
    const attribute = attributes.get(name);
    if (attribute && !isStorable(attribute, kind, reader.rules)) reader.attributeMap.delete(name);
  }
}

/** Takes the attribute of `<...>` into the op's attributes. Names that the op does not have are lost, as upstream. */
export function setProperties(reader: OpReader, properties: Attribute): void {
  const { op, definition, rules } = reader;
  const refuse: (reason: string) => never = (reason) =>
    reader.cursor.fail(`invalid properties ${printAttribute(properties)} for op ${op.name}: ${reason}`, op.nameSpan);
  if (!definition || reader.cursor.options.keepAttributes) {
    if (properties.kind === 'dictionary')
      for (const [name, value] of properties.entries) reader.attributeMap.set(name, value);
    return;
  }
  const specs = inherentSpecs(reader);
  if (specs.length === 0) refuse('this operation does not support properties');
  if (properties.kind !== 'dictionary') refuse('expected DictionaryAttr to set properties');
  for (const { name, kind } of specs.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
    const attribute = properties.entries.get(name);
    if (!attribute) continue;
    if (!isStorable(attribute, kind, rules)) {
      refuse(`Invalid attribute \`${name}\` in property conversion: ${printAttribute(attribute)}`);
    }
    reader.attributeMap.set(name, attribute);
  }
}
