import { I1, functionType, typesOf } from '../../ir';
import type { Operation, Value } from '../../ir';
import {
  anyType,
  defineRunOp,
  parseFunctionType,
  readIndex,
  regionTakes,
  regionYields,
  signless,
  standsIn,
  yieldedValues,
} from '../../opdef';
import type { Directive, Evaluation, Source } from '../../opdef';
import type { Tensor } from '../../tensor';
import { YIELD, argumentSources, argumentsOf, parseBindings, printBindings, typedArguments } from './carried';

const before: Directive = {
  parse(parser, { operands, types }) {
    const bindings = parser.at('(') ? parseBindings(parser) : [];
    parser.expect(':');
    const { inputs, results } = parseFunctionType(parser);
    operands.set(
      'inits',
      bindings.map(({ initial }) => initial),
    );
    types.set('inits', inputs).set('results', results);
    parser.region(typedArguments(parser, bindings, inputs));
  },
  print(printer, op) {
    if (op.operands.length > 0) printer.write(` ${printBindings(printer, argumentsOf(op), op.operands)}`);
    printer.write(` : ${functionType(typesOf(op.operands), typesOf(op.results)).text} `);
    printer.region(op.regions[0]!, { entryArguments: false });
  },
};

function evaluate(evaluation: Evaluation): Tensor[] {
  const { op, runRegion, countIteration } = evaluation;
  for (let carried = evaluation.operands; ;) {
    const [condition, ...passed] = runRegion(op.regions[0]!, carried);
    if (readIndex(evaluation, condition!) === 0) return passed;
    countIteration();
    carried = runRegion(op.regions[1]!, passed);
  }
}

function sources(op: Operation, value: Value): Source[] {
  const { position } = value;
  const passed = yieldedValues(op.regions[0])[position + 1];
  if (value.definingOp) return [{ from: passed, sentence: 'scf.condition handed this on as the loop ended.' }];
  if (!argumentsOf(op).includes(value))
    return [{ sentence: 'scf.condition handed this to the last turn. Only the last turn of a loop is kept.' }];
  const last = { from: yieldedValues(op.regions[1])[position], sentence: "The loop's last turn handed this on." };
  return [last, ...argumentSources(op.operands[position])];
}

export const whileOp = defineRunOp({
  name: 'scf.while',
  summary:
    'Runs its first region, which ends in scf.condition. While that holds, the second region runs and hands its values back to the first.',
  operands: [{ name: 'inits', type: anyType, variadic: true }],
  results: [{ name: 'results', type: anyType, variadic: true }],
  regions: [{ name: 'before' }, { name: 'after' }],
  format: '@before do $after attr-dict-with-keyword',
  directives: { before },
  checks: [(op) => regionTakes(op, 0, typesOf(op.operands)) ?? regionTakes(op, 1, typesOf(op.results))],
  checksAfterRegions: [
    (op) => regionYields(op, 0, 'scf.condition', [I1, ...typesOf(op.results)]),
    (op) => regionYields(op, 1, YIELD, typesOf(op.operands)),
  ],
  evaluate,
  control: { decidedBy: (op) => yieldedValues(op.regions[0]).slice(0, 1), divergence: 'makes another number of turns' },
  sources,
  sample: () => ({
    operands: ['i1'],
    regions: `({
  ^bb0(%again: i1):
    "scf.condition"(%again, %again) : (i1, i1) -> ()
  }, {
  ^bb0(%again: i1):
    %stop = "arith.constant"() <{value = false}> : () -> i1
    "scf.yield"(%stop) : (i1) -> ()
  })`,
    results: ['i1'],
  }),
});

export const conditionOp = defineRunOp({
  name: 'scf.condition',
  summary:
    "Ends the first region of scf.while. Its values go to the second region if the condition is true, and else become the loop's results.",
  operands: [
    { name: 'condition', type: signless(1) },
    { name: 'args', type: anyType, variadic: true },
  ],
  format: '($condition) attr-dict {$args : type($args)}',
  implied: { condition: () => I1 },
  terminator: true,
  checks: [standsIn('scf.while')],
});
