// scf.forall. Its turns may run in any order; here they run one after another, the last counter fastest.
import { I64, INDEX, arrayAttribute, childOps, parentOp, printTypes, typesOf } from '../../ir';
import type { Operation, Value } from '../../ir';
import {
  anyRankedTensor,
  attributeKind,
  defineRunOp,
  ensureTerminator,
  firstFinding,
  indexOperands,
  mixedListFits,
  parseMixedList,
  parseTypeList,
  printMixedList,
  printNames,
  readMixedList,
  regionTakes,
  regionYields,
  sizesAttribute,
  standsIn,
  suggestValue,
  tensorsNamed,
  valuesNamed,
} from '../../opdef';
import type { Check, Directive, Evaluation, Form, OpParser, ValueName } from '../../opdef';
import { coordinatesOf } from '../../tensor';
import type { Tensor } from '../../tensor';
import {
  COUNTER_SOURCES,
  argumentSources,
  argumentsOf,
  checkedTurns,
  counterOf,
  parseBindings,
  printBindings,
  turnsOf,
  typedArguments,
} from './carried';

const IN_PARALLEL = 'scf.forall.in_parallel';
const LISTS = ['LowerBound', 'UpperBound', 'Step'] as const;
type List = (typeof LISTS)[number];

const numbersOf = (op: Operation, list: List): readonly number[] => arrayAttribute(op, `static${list}`);
const rankOf = (op: Operation): number => numbersOf(op, 'Step').length;
const sharedOutputs = (op: Operation): readonly Value[] => argumentsOf(op).slice(rankOf(op));

function parseBounds(parser: OpParser, { operands }: Form, counters: readonly ValueName[]): void {
  const set = (list: List, values: readonly number[]): void =>
    parser.setAttribute(`static${list}`, { kind: 'dense-array', element: I64, values });
  const read = (keyword: string, list: List): void => {
    parser.expect(keyword);
    parser.expect('(');
    const { names, numbers } = parseMixedList(parser);
    parser.expect(')');
    operands.set(`dynamic${list}`, names);
    set(list, numbers);
  };
  if (parser.at('in')) {
    read('in', 'UpperBound');
    set('LowerBound', Array<number>(counters.length).fill(0));
    set('Step', Array<number>(counters.length).fill(1));
  } else ['=', 'to', 'step'].forEach((keyword, i) => read(keyword, LISTS[i]!));
}

const loop: Directive = {
  spells: LISTS.map((list) => `static${list}`),
  parse(parser, form) {
    parser.expect('(');
    const counters = parser.valueNames();
    parser.expect(')');
    parseBounds(parser, form, counters);
    const bindings = parser.accept('shared_outs') ? parseBindings(parser) : [];
    const types = parser.accept('->') ? parseTypeList(parser) : [];
    form.operands.set(
      'outputs',
      bindings.map(({ initial }) => initial),
    );
    form.types.set('results', types);
    const inputs = [...counters.map((name) => ({ ...name, type: INDEX })), ...typedArguments(parser, bindings, types)];
    const region = parser.region(inputs);
    const isWritten = region.blocks.at(-1)?.operations.at(-1)?.name === IN_PARALLEL;
    if (!isWritten) ensureTerminator(parser, region, IN_PARALLEL, []);
  },
  print(printer, op) {
    const [lower, upper, step] = LISTS.map((list) =>
      printMixedList(printer, numbersOf(op, list), valuesNamed(op, `dynamic${list}`)),
    );
    const isNormal = numbersOf(op, 'LowerBound').every((x) => x === 0) && numbersOf(op, 'Step').every((x) => x === 1);
    printer.write(` (${printNames(printer, argumentsOf(op).slice(0, rankOf(op)))})`);
    printer.write(isNormal ? ` in (${upper}) ` : ` = (${lower}) to (${upper}) step (${step}) `);
    const bindings = printBindings(printer, sharedOutputs(op), valuesNamed(op, 'outputs'));
    if (op.results.length > 0) printer.write(`shared_outs${bindings} -> (${printTypes(typesOf(op.results))}) `);
    printer.region(op.regions[0]!, { entryArguments: false, implicitTerminator: IN_PARALLEL });
  },
};

const listsAgree: Check = (op) =>
  LISTS.every((list) => numbersOf(op, list).length === rankOf(op))
    ? regionTakes(op, 0, [...numbersOf(op, 'Step').map(() => INDEX), ...typesOf(op.results)])
    : 'needs a lower bound, an upper bound and a step for each counter';

