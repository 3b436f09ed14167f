import { F64, roundExact } from '../../formats';
import { printAffineMap, printFloatLiteral, printI64, printInteger } from '../../ir';
import type { Attribute, DenseArrayAttribute, FloatAttribute } from '../../ir';
import type { ShortForm } from '../../opdef';
import { quote, quoteUnlessBare } from '../strings';
import { printElements } from './elements';

function printFloat({ type, code, value }: FloatAttribute): string {
  if (!type.format && Number.isNaN(value)) return `0x${code.toString(16).toUpperCase()}`;
  return printFloatLiteral(type.format ?? F64, code);
}

function printArrayValues({ element, values }: DenseArrayAttribute): string {
  const print = (value: number): string => {
    if (element.kind === 'float')
      return printFloatLiteral(element.format ?? F64, roundExact(element.format ?? F64, value).code);
    if (element.width === 1) return String(value !== 0);
    return element.width === 64 ? printI64(value) : printInteger(value);
  };
  return values.map(print).join(', ');
}

/** `name = value, ...`, sorted by name. */
export function printEntries(
  entries: Iterable<readonly [string, Attribute]>,
  printValue: (attribute: Attribute) => string = printAttribute,
): string {
  return [...entries]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, value]) => quoteUnlessBare(name) + (value.kind === 'unit' ? '' : ` = ${printValue(value)}`))
    .join(', ');
}

/** `elideDefaultType` leaves out `: i64` and `: f64`, as upstream does inside arrays. */
export function printAttribute(attribute: Attribute, elideDefaultType = false): string {
  switch (attribute.kind) {
    case 'integer': {
      const { type, value } = attribute;
      if (type.text === 'i1') return String(value !== 0n);
      return elideDefaultType && type.text === 'i64' ? String(value) : `${value} : ${type.text}`;
    }
    case 'float': {
      const text = printFloat(attribute);
      const isElided = elideDefaultType && attribute.type.format === F64 && !text.startsWith('0x');
      return isElided ? text : `${text} : ${attribute.type.text}`;
    }
    case 'elements':
      return printElements(attribute);
    case 'dense-array':
      return `array<${attribute.element.text}${attribute.values.length > 0 ? ': ' : ''}${printArrayValues(attribute)}>`;
    case 'enum':
      if (attribute.isBare) return `#${attribute.name.replace('.', '<')} ${printCases(attribute)}>`;
      return `#${attribute.name}<${printCases(attribute)}>`;
    case 'target': {
      const { version, level, profiles, extensions } = attribute;
      return `#tosa.target_env<specification_version = ${quoteUnlessBare(version)}, level = ${quoteUnlessBare(level)}, profiles = [${profiles.join(', ')}], extensions = [${extensions.join(', ')}]>`;
    }
    case 'string':
      return quote(attribute.value);
    case 'symbol':
      return attribute.path.map((name) => `@${quoteUnlessBare(name)}`).join('::');
    case 'type':
      return attribute.type.text;
    case 'unit':
      return 'unit';
    case 'array':
      return `[${attribute.items.map((item) => printAttribute(item, true)).join(', ')}]`;
    case 'dictionary':
      return `{${printEntries(attribute.entries)}}`;
    case 'affine-map':
      return printAffineMap(attribute.map);
    case 'opaque':
      return attribute.text;
  }
}

/** Upstream puts a space after the commas of every set of flags but fastmath. */
function printCases({ name, cases }: Extract<Attribute, { kind: 'enum' }>): string {
  return cases.join(name === 'arith.fastmath' ? ',' : ', ');
}

/** For an attribute that its kind accepts. An enum comes with its angle brackets. */
export function printShortForm(attribute: Attribute, short: ShortForm): string {
  if (short.form === 'unit') return short.keyword;
  if (attribute.kind === 'enum') return attribute.isBare ? printCases(attribute) : `<${printCases(attribute)}>`;
  if (attribute.kind === 'dense-array' && short.form === 'integer-array') return `[${printArrayValues(attribute)}]`;
  if (attribute.kind === 'integer' && short.form === 'integer') return String(attribute.value);
  if (attribute.kind === 'integer' && short.form === 'numbered-keyword') return short.cases[Number(attribute.value)]!;
  return printAttribute(attribute);
}
