// What all named ops share. Each is a row of data: its indexing maps, and a recipe for its body.
import { createOp, elementOf, printAffineMap } from '../../ir';
import type { AffineMap, Attribute, Block, Operation, Type, Value } from '../../ir';
import { plainEnumKind, valuesNamed } from '../../opdef';
import type { AttributeSpec, Check, OpDefinition, RunOpDescription, Sample } from '../../opdef';
import { BodyBuilder } from './builder';
import { defineStructuredOp } from './structured';
import { INS_AND_OUTS, SHARED_DIRECTIVES, unwrittenBody } from './syntax';
import type { BodyRecipe } from './syntax';

export const CAST: AttributeSpec = {
  name: 'cast',
  kind: plainEnumKind('linalg.type_fn', ['cast_signed', 'cast_unsigned']),
  optional: true,
};

export const printMaps = (maps: readonly AffineMap[]): string => `[${maps.map(printAffineMap).join(', ')}]`;

function printSampleAttribute(attribute: Attribute): string {
  if (attribute.kind === 'integer') return `${attribute.value} : ${attribute.type.text}`;
  return attribute.kind === 'float' ? `${attribute.value.toExponential(16)} : ${attribute.type.text}` : '';
}

/** A body in generic form, as a sample needs it. */
export function sampleBody(recipe: BodyRecipe, elements: readonly Type[], op = createOp('', {})): string {
  const builder = new BodyBuilder(op, elements);
  const { arguments: given, operations } = builder.block;
  builder.finish(recipe(builder, given, op));
  const list = (values: readonly Value[], print: (value: Value) => string): string => values.map(print).join(', ');
  const lines = operations.map(({ name, operands, results, attributes }) => {
    const entries = [...attributes].map(([key, value]) => `${key} = ${printSampleAttribute(value)}`);
    const types = [operands, results].map((values) => `(${list(values, ({ type }) => type.text)})`).join(' -> ');
    const head = `${list(results, (value) => `${value.name} = `)}"${name}"(${list(operands, (value) => value.name)})`;
    return `    ${head}${entries.length > 0 ? ` <{${entries.join(', ')}}>` : ''} : ${types}\n`;
  });
  return `({\n  ^bb0(${list(given, ({ name, type }) => `${name}: ${type.text}`)}):\n${lines.join('')}  })`;
}

/** What a body computes, whatever its values are called. */
function outlineOf({ arguments: given, operations }: Block): string {
  const values = [...given, ...operations.flatMap(({ results }) => results)];
  return JSON.stringify(
    operations.map(({ name, operands, results, attributes }) => [
      name,
      operands.map((value) => values.indexOf(value)),
      results.map(({ type }) => type.text),
      [...attributes.values()].map(printSampleAttribute).join(''),
    ]),
  );
}

/** The generic form can give a named op any body, which its custom form would lose. */
function hasUsualBody(op: Operation, recipe: BodyRecipe): boolean {
  const builder = new BodyBuilder(
    { ...op, regions: [] },
    op.operands.map(({ type }) => elementOf(type)),
  );
  builder.finish(recipe(builder, builder.block.arguments, op));
  const [written] = op.regions[0]!.blocks;
  return written !== undefined && outlineOf(written) === outlineOf(builder.block);
}

export interface NamedOp extends Pick<
  RunOpDescription,
  'summary' | 'attributes' | 'checks' | 'accuracy' | 'directives'
> {
  /** Without its dialect. */
  readonly name: string;
  readonly inputCount: number | ((op: Operation) => number);
  readonly maps: (op: Operation) => readonly AffineMap[];
  readonly body: BodyRecipe;
  /** What stands before the braces, in the notation of `format.ts`. */
  readonly clauses?: string;
  /** The types of its operands. The last is also that of its result. */
  readonly sample: {
    readonly types: readonly Type[];
    readonly attributes?: string;
    /** Those of the attributes that the body depends on. */
    readonly forBody?: Record<string, Attribute>;
  };
}

export function defineNamedOp(named: NamedOp): OpDefinition {
  const { name, inputCount, body, clauses, sample, checks = [], directives, ...rest } = named;
  const countInputs = typeof inputCount === 'number' ? () => inputCount : inputCount;
  const hasItsOperands: Check = (op) =>
    valuesNamed(op, 'inputs').length === countInputs(op) && valuesNamed(op, 'outputs').length === 1
      ? undefined
      : `needs ${countInputs(op)} in ins(...) and 1 in outs(...)`;
  return defineStructuredOp({
    ...rest,
    name: `linalg.${name}`,
    format: `${clauses ?? ''} attr-dict ${INS_AND_OUTS} @attributes @body {-> types($results)}`.trim(),
    directives: { ...SHARED_DIRECTIVES, ...directives, body: unwrittenBody(body, countInputs) },
    checks: [hasItsOperands, ...checks],
    isPrintable: (op) => op.operands.length === countInputs(op) + 1 && hasUsualBody(op, body),
    sample(): Sample {
      const { types, attributes, forBody } = sample;
      const segments = `operandSegmentSizes = array<i32: ${types.length - 1}, 1>`;
      const elements = types.map((type) => (type.kind === 'tensor' ? type.element : type));
      return {
        operands: types.map(({ text }) => text),
        attributes: attributes ? `${attributes}, ${segments}` : segments,
        regions: sampleBody(body, elements, createOp('', { attributes: forBody })),
        results: [types.at(-1)!.text],
      };
    },
  });
}
