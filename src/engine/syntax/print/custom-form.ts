// The custom forms that op definitions describe. Each function gives what follows the op's name.
import { printResultTypes, printTypes, sameType, typesOf } from '../../ir';
import type { Attribute, Operation, Type, Value } from '../../ir';
import { attributesIn, groupingFault, isOptional, segmentsOf, specAt } from '../../opdef';
import type { AttributeSpec, FunctionalSyntax, OpDefinition, Rules, SequenceSyntax, ValueSpec } from '../../opdef';
import { printAttribute, printEntries, printShortForm } from './attributes';

export const printSignature = ({ operands, results }: Operation): string =>
  `(${printTypes(typesOf(operands))}) -> ${printResultTypes(typesOf(results))}`;

function hasDefault(op: Operation, spec: AttributeSpec): boolean {
  const given = op.attributes.get(spec.name);
  return given !== undefined && spec.default !== undefined && printAttribute(given) === printAttribute(spec.default);
}

/** `{...}` with the op's other attributes, or nothing. */
export function printDictionary(
  op: Operation,
  omitted: readonly string[],
  printValue?: (attribute: Attribute) => string,
): string {
  const entries = [...op.attributes].filter(([name]) => !omitted.includes(name));
  return entries.length > 0 ? `{${printEntries(entries, printValue)}}` : '';
}

const joinParts = (parts: readonly string[]): string =>
  parts.reduce((text, part) => (part === '' || part === ',' ? text + part : `${text} ${part}`), '');

const printBareEnum = (attribute: Attribute): string =>
  attribute.kind === 'enum' && attribute.name.startsWith('tosa.') ? attribute.cases.join() : printAttribute(attribute);

export function printFunctional(
  op: Operation,
  specs: readonly AttributeSpec[],
  { bareEnums }: FunctionalSyntax,
  operands: string,
  { keywordSpelling }: Rules,
): string {
  const clauses = specs.flatMap((spec) => {
    const given = op.attributes.get(spec.name);
    if (!keywordSpelling || !given || hasDefault(op, spec)) return [];
    const value = printShortForm(given, spec.kind.short);
    return given.kind === 'enum' ? spec.name + value : `${spec.name}(${value})`;
  });
  const omitted = specs.filter((spec) => keywordSpelling || hasDefault(op, spec)).map(({ name }) => name);
  const dictionary = printDictionary(op, omitted, bareEnums && !keywordSpelling ? printBareEnum : undefined);
  // Upstream leaves a space for the operands even where there are none.
  const gap = operands === '' && !keywordSpelling ? ' ' : '';
  return gap + joinParts([operands, ...clauses, dictionary, ':', printSignature(op)]);
}

function typesByName(op: Operation, { operands, results }: OpDefinition): Map<string, Type> {
  const pair = (specs: readonly ValueSpec[], values: readonly Value[]): [string, Type][] =>
    values.map(({ type }, position) => [specAt(specs, values.length, position)!.name, type]);
  return new Map([...pair(operands, op.operands), ...pair(results, op.results)]);
}

export function printSequence(
  op: Operation,
  definition: OpDefinition,
  { elements }: SequenceSyntax,
  operands: string,
  rules: Rules,
): string {
  const specs = attributesIn(definition, rules);
  const types = typesByName(op, definition);
  const placed = elements.flatMap((part) =>
    typeof part !== 'string' && part.element === 'attribute' ? part.name : [],
  );
  const omitted = specs.filter((spec) => placed.includes(spec.name) || hasDefault(op, spec)).map(({ name }) => name);
  return joinParts(
    elements.map((part) => {
      if (typeof part === 'string') return part;
      if (part.element === 'operands') return operands;
      if (part.element === 'attribute-dictionary') return printDictionary(op, omitted);
      if (part.element === 'type') return types.get(part.of)!.text;
      const [spec, given] = [specs.find(({ name }) => name === part.name), op.attributes.get(part.name)];
      return spec && given && !hasDefault(op, spec)
        ? (part.keyword ?? '') + printShortForm(given, spec.kind.short)
        : '';
    }),
  );
}

function countFits(specs: readonly { name: string; variadic?: true }[], { length }: readonly unknown[]): boolean {
  const fixed = specs.filter(({ variadic }) => !variadic).length;
  return fixed < specs.length ? length >= fixed : length === fixed;
}

function impliedTypesHold(op: Operation, definition: OpDefinition): boolean {
  const types = typesByName(op, definition);
  return [...definition.operands, ...definition.results].every(({ name, typeFrom }) => {
    const [type, source] = [types.get(name), typeFrom && types.get(typeFrom.value)];
    return !type || !source || sameType(type, typeFrom?.derive?.(source) ?? source);
  });
}

function typesAccepted(
  specs: readonly ValueSpec[],
  values: readonly Value[],
  rules: Rules,
  segments?: readonly number[],
): boolean {
  return values.every(({ type }, position) =>
    specAt(specs, values.length, position, segments)!.type.accepts(type, rules),
  );
}

/** Whether the op's custom form would say all that there is to say of it. An invalid op's often would not. */
export function fitsCustomForm(op: Operation, definition: OpDefinition, rules: Rules): boolean {
  const { syntax, operands, results, regions, checks } = definition;
  const isWellFormed =
    !op.damaged &&
    !op.successors &&
    countFits(regions, op.regions) &&
    countFits(operands, op.operands) &&
    countFits(results, op.results) &&
    attributesIn(definition, rules).every((spec) => {
      const given = op.attributes.get(spec.name);
      return given ? spec.kind.accepts(given, rules) : isOptional(spec);
    });
  if (!isWellFormed) return false;
  if (syntax.kind === 'functional') return !syntax.keywordOnly || rules.keywordSpelling;
  if (syntax.kind === 'sequence') return impliedTypesHold(op, definition);
  return (
    groupingFault(op, operands) === undefined &&
    typesAccepted(operands, op.operands, rules, segmentsOf(op)) &&
    typesAccepted(results, op.results, rules) &&
    regions.every(({ singleBlock }, i) => !singleBlock || op.regions[i]!.blocks.length === 1) &&
    checks.every((check) => check(op, rules) === undefined) &&
    (syntax.isPrintable?.(op) ?? true)
  );
}
