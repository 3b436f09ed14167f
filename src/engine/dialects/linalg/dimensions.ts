// The structured ops whose maps follow from their ranks and a list of dimensions: map, reduce, broadcast and transpose.
import { F32 } from '../../formats';
import { arrayAttribute, floatType, identityMap, projectionMap } from '../../ir';
import type { Operation, Value } from '../../ir';
import { anyType, sizesAttribute, valuesNamed } from '../../opdef';
import type { Check, Directive, OpDefinition, OpParser, RegionArgument, Sample, ValueSpec } from '../../opdef';
import { range } from './loops';
import { sampleBody } from './named';
import { yieldedBy } from './nest';
import { defineStructuredOp, many, rankOf } from './structured';
import { INS_AND_OUTS, SHARED_DIRECTIVES, buildBody, unwrittenBody } from './syntax';
import type { BodyRecipe } from './syntax';

const FLOAT = floatType(F32);
const one = (name: string): ValueSpec => ({ name, type: anyType });
const rankAt = (op: Operation, position: number): number => rankOf(op.operands.at(position)!.type);

function parseWrittenBody(parser: OpParser): void {
  const elements: RegionArgument[] = [];
  parser.expect('(');
  while (!parser.accept(')')) {
    if (elements.length > 0) parser.expect(',');
    const name = parser.argumentName();
    parser.expect(':');
    elements.push({ ...name, type: parser.type() });
    parser.skipLocation();
  }
  parser.region(elements);
}

/** A body of one op may be given by that op's name alone: `{ arith.addf }`. `operandsOf` says what it is then applied to. */
function payloadDirectives(operandsOf: (elements: readonly Value[]) => readonly Value[]): Record<string, Directive> {
  const recipes = new WeakMap<Operation, BodyRecipe>();
  const payloadOf = (op: Operation): Operation | undefined => {
    const body = op.regions[0]!.blocks[0]!;
    const [payload] = body.operations;
    const wanted =
      op.results.length === 1 && body.arguments.length === op.operands.length && operandsOf(body.arguments);
    const isShort =
      wanted &&
      body.operations.length === 2 &&
      payload!.regions.length === 0 &&
      payload!.results.length === 1 &&
      payload!.results[0] === yieldedBy(body)[0] &&
      payload!.operands.length === wanted.length &&
      payload!.operands.every((value, i) => value === wanted[i]);
    return isShort ? payload : undefined;
  };
  const payload: Directive = {
    parse(parser) {
      if (!parser.accept('{')) return;
      const name = parser.keyword();
      const given = parser.at('{') ? parser.attribute() : undefined;
      const attributes = Object.fromEntries(given?.kind === 'dictionary' ? given.entries : []);
      parser.expect('}');
      recipes.set(parser.op, (builder, elements) =>
        builder.op(name, operandsOf(elements), elements.at(-1)!.type, attributes),
      );
    },
    print(printer, op) {
      const { name, attributes: entries } = payloadOf(op) ?? {};
      const dictionary = entries?.size ? ` ${printer.attribute({ kind: 'dictionary', entries })}` : '';
      if (name) printer.write(` { ${name}${dictionary} }`);
    },
  };
  const body: Directive = {
    parse(parser, form) {
      const recipe = recipes.get(parser.op);
      if (recipe) buildBody(parser, form, recipe);
      else parseWrittenBody(parser);
    },
    print(printer, op) {
      if (payloadOf(op)) return;
      const elements = op.regions[0]!.blocks[0]!.arguments;
      printer.write(` (${elements.map((value) => `${printer.nameOf(value)}: ${value.type.text}`).join(', ')}) `);
      printer.region(op.regions[0]!, { entryArguments: false });
    },
  };
  return { ...SHARED_DIRECTIVES, payload, body };
}

const listsAxes =
  (name: string, rank: (op: Operation) => number): Check =>
  (op) => {
    const axes = arrayAttribute(op, name);
    if (axes.every((axis) => axis >= 0 && axis < rank(op)) && new Set(axes).size === axes.length) return undefined;
    return `needs different axes below the rank ${rank(op)} in ${name}, but has [${axes.join(', ')}]`;
  };

