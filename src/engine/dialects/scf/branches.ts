// The ops that run one of their regions once.
import { I1, I64, arrayAttribute, typesOf } from '../../ir';
import type { Operation, Region } from '../../ir';
import {
  anyIndex,
  anyType,
  defineRunOp,
  ensureTerminator,
  firstFinding,
  readIndex,
  regionTakes,
  regionYields,
  signless,
  sizesAttribute,
  unitKind,
  yieldedValues,
} from '../../opdef';
import type { Directive, Evaluation, RunOpDescription } from '../../opdef';
import { YIELD } from './carried';

/** An op without results may leave out all but its first region. */
const writtenRegions = ({ regions, results }: Operation): number[] =>
  regions.flatMap(({ blocks }, i) => (i === 0 || results.length > 0 || blocks.length > 0 ? i : []));

/** `choose` gives the position of the region that runs, and `describe` the sentence for its results. */
function runningOneRegion(
  choose: (evaluation: Evaluation) => number,
  describe: (op: Operation, region: number) => string,
): Omit<RunOpDescription, 'name' | 'summary' | 'format'> {
  return {
    results: [{ name: 'results', type: anyType, variadic: true }],
    checks: [(op) => firstFinding(writtenRegions(op), (i) => regionTakes(op, i, []))],
    checksAfterRegions: [
      (op) => firstFinding(writtenRegions(op), (i) => regionYields(op, i, YIELD, typesOf(op.results))),
    ],
    evaluate: (evaluation) => evaluation.runRegion(evaluation.op.regions[choose(evaluation)]!, []),
    control: { decidedBy: (op) => op.operands, divergence: 'takes another branch', handsOn: 'in a branch' },
    sources: (op, { position }) =>
      op.regions.map((region, i) => ({
        from: yieldedValues(region)[position],
        sentence: describe(op, i),
        when: (evaluation) => choose(evaluation) === i,
      })),
  };
}

const sampleRegions = (...constants: number[]): string =>
  `(${constants
    .map(
      (constant) => `{
    %value = "arith.constant"() <{value = ${constant}.0 : f32}> : () -> f32
    "scf.yield"(%value) : (f32) -> ()
  }`,
    )
    .join(', ')})`;

export const ifOp = defineRunOp({
  name: 'scf.if',
  summary:
    'Runs its first region if the condition is true, and else its second. The results are what that region yields.',
  operands: [{ name: 'condition', type: signless(1) }],
  regions: ['thenRegion', 'elseRegion'].map((name) => ({ name, implicitTerminator: YIELD })),
  format: '$condition {-> types($results)} $thenRegion {else $elseRegion} attr-dict',
  implied: { condition: () => I1 },
  ...runningOneRegion(
    (evaluation) => (readIndex(evaluation, evaluation.operand(0)) === 0 ? 1 : 0),
    (_, region) => `The condition was ${region === 0 ? 'true, so the first' : 'false, so the else'} branch gave this.`,
  ),
  sample: () => ({ operands: ['i1'], regions: sampleRegions(1, 0), results: ['f32'] }),
});

/** The default region is written last but stored first. */
const cases: Directive = {
  spells: ['cases'],
  parse(parser) {
    const values: number[] = [];
    const parseRegion = (): unknown => ensureTerminator(parser, parser.region(), YIELD);
    while (parser.accept('case')) {
      values.push(parser.integer());
      parseRegion();
    }
    parser.expect('default');
    parseRegion();
    parser.op.regions.unshift(parser.op.regions.pop()!);
    parser.setAttribute('cases', { kind: 'dense-array', element: I64, values });
  },
  print(printer, op) {
    const print = (label: string, region: Region): void => {
      printer.write(` ${label} `);
      printer.region(region, { implicitTerminator: YIELD });
    };
    arrayAttribute(op, 'cases').forEach((value, i) => print(`case ${BigInt(value)}`, op.regions[i + 1]!));
    print('default', op.regions[0]!);
  },
};

const switching = runningOneRegion(
  (evaluation) => arrayAttribute(evaluation.op, 'cases').indexOf(readIndex(evaluation, evaluation.operand(0))) + 1,
  (op, region) =>
    region === 0
      ? 'No case matched, so the default region gave this.'
      : `The case ${arrayAttribute(op, 'cases')[region - 1]} matched, and gave this.`,
);

export const indexSwitchOp = defineRunOp({
  name: 'scf.index_switch',
  summary: 'Runs the region of the case that equals its operand, or else the default one.',
  operands: [{ name: 'arg', type: anyIndex }],
  attributes: [sizesAttribute('cases')],
  regions: [{ name: 'defaultRegion' }, { name: 'caseRegions', variadic: true }],
  format: '$arg attr-dict {-> type($results)} @cases',
  directives: { cases },
  ...switching,
  checks: [
    (op) => {
      const values = arrayAttribute(op, 'cases');
      if (values.length !== op.regions.length - 1) return 'needs one region for each case, and one for the default';
      return new Set(values).size < values.length ? 'has the same case twice' : undefined;
    },
    ...switching.checks!,
  ],
  sample: () => ({
    operands: ['index'],
    attributes: 'cases = array<i64: 1>',
    regions: sampleRegions(0, 1),
    results: ['f32'],
  }),
});

export const executeRegionOp = defineRunOp({
  name: 'scf.execute_region',
  summary: 'Runs its region once. The results are what that yields.',
  attributes: [{ name: 'no_inline', kind: unitKind('no_inline'), optional: true }],
  regions: [{ name: 'region' }],
  format: '{-> types($results)} {$no_inline} $region attr-dict',
  ...runningOneRegion(
    () => 0,
    () => 'Its region gave this.',
  ),
  sample: () => ({ operands: [], regions: sampleRegions(1), results: ['f32'] }),
});
