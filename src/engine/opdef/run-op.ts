// Ops of the dialects that Narrowcast runs but does not judge. They are checked well enough to run safely.
import { DYNAMIC, I32, INDEX, arrayAttribute, quoted, sameType, typesOf } from '../ir';
import type { Operation, Type, Value } from '../ir';
import type { Tensor } from '../tensor';
import { integerArrayKind } from './attribute-kinds';
import { firstFinding } from './check';
import type { Check } from './check';
import { anyIndex } from './constraints';
import { defineOp } from './definition';
import type { AttributeSpec, OpDefinition, OpDescription, ValueSpec } from './definition';
import type { Evaluation } from './evaluation';
import { compileFormat } from './format';
import type { Directive, Form } from './format';
import type { OpParser } from './hooks';
import { SEGMENT_SIZES, groupSizes, segmentsOf } from './operand-groups';

/** One type for all values of a name, or one for each. `typeOf` gives a written type, and `op` has its attributes. */
export type ImpliedType = (typeOf: (name: string) => Type, op: Operation) => Type | readonly Type[];

export interface RunOpDescription extends Omit<OpDescription, 'syntax'> {
  /** What follows the op's name; `format.ts` has the notation. */
  readonly format: string;
  readonly directives?: Readonly<Record<string, Directive>>;
  /**
   * The types that the format leaves out: by a function, or as those of another name. A value that must be an index
   * needs none. The generic form is checked against them. A function must cope with written types of any kind.
   */
  readonly implied?: Readonly<Record<string, string | ImpliedType>>;
  /** Its variadic operands are equally many, and it has no `operandSegmentSizes`. */
  readonly equalGroups?: true;
  /** False for a valid op that the format cannot express. */
  readonly isPrintable?: (op: Operation) => boolean;
}

const signatures = new Map<string, Pick<OpDefinition, 'operands' | 'results'> & { isSegmented: boolean }>();

function rangeOf(specs: readonly ValueSpec[], name: string, sizes: readonly number[]): [number, number] | undefined {
  for (let i = 0, start = 0; i < specs.length; start += sizes[i++]!)
    if (specs[i]!.name === name) return [start, start + sizes[i]!];
  return undefined;
}

/** Where the operands of this name start and end. */
export function operandRange(op: Operation, name: string): [start: number, end: number] | undefined {
  const { operands, isSegmented } = signatures.get(op.name)!;
  return rangeOf(operands, name, groupSizes(operands, op.operands.length, isSegmented ? segmentsOf(op) : undefined));
}

/** The operands or results of this name. */
export function valuesNamed(op: Operation, name: string): Value[] {
  const range = operandRange(op, name);
  if (range) return op.operands.slice(...range);
  const { results } = signatures.get(op.name)!;
  return op.results.slice(...rangeOf(results, name, groupSizes(results, op.results.length))!);
}

export const tensorsNamed = ({ op, operands }: Evaluation, name: string): Tensor[] =>
  operands.slice(...operandRange(op, name)!);

export const indexOperands = (name: string): ValueSpec => ({ name, type: anyIndex, variadic: true });

/** The attribute of a mixed list, or any other `array<i64: ...>`. */
export const sizesAttribute = (name: string): AttributeSpec => ({ name, kind: integerArrayKind(64) });

/** A mixed list has one operand for each DYNAMIC in its attribute. */
export const mixedListFits =
  (name: string, attribute: string): Check =>
  (op) => {
    const wanted = arrayAttribute(op, attribute).filter((x) => x === DYNAMIC).length;
    const { length } = valuesNamed(op, name);
    return wanted === length ? undefined : `has ${length} operands for ${name}, but ${attribute} leaves ${wanted} open`;
  };

function impliedTypes(
  { implied = {} }: RunOpDescription,
  spec: ValueSpec,
  op: Operation,
  written: (name: string) => readonly Type[],
): Type | readonly Type[] | undefined {
  const rule = implied[spec.name];
  if (rule === undefined) return spec.type === anyIndex ? INDEX : undefined;
  if (typeof rule !== 'string') return rule((name) => written(name)[0]!, op);
  const types = written(rule);
  const { operands, results } = signatures.get(op.name)!;
  return [...operands, ...results].find(({ name }) => name === rule)!.variadic ? types : types[0];
}

const impliedTypesHold =
  (description: RunOpDescription, specs: readonly ValueSpec[]): Check =>
  (op) =>
    firstFinding(specs, (spec) => {
      const values = valuesNamed(op, spec.name);
      if (values.length === 0 && spec.optional) return undefined;
      const wanted = impliedTypes(description, spec, op, (name) => typesOf(valuesNamed(op, name)))!;
      if (!('kind' in wanted) && wanted.length !== values.length)
        return `needs ${wanted.length} values for ${spec.name}, but has ${values.length}`;
      return firstFinding(values, ({ type }, i) => {
        const one = 'kind' in wanted ? wanted : wanted[i]!;
        return sameType(one, type) ? undefined : `needs ${quoted(one)} for ${spec.name}, but has ${quoted(type)}`;
      });
    });

function finishOp(description: RunOpDescription, parser: OpParser, form: Form): void {
  const { op } = parser;
  const { operands, results, isSegmented } = signatures.get(op.name)!;
  const typesFor = (spec: ValueSpec, count: number): readonly Type[] => {
    const types =
      form.types.get(spec.name) ?? impliedTypes(description, spec, op, (name) => form.types.get(name) ?? []) ?? [];
    return 'kind' in types ? Array<Type>(count).fill(types) : types;
  };
  const groups = operands.map((spec) => form.operands.get(spec.name) ?? []);
  operands.forEach((spec, i) => {
    const names = groups[i]!;
    if (names.length > 0 || !spec.optional) parser.addOperands(names, typesFor(spec, names.length), op.nameSpan);
  });
  for (const spec of results) parser.addResults(typesFor(spec, 1));
  if (isSegmented)
    parser.setAttribute(SEGMENT_SIZES, {
      kind: 'dense-array',
      element: I32,
      values: groups.map(({ length }) => length),
    });
}

/** An op with several variadic or optional operands gets `operandSegmentSizes` by itself. */
export function defineRunOp(description: RunOpDescription): OpDefinition {
  const { format, directives = {}, implied = {}, equalGroups, isPrintable, ...rest } = description;
  const { name, operands = [], results = [], regions = [], checks = [] } = rest;
  const isSegmented = !equalGroups && operands.filter((spec) => spec.variadic).length > 1;
  const segments = isSegmented ? [{ name: SEGMENT_SIZES, kind: integerArrayKind(32, operands.length) }] : [];
  const attributes = [...(rest.attributes ?? []), ...segments];
  signatures.set(name, { operands, results, isSegmented });
  const context = { name, operands, results, attributes, regions, directives };
  const whole = compileFormat(format, { ...context, valuesOf: valuesNamed, hidden: [SEGMENT_SIZES] });
  const mixedLists = [...format.matchAll(/mixed\(\$(\w+), \$(\w+)\)/g)].map(([, a, b]) => mixedListFits(a!, b!));
  const unwritten = [...operands, ...results].filter((spec) => spec.name in implied);
  return defineOp({
    ...rest,
    attributes,
    checks: [...mixedLists, impliedTypesHold(description, unwritten), ...checks],
    syntax: {
      kind: 'hooks',
      isPrintable,
      print: whole.print,
      parse(parser) {
        const form: Form = { operands: new Map(), types: new Map() };
        whole.parse(parser, form);
        finishOp(description, parser, form);
      },
    },
  });
}