const otherAxes = (op: Operation, rank: number): number[] =>
  range(rank).filter((axis) => !arrayAttribute(op, 'dimensions').includes(axis));

function sampleOf(operands: readonly string[], attributes: string, recipe: BodyRecipe): () => Sample {
  const types = operands.map((shape) => `tensor<${shape}xf32>`);
  const elements = types.map(() => FLOAT);
  return () => ({ operands: types, attributes, regions: sampleBody(recipe, elements), results: types.slice(-1) });
}

const map = defineStructuredOp({
  name: 'linalg.map',
  summary: 'Runs its body on the elements that its inputs have at each index. All operands have one shape.',
  operands: [many('inputs'), one('outputs')],
  format: `@payload @attributes ${INS_AND_OUTS} attr-dict @resultsAsOuts @body`,
  directives: payloadDirectives((elements) => elements.slice(0, -1)),
  mayOmitOutputs: true,
  maps: (op) => op.operands.map(() => identityMap(rankAt(op, -1))),
  sample: sampleOf(['2x3', '2x3', '2x3'], '', (builder, [a, b]) => builder.binary('add', a!, b!)),
});

const reduce = defineStructuredOp({
  name: 'linalg.reduce',
  summary: 'Combines the elements along some dimensions with its body, in index order, starting from those of outs.',
  attributes: [sizesAttribute('dimensions')],
  equalGroups: true,
  format: `@payload @attributes ${INS_AND_OUTS} dimensions = $dimensions attr-dict @resultsAsOuts @body`,
  directives: payloadDirectives((elements) => [elements.at(-1)!, ...elements.slice(0, -1)]),
  checks: [listsAxes('dimensions', (op) => rankAt(op, 0))],
  maps(op) {
    const rank = rankAt(op, 0);
    const [inputs, outputs] = [valuesNamed(op, 'inputs'), valuesNamed(op, 'outputs')];
    return [...inputs.map(() => identityMap(rank)), ...outputs.map(() => projectionMap(rank, otherAxes(op, rank)))];
  },
  sample: sampleOf(['2x3', '2'], 'dimensions = array<i64: 1>', (builder, [x, total]) =>
    builder.binary('add', total!, x!),
  ),
});

const yieldInput: BodyRecipe = (_, [x]) => x!;

const rearrangement = (attribute: string) =>
  ({
    operands: [one('inputs'), one('outputs')],
    attributes: [sizesAttribute(attribute)],
    format: `@attributes ${INS_AND_OUTS} ${attribute} = $${attribute} attr-dict @resultsAsOuts @body`,
    directives: { ...SHARED_DIRECTIVES, body: unwrittenBody(yieldInput, () => 1) },
    checks: [listsAxes(attribute, (op) => rankAt(op, 1))],
    accuracy: 'exact',
    passesOn: 'rearrangement',
  }) as const;

const broadcast = defineStructuredOp({
  ...rearrangement('dimensions'),
  name: 'linalg.broadcast',
  summary: 'Repeats a tensor along new axes, which dimensions lists by their places in outs.',
  maps: (op) => [projectionMap(rankAt(op, 1), otherAxes(op, rankAt(op, 1))), identityMap(rankAt(op, 1))],
  sample: sampleOf(['2', '2x3'], 'dimensions = array<i64: 1>', yieldInput),
});

const transpose = defineStructuredOp({
  ...rearrangement('permutation'),
  name: 'linalg.transpose',
  summary: 'Reorders the axes: axis i of the result is axis permutation[i] of the input.',
  maps: (op) => [identityMap(rankAt(op, 1)), projectionMap(rankAt(op, 1), arrayAttribute(op, 'permutation'))],
  sample: sampleOf(['2x3', '3x2'], 'permutation = array<i64: 1, 0>', yieldInput),
});

export const DIMENSION_OPS: readonly OpDefinition[] = [map, reduce, broadcast, transpose];
