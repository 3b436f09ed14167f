import { INDEX, operandType, printTypes, typesOf } from '../../ir';
import {
  anyIndex,
  anyOf,
  anySignless,
  anyType,
  defineRunOp,
  ensureTerminator,
  parseTypeList,
  regionTakes,
  regionYields,
  requireDefined,
  suggestValue,
  unitKind,
  yieldedValues,
} from '../../opdef';
import type { Directive, Evaluation } from '../../opdef';
import type { Tensor } from '../../tensor';
import {
  COUNTER_SOURCES,
  YIELD,
  argumentSources,
  argumentsOf,
  checkedTurns,
  counterOf,
  parseBindings,
  printBindings,
  resultSources,
  turnsOf,
  typedArguments,
} from './carried';

const BOUNDS = ['lowerBound', 'upperBound', 'step'];
const BEFORE_BOUND = ['=', 'to', 'step'];

/** What a bound holds if it is an argument of the function. */
const SUGGESTED = [0, 4, 1];

const loop: Directive = {
  parse(parser, { operands, types }) {
    const counter = parser.argumentName();
    BOUNDS.forEach((name, i) => {
      parser.expect(BEFORE_BOUND[i]!);
      operands.set(name, [parser.valueName()]);
    });
    const carries = parser.accept('iter_args');
    const bindings = carries ? parseBindings(parser) : [];
    if (carries) parser.expect('->');
    const carried = carries ? parseTypeList(parser) : [];
    const type = parser.accept(':') ? parser.type() : INDEX;
    operands.set(
      'initArgs',
      bindings.map(({ initial }) => initial),
    );
    types.set('lowerBound', [type]).set('results', carried);
    ensureTerminator(
      parser,
      parser.region([{ ...counter, type }, ...typedArguments(parser, bindings, carried)]),
      YIELD,
    );
  },
  print(printer, op) {
    const [counter, ...carried] = argumentsOf(op);
    printer.write(` ${printer.nameOf(counter!)}`);
    BEFORE_BOUND.forEach((word, i) => printer.write(` ${word} ${printer.nameOf(op.operands[i]!)}`));
    const bindings = printBindings(printer, carried, op.operands.slice(BOUNDS.length));
    if (carried.length > 0) printer.write(` iter_args${bindings} -> (${printTypes(typesOf(carried))})`);
    printer.write(counter!.type.kind === 'index' ? ' ' : ` : ${counter!.type.text} `);
    printer.region(op.regions[0]!, { entryArguments: false, implicitTerminator: YIELD });
  },
};

function evaluate(evaluation: Evaluation): Tensor[] {
  const { op, operands, numerics, runRegion, countIteration } = evaluation;
  const isSigned = !op.attributes.has('unsignedCmp');
  const bound = (position: number): bigint =>
    numerics.integers(requireDefined(evaluation, operands[position]!), isSigned)(0);
  const [lower, step] = [bound(0), bound(2)];
  const turns = checkedTurns(turnsOf(lower, bound(1), step));
  let carried = operands.slice(BOUNDS.length);
  for (let turn = 0, count = lower; turn < turns; turn++, count += step) {
    countIteration();
    const inputs = [counterOf(evaluation, operandType(op, 0), count), ...carried];
    carried = runRegion(op.regions[0]!, inputs, turn < turns - 1);
  }
  return carried;
}

export const forOp = defineRunOp({
  name: 'scf.for',
  summary:
    'Counts from a lower bound up to, but not including, an upper one, and runs its body for each count. Each turn hands its iter_args to the next, and the last ones are the results.',
  operands: [
    ...BOUNDS.map((name, i) => ({ name, type: anyOf([anySignless, anyIndex]), suggest: suggestValue(SUGGESTED[i]!) })),
    { name: 'initArgs', type: anyType, variadic: true },
  ],
  results: [{ name: 'results', type: anyType, variadic: true }],
  attributes: [{ name: 'unsignedCmp', kind: unitKind('unsigned'), optional: true }],
  regions: [{ name: 'body' }],
  format: '{$unsignedCmp} @loop attr-dict',
  directives: { loop },
  implied: { upperBound: 'lowerBound', step: 'lowerBound', initArgs: 'results' },
  checks: [(op) => regionTakes(op, 0, [operandType(op, 0), ...typesOf(op.results)])],
  checksAfterRegions: [(op) => regionYields(op, 0, YIELD, typesOf(op.results))],
  evaluate,
  control: {
    decidedBy: (op) => op.operands.slice(0, BOUNDS.length),
    divergence: 'makes other turns',
    handsOn: 'in a loop',
  },
  sources({ operands, regions }, { definingOp, position }) {
    if (definingOp) return resultSources(operands[BOUNDS.length + position], yieldedValues(regions[0])[position]);
    return position === 0 ? COUNTER_SOURCES : argumentSources(operands[BOUNDS.length + position - 1]);
  },
  sample: ([type = 'f32']) => ({
    operands: [...SUGGESTED.map((constant) => ({ type: 'index', constant })), type],
    regions: `({
  ^bb0(%i: index, %carried: ${type}):
    "scf.yield"(%carried) : (${type}) -> ()
  })`,
    results: [type],
  }),
});
