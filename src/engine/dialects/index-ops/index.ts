// The index dialect. An index has 64 bits here, so each op computes as one of arith does.
import { I1, I64, INDEX, elementOf, enumAttribute, operandType, resultType } from '../../ir';
import {
  anyIndex,
  anyOf,
  attributeKind,
  boolKind,
  constraint,
  defineRunOp,
  plainEnumKind,
  runnableElements,
  signless,
} from '../../opdef';
import type { Evaluation, OpDefinition } from '../../opdef';
import { ARITH_OPS } from '../arith';

const arithOp = (name: string): OpDefinition => ARITH_OPS.find((op) => op.name === `arith.${name}`)!;

// prettier-ignore
const ARITH_NAMES: Readonly<Record<string, string>> = {
  add: 'addi', sub: 'subi', mul: 'muli', divs: 'divsi', divu: 'divui', ceildivs: 'ceildivsi', ceildivu: 'ceildivui',
  floordivs: 'floordivsi', rems: 'remsi', remu: 'remui', maxs: 'maxsi', maxu: 'maxui', mins: 'minsi', minu: 'minui',
  shl: 'shli', shrs: 'shrsi', shru: 'shrui', and: 'andi', or: 'ori', xor: 'xori',
};

const RESULT = [{ name: 'result', type: anyIndex }];

function binaryOp([name, arithName]: [string, string]): OpDefinition {
  const { summary, operands, evaluate, lanewise, traps } = arithOp(arithName);
  return defineRunOp({
    name: `index.${name}`,
    summary,
    operands: operands.map((spec) => ({ name: spec.name, type: anyIndex, suggest: spec.suggest })),
    results: RESULT,
    format: '$lhs, $rhs attr-dict',
    evaluate,
    lanewise,
    traps,
    sample: () => ({ operands: ['index', 'index'], results: ['index'] }),
  });
}

const PREDICATES = ['eq', 'ne', 'slt', 'sle', 'sgt', 'sge', 'ult', 'ule', 'ugt', 'uge'];

function asCmpi(evaluation: Evaluation): Evaluation {
  const value = BigInt(PREDICATES.indexOf(enumAttribute(evaluation.op, 'pred')!));
  const attributes = new Map([['predicate', { kind: 'integer', type: I64, value } as const]]);
  return { ...evaluation, op: { ...evaluation.op, attributes } };
}

const cmpi = arithOp('cmpi');

const compareOp = defineRunOp({
  name: 'index.cmp',
  summary: cmpi.summary,
  operands: ['lhs', 'rhs'].map((name) => ({ name, type: anyIndex })),
  results: [{ name: 'result', type: signless(1) }],
  attributes: [{ name: 'pred', kind: plainEnumKind('index.cmp_predicate', PREDICATES, true) }],
  format: '$pred($lhs, $rhs) attr-dict',
  implied: { result: () => I1 },
  evaluate: (evaluation) => cmpi.evaluate!(asCmpi(evaluation)),
  lanewise: cmpi.lanewise,
  remark: (evaluation, index, result) => cmpi.remark!(asCmpi(evaluation), index, result),
  sample: () => ({ operands: ['index', 'index'], attributes: 'pred = #index<cmp_predicate slt>', results: ['i1'] }),
});

const integerOrIndex = anyOf([constraint('integer', ({ kind }) => kind === 'integer'), anyIndex]);

function castOp(name: string, arithName: string): OpDefinition {
  const { summary, evaluate, passesOn } = arithOp(arithName);
  return defineRunOp({
    name: `index.${name}`,
    summary,
    operands: [{ name: 'input', type: integerOrIndex }],
    results: [{ name: 'output', type: integerOrIndex }],
    format: '$input attr-dict : type($input) to type($output)',
    checks: [
      (op) =>
        elementOf(operandType(op, 0)).kind === resultType(op).kind ? 'needs index on exactly one side' : undefined,
    ],
    evaluate,
    passesOn,
    sample: () => ({ operands: ['i32'], results: ['index'] }),
  });
}

const CONSTANT = {
  format: 'attr-dict $value',
  constantAttribute: 'value',
  evaluate: ({ op, numerics }: Evaluation) => [numerics.constant(runnableElements(op.attributes.get('value')!))],
};

const indexKind = attributeKind('an index', (given) => given.kind === 'integer' && given.type.kind === 'index', {
  form: 'integer',
  type: INDEX,
});

export const INDEX_OPS: readonly OpDefinition[] = [
  ...Object.entries(ARITH_NAMES).map(binaryOp),
  compareOp,
  castOp('casts', 'index_cast'),
  castOp('castu', 'index_castui'),
  defineRunOp({
    ...CONSTANT,
    name: 'index.constant',
    summary: 'A constant index.',
    results: RESULT,
    attributes: [{ name: 'value', kind: indexKind }],
    sample: () => ({ operands: [], attributes: 'value = 4 : index', results: ['index'] }),
  }),
  defineRunOp({
    ...CONSTANT,
    name: 'index.bool.constant',
    summary: 'A constant true or false.',
    results: [{ name: 'result', type: signless(1) }],
    attributes: [{ name: 'value', kind: boolKind }],
    implied: { result: () => I1 },
    sample: () => ({ operands: [], attributes: 'value = true', results: ['i1'] }),
  }),
  defineRunOp({
    name: 'index.sizeof',
    summary: 'The number of bits in an index, which is 64 here.',
    results: RESULT,
    format: 'attr-dict',
    evaluate: ({ numerics, result }) => [numerics.fillIntegers(result([]), () => I64.width)],
    sample: () => ({ operands: [], results: ['index'] }),
  }),
];
