// The parts that linalg's custom forms share.
import { affineDimension, elementOf, printTypes, typesOf } from '../../ir';
import type { AffineMap, Attribute, Operation, Type, Value } from '../../ir';
import { affineMapKind, arrayKind, printNames, valuesNamed } from '../../opdef';
import type { AttributeSpec, Directive, Form, OpParser } from '../../opdef';
import { BodyBuilder } from './builder';
import { isMemref } from './structured';

export const INS_AND_OUTS = '@ins @outs';

function operandGroup(keyword: string, name: string): Directive {
  return {
    parse(parser, form) {
      if (!parser.accept(keyword)) return void form.types.set(name, []);
      parser.expect('(');
      form.operands.set(name, parser.valueNames());
      form.types.set(name, parser.accept(':') ? parser.types() : []);
      parser.expect(')');
    },
    print(printer, op) {
      const values = valuesNamed(op, name);
      if (values.length > 0)
        printer.write(` ${keyword}(${printNames(printer, values)} : ${printTypes(typesOf(values))})`);
    },
  };
}

const unprinted = (parse: Directive['parse']): Directive => ({ parse, print() {} });

export const SHARED_DIRECTIVES = {
  ins: operandGroup('ins', 'inputs'),
  outs: operandGroup('outs', 'outputs'),
  /** MLIR reads attributes in a second place, where it does not print them. */
  attributes: unprinted((parser) => parser.attributeDictionary()),
  resultsAsOuts: unprinted((_, { types }) => {
    const tensors = types.get('outputs')!.filter((type) => !isMemref(type));
    types.set('results', tensors);
  }),
};

export const elementsOf = ({ types }: Form): Type[] =>
  [...types.get('inputs')!, ...types.get('outputs')!].map(elementOf);

/** What a body yields, given an element of each operand. */
export type BodyRecipe = (builder: BodyBuilder, elements: readonly Value[], op: Operation) => Value;

export function buildBody(parser: OpParser, form: Form, recipe: BodyRecipe, inputCount?: number): void {
  const { op } = parser;
  const [inputs, outputs] = [form.types.get('inputs')!, form.types.get('outputs')!];
  if (inputs.length !== (inputCount ?? inputs.length) || outputs.length !== 1) {
    const wanted = `${inputCount === undefined ? '' : `${inputCount} in ins(...) and `}1 in outs(...)`;
    parser.fail(`needs ${wanted}, but has ${inputs.length} and ${outputs.length} operands there`, op.nameSpan);
  }
  const builder = new BodyBuilder(op, elementsOf(form));
  const elements = builder.block.arguments;
  builder.finish([...inputs, ...outputs].some(isMemref) ? elements.at(-1)! : recipe(builder, elements, op));
}

export const unwrittenBody = (recipe: BodyRecipe, inputCount: (op: Operation) => number): Directive =>
  unprinted((parser, form) => buildBody(parser, form, recipe, inputCount(parser.op)));

export const INDEXING_MAPS: AttributeSpec = { name: 'indexing_maps', kind: arrayKind(affineMapKind) };

export function itemsOf(attribute: Attribute | undefined): readonly Attribute[] | undefined {
  return attribute?.kind === 'array' ? attribute.items : undefined;
}

export const writtenMaps = (op: Operation): AffineMap[] | undefined =>
  itemsOf(op.attributes.get(INDEXING_MAPS.name))?.flatMap((item) => (item.kind === 'affine-map' ? item.map : []));

/** The map that picks the loops with these letters, where `loops` has a letter for each. */
export const mapOfLetters = (loops: string, picked: string): AffineMap => ({
  dimensions: loops.length,
  symbols: 0,
  results: picked.split('').map((letter) => affineDimension(loops.indexOf(letter))),
});
