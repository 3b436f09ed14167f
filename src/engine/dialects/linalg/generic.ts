// linalg.generic, which spells out its maps and its body, and linalg.index.
import { findAttribute, integerAttribute, parentOp } from '../../ir';
import type { Attribute } from '../../ir';
import { anyIndex, arrayKind, defineRunOp, integerKind, plainEnumKind, stringKind } from '../../opdef';
import type { AttributeSpec, Check, Directive, OpDefinition } from '../../opdef';
import { INDEX_OP } from './body';
import { YIELD_OP, defineStructuredOp, loopCountOf } from './structured';
import { INDEXING_MAPS, INS_AND_OUTS, SHARED_DIRECTIVES, itemsOf, writtenMaps } from './syntax';

const ITERATOR = 'linalg.iterator_type';
const ITERATORS = ['parallel', 'reduction'];

const TRAITS: readonly AttributeSpec[] = [
  INDEXING_MAPS,
  { name: 'iterator_types', kind: arrayKind(plainEnumKind(ITERATOR, ITERATORS)) },
  { name: 'doc', kind: stringKind, optional: true },
  { name: 'library_call', kind: stringKind, optional: true },
];
const TRAIT_NAMES = TRAITS.map(({ name }) => name);

function withIterators(name: string, attribute: Attribute, respell: (item: Attribute) => Attribute): Attribute {
  const items = name === 'iterator_types' ? itemsOf(attribute) : undefined;
  return items ? { kind: 'array', items: items.map(respell) } : attribute;
}

/** The first braces, or an alias for them. Iterator types are strings there. */
const traits: Directive = {
  spells: TRAIT_NAMES,
  parse(parser) {
    const span = parser.here();
    const given = parser.attribute();
    if (given.kind !== 'dictionary') return parser.fail('needs {indexing_maps = [...], iterator_types = [...]}', span);
    const asEnum = (item: Attribute): Attribute => {
      if (item.kind !== 'string') return item;
      if (ITERATORS.includes(item.value)) return { kind: 'enum', name: ITERATOR, cases: [item.value] };
      return parser.fail(`has the iterator type "${item.value}", but a loop is "parallel" or "reduction"`, span);
    };
    for (const [name, attribute] of given.entries) parser.setAttribute(name, withIterators(name, attribute, asEnum));
  },
  print(printer, op) {
    const asString = (item: Attribute): Attribute =>
      item.kind === 'enum' ? { kind: 'string', value: item.cases[0]! } : item;
    const entries = [...op.attributes].flatMap(([name, attribute]) =>
      TRAIT_NAMES.includes(name) ? [[name, withIterators(name, attribute, asString)] as const] : [],
    );
    printer.write(` ${printer.attribute({ kind: 'dictionary', entries: new Map(entries) })}`);
  },
};

const otherAttributes: Directive = {
  parse(parser) {
    if (!parser.accept('attrs')) return;
    parser.expect('=');
    parser.attributeDictionary();
  },
  print: (printer) => printer.attributeDictionary([...TRAIT_NAMES, 'operandSegmentSizes'], 'attrs ='),
};

const hasIteratorForEachLoop: Check = (op) => {
  const [{ length }, first] = [findAttribute(op, 'iterator_types', 'array')!.items, writtenMaps(op)![0]];
  if (!first || first.dimensions === length) return undefined;
  return `has ${length} iterator types, but its indexing maps take ${first.dimensions} loops`;
};

const generic = defineStructuredOp({
  name: 'linalg.generic',
  summary:
    'Runs its body at each point of some nested loops. An indexing map picks the element of each operand there, and what the body yields replaces that of outs.',
  attributes: TRAITS,
  format: `@traits ${INS_AND_OUTS} @otherAttributes $body {-> types($results)}`,
  directives: { ...SHARED_DIRECTIVES, traits, otherAttributes },
  checks: [hasIteratorForEachLoop],
  maps: (op) => writtenMaps(op)!,
  sample: () => ({
    operands: ['tensor<2x3xf32>', 'tensor<2xf32>'],
    attributes: [
      'indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0)>]',
      `iterator_types = [#${ITERATOR}<parallel>, #${ITERATOR}<reduction>]`,
      'operandSegmentSizes = array<i32: 1, 1>',
    ].join(', '),
    regions: `({
  ^bb0(%in: f32, %out: f32):
    %sum = "arith.addf"(%out, %in) : (f32, f32) -> f32
    "${YIELD_OP}"(%sum) : (f32) -> ()
  })`,
    results: ['tensor<2xf32>'],
  }),
});

const namesLoop: Check = (op) => {
  const owner = parentOp(op)!;
  if (!owner.name.startsWith('linalg.')) return 'must stand directly in the body of a linalg op';
  const [loop, count] = [integerAttribute(op, 'dim'), loopCountOf(owner) ?? Infinity];
  return loop >= 0 && loop < count ? undefined : `asks for loop ${loop}, but ${owner.name} has ${count} loops`;
};

/** The op whose body holds it gives it its value. */
const index = defineRunOp({
  name: INDEX_OP,
  summary: 'How far one loop of the linalg op around it has come, from 0.',
  attributes: [{ name: 'dim', kind: integerKind(64) }],
  results: [{ name: 'result', type: anyIndex }],
  format: '$dim attr-dict : type($result)',
  checks: [namesLoop],
});

export const GENERIC_OPS: readonly OpDefinition[] = [generic, index];
