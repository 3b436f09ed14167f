import { integerType, withElement } from '../ir';
import type { Attribute, Operation, Type, Value } from '../ir';
import { specAt } from '../opdef';
import type { OpDefinition, Rules, ValueSpec } from '../opdef';

/** What each type of an op's key belongs to, found by giving every operand, result and type attribute a type of its own. */
export function typeKeyNames(op: Operation, definition: OpDefinition, rules: Rules): string[] {
  const names = new Map<string, string>();
  const marked = (type: Type, name: string): Type => {
    const marker = integerType(names.size + 1);
    names.set(marker.text, name);
    return withElement(type, marker);
  };
  const markAll = (values: readonly Value[], specs: readonly ValueSpec[]): Value[] =>
    values.map((value, i) => ({ ...value, type: marked(value.type, specAt(specs, values.length, i)!.name) }));
  const attributes = [...op.attributes].map(([name, attribute]): [string, Attribute] => [
    name,
    attribute.kind === 'type' ? { ...attribute, type: marked(attribute.type, name) } : attribute,
  ]);
  const probe: Operation = {
    ...op,
    operands: markAll(op.operands, definition.operands),
    results: markAll(op.results, definition.results),
    attributes: new Map(attributes),
  };
  return definition.target?.typeKey?.(probe, rules).map(({ text }) => names.get(text) ?? 'type') ?? [];
}