function evaluate(evaluation: Evaluation): Tensor[] {
  const { op, runRegion, countIteration } = evaluation;
  const [lower, upper, step] = LISTS.map((list) =>
    readMixedList(evaluation, `dynamic${list}`, `static${list}`).map(BigInt),
  );
  const sizes = lower!.map((from, axis) => turnsOf(from, upper![axis]!, step![axis]!));
  const [turns, shape] = [checkedTurns(sizes.reduce((a, b) => a * b, 1n)), sizes.map(Number)];
  let outputs = tensorsNamed(evaluation, 'outputs');
  for (let turn = 0; turn < turns; turn++) {
    countIteration();
    const counters = coordinatesOf(shape, turn).map((place, axis) =>
      counterOf(evaluation, INDEX, lower![axis]! + BigInt(place) * step![axis]!),
    );
    outputs = runRegion(op.regions[0]!, [...counters, ...outputs], turn < turns - 1);
  }
  return outputs;
}

const SUGGESTED: Readonly<Record<List, number>> = { LowerBound: 0, UpperBound: 2, Step: 1 };

export const forallOp = defineRunOp({
  name: 'scf.forall',
  summary:
    'Runs its body for every combination of its counters. Each turn writes slices into the shared outputs, which become the results. Narrowcast takes the turns in order.',
  operands: [
    ...LISTS.map((list) => ({ ...indexOperands(`dynamic${list}`), suggest: suggestValue(SUGGESTED[list]) })),
    { name: 'outputs', type: anyRankedTensor, variadic: true },
  ],
  results: [{ name: 'results', type: anyRankedTensor, variadic: true }],
  attributes: [
    ...LISTS.map((list) => sizesAttribute(`static${list}`)),
    { name: 'mapping', kind: attributeKind('an array', ({ kind }) => kind === 'array'), optional: true },
  ],
  regions: [{ name: 'body' }],
  format: '@loop attr-dict',
  directives: { loop },
  implied: { outputs: 'results' },
  checks: [...LISTS.map((list) => mixedListFits(`dynamic${list}`, `static${list}`)), listsAgree],
  checksAfterRegions: [(op) => regionYields(op, 0, IN_PARALLEL, [])],
  evaluate,
  control: {
    decidedBy: (op) => LISTS.flatMap((list) => valuesNamed(op, `dynamic${list}`)),
    divergence: 'makes other turns',
    handsOn: 'in a loop',
  },
  sources(op, { definingOp, position }) {
    const outputs = valuesNamed(op, 'outputs');
    if (!definingOp) return position < rankOf(op) ? COUNTER_SOURCES : argumentSources(outputs[position - rankOf(op)]);
    return [
      { from: outputs[position], sentence: 'The loop left this as it was at the start.' },
      {
        sentence: "The loop's turns wrote their slices into this shared output. Only the last turn of a loop is kept.",
      },
    ];
  },
  sample: ([element = 'f32']) => {
    const [whole, part] = [`tensor<4x${element}>`, `tensor<1x${element}>`];
    const slice = (segments: string): string =>
      `<{operandSegmentSizes = array<i32: ${segments}, 1, 0, 0>, static_offsets = array<i64: -9223372036854775808>, static_sizes = array<i64: 1>, static_strides = array<i64: 1>}>`;
    return {
      operands: [whole],
      attributes:
        'operandSegmentSizes = array<i32: 0, 0, 0, 1>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 1>, staticUpperBound = array<i64: 4>',
      regions: `({
  ^bb0(%i: index, %shared: ${whole}):
    %tile = "tensor.extract_slice"(%shared, %i) ${slice('1')} : (${whole}, index) -> ${part}
    "${IN_PARALLEL}"() ({
      "tensor.parallel_insert_slice"(%tile, %shared, %i) ${slice('1, 1')} : (${part}, ${whole}, index) -> ()
    }) : () -> ()
  })`,
      results: [whole],
    };
  },
});

const writesSharedOutputs: Check = (op) => {
  const parent = parentOp(op)!;
  const shared = argumentsOf(parent).slice(argumentsOf(parent).length - parent.results.length);
  return firstFinding(childOps(op), ({ name, operands, nameSpan }) =>
    name === 'tensor.parallel_insert_slice' && shared.includes(operands[1]!)
      ? undefined
      : { message: "may only hold tensor.parallel_insert_slice into the loop's shared_outs", span: nameSpan },
  );
};

export const inParallelOp = defineRunOp({
  name: IN_PARALLEL,
  summary: 'Ends a turn of scf.forall. It holds the slices that the turn writes into the shared outputs.',
  regions: [{ name: 'writes' }],
  format: '$writes attr-dict',
  terminator: true,
  graphRegions: true,
  checks: [standsIn('scf.forall'), (op) => (op.regions[0]!.blocks.length > 0 ? regionTakes(op, 0, []) : undefined)],
  checksAfterRegions: [writesSharedOutputs],
  handsBack: (op) => sharedOutputs(parentOp(op)!),
});
