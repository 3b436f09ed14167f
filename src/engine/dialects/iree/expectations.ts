// IREE's check dialect. An expectation that fails does not stop the run.
import { F32, encode } from '../../formats';
import { elementOf, findAttribute, floatType, operandType, sameType } from '../../ir';
import type { Attribute, Operation } from '../../ir';
import {
  anySignless,
  anyType,
  attributeKind,
  constraint,
  defineRunOp,
  runnableElements,
  typeOfConstant,
} from '../../opdef';
import type { AttributeSpec, Check, Directive, Evaluation, OpDefinition, TypeConstraint } from '../../opdef';
import { StoredNumerics, coordinatesOf, hexReader, textReader, valueReader } from '../../tensor';
import type { Reader, Tensor } from '../../tensor';

export const constantKind = attributeKind('a number or dense elements', (given) =>
  ['integer', 'float', 'elements'].includes(given.kind),
);

/** Counts the elements that fail, and describes the first. */
function failureOf({ shape, codes }: Tensor, holds: Reader<boolean>, describe: Reader<string>): string | undefined {
  let [count, first] = [0, 0];
  for (let index = 0; index < codes.length; index++) if (!holds(index) && count++ === 0) first = index;
  if (count === 0) return undefined;
  if (shape.length === 0) return describe(first);
  return `${describe(first)} at [${coordinatesOf(shape, first).join(', ')}] (${count} of ${codes.length} elements)`;
}

const of = (elements: TypeConstraint['accepts'], summary: string): TypeConstraint =>
  constraint(summary, (type, rules) => elements(elementOf(type), rules));

const expectTruth = (stem: string, wanted: boolean, summary: string, type: string): OpDefinition =>
  defineRunOp({
    name: `check.expect_${stem}`,
    summary,
    downstream: true,
    operands: [{ name: 'operand', type: of(anySignless.accepts, 'signless integers') }],
    format: '($operand) attr-dict : type($operand)',
    evaluate: () => [],
    expects({ operand }) {
      const [read, text] = [valueReader(operand(0)), textReader(operand(0))];
      const describe = (index: number): string => `${text(index)} is not ${wanted}`;
      return failureOf(operand(0), (index) => (read(index) !== 0) === wanted, describe);
    },
    sample: () => ({ operands: [{ type, constant: Number(wanted) }], results: [] }),
  });

const TOLERANCES = { atol: Math.fround(1e-4), rtol: 0 };
type Tolerance = keyof typeof TOLERANCES;
const TOLERANCE_NAMES = Object.keys(TOLERANCES) as Tolerance[];

const toleranceOf = (op: Operation, name: Tolerance): number =>
  findAttribute(op, name, 'float')?.value ?? TOLERANCES[name];

const asF32 = (value: number): Attribute => ({
  kind: 'float',
  type: floatType(F32),
  value: Math.fround(value),
  code: BigInt(encode(F32, value)),
});

const tolerances: Directive = {
  spells: TOLERANCE_NAMES,
  parse(parser) {
    while (parser.accept(',')) {
      const name = TOLERANCE_NAMES.find((word) => parser.accept(word)) ?? parser.fail("expected 'atol' or 'rtol'");
      const given = parser.attribute();
      parser.setAttribute(name, given.kind === 'float' ? asF32(given.value) : given);
    }
  },
  print(printer, { attributes }) {
    for (const name of TOLERANCE_NAMES)
      if (attributes.has(name)) printer.write(`, ${name} ${printer.attribute(attributes.get(name)!)}`);
  },
};

const TOLERANCE_SPECS = TOLERANCE_NAMES.map((name): AttributeSpec => ({
  name,
  kind: attributeKind('a float', ({ kind }) => kind === 'float'),
  optional: true,
}));

function closeness(op: Operation, actual: Tensor, expected: Tensor): Reader<boolean> {
  const [left, right] = [valueReader(actual), valueReader(expected)];
  const [atol, rtol] = [toleranceOf(op, 'atol'), toleranceOf(op, 'rtol')];
  return (index) => {
    const [a, b] = [left(index), right(index)];
    return Object.is(a, b) || (Number.isFinite(b) && Math.abs(a - b) <= atol + rtol * Math.abs(b));
  };
}

function compare({ op, operands }: Evaluation, isExact: boolean): string | undefined {
  const actual = operands[0]!;
  const expected = operands[1] ?? new StoredNumerics().constant(runnableElements(op.attributes.get('value')!));
  if (actual.shape.join() !== expected.shape.join())
    return `the shape is [${actual.shape.join(', ')}], not [${expected.shape.join(', ')}]`;
  const holds = isExact
    ? (index: number): boolean => actual.codes[index] === expected.codes[index]
    : closeness(op, actual, expected);
  return failureOf(actual, holds, (index) => {
    const texts = [actual, expected].map((tensor) => textReader(tensor)(index));
    // Two NaNs differ only in their bits.
    const [got, wanted] = isExact && texts[0] === texts[1] ? [actual, expected].map((t) => hexReader(t)(index)) : texts;
    return `${got} is not ${isExact ? '' : 'close to '}${wanted}`;
  });
}

const valueFits: Check = (op) =>
  sameType(typeOfConstant(op.attributes.get('value')!)!, operandType(op, 0))
    ? undefined
    : 'needs one type for its operand and its constant';

function expectEqual(isExact: boolean, isConstant: boolean): OpDefinition {
  const type = isExact ? anyType : of(({ kind }) => kind === 'float', 'floats');
  const sample = { type: 'tensor<2xf32>', constant: 1 };
  const other = isConstant ? 'a constant' : 'another';
  return defineRunOp({
    name: `check.expect_${isExact ? '' : 'almost_'}eq${isConstant ? '_const' : ''}`,
    summary: isExact
      ? `Expects a tensor to have the very bits of ${other}.`
      : `Expects each element of a tensor to be within atol + rtol × |expected| of ${other}; by default, within 0.0001. A NaN is close to a NaN.`,
    downstream: true,
    operands: (isConstant ? ['lhs'] : ['lhs', 'rhs']).map((name) => ({ name, type })),
    attributes: [...(isConstant ? [{ name: 'value', kind: constantKind }] : []), ...(isExact ? [] : TOLERANCE_SPECS)],
    format: `($lhs, ${isConstant ? '$value' : '$rhs'}${isExact ? '' : '@tolerances'}) attr-dict : type($lhs)`,
    directives: { tolerances },
    implied: isConstant ? {} : { rhs: 'lhs' },
    checks: isConstant ? [valueFits] : [],
    evaluate: () => [],
    expects: (evaluation) => compare(evaluation, isExact),
    sample: () =>
      isConstant
        ? { operands: [sample], attributes: 'value = dense<1.0> : tensor<2xf32>', results: [] }
        : { operands: [sample, sample], results: [] },
  });
}

export const EXPECTATION_OPS: readonly OpDefinition[] = [
  expectTruth('true', true, 'Expects an integer not to be zero.', 'i32'),
  expectTruth('false', false, 'Expects an integer to be zero.', 'i32'),
  expectTruth('all_true', true, 'Expects no element of a tensor to be zero.', 'tensor<2xi32>'),
  ...[true, false].flatMap((isExact) => [expectEqual(isExact, false), expectEqual(isExact, true)]),
];
