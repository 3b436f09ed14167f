import { elementOf, functionType, quoted, typesOf } from '../../../ir';
import type { Operation, Value } from '../../../ir';
import { acceptAttributesKeyword, parseFunctionType, sizesOnly, yieldedValues } from '../../../opdef';
import type { Check, Evaluation, OpParser, OpPrinter, Source } from '../../../opdef';
import type { Tensor } from '../../../tensor';
import { anyTensor, defineTosaOp } from '../shared';
import { listsMatch } from './matching';
import { applySignature, parseBindings, printBindings } from './region-syntax';
import {
  argumentsMatch,
  blocksEndInYield,
  blocksNotEmpty,
  graphSpecs,
  graphsIsolated,
  isTrue,
  listsFit,
  mayHoldOneElement,
  yieldMatches,
  yieldedBy,
} from './regions';

const GRAPHS = ['cond', 'body'];

function parse(parser: OpParser): void {
  const bindings = parseBindings(parser) ?? [];
  const colon = parser.here();
  parser.expect(':');
  const signature = parseFunctionType(parser, colon);
  applySignature(parser, bindings, signature, colon);
  parser.region(bindings.map(({ argument }, i) => ({ ...argument, type: signature.inputs[i]! })));
  if (!parser.accept('do')) parser.fail("expected 'do'");
  parser.region();
  if (acceptAttributesKeyword(parser)) parser.attributeDictionary();
}

function print(printer: OpPrinter, op: Operation): void {
  printBindings(printer, op, op.operands);
  printer.write(` : ${functionType(typesOf(op.operands), typesOf(op.results)).text} `);
  printer.region(op.regions[0]!, { entryArguments: false });
  printer.write(' do ');
  printer.region(op.regions[1]!);
  printer.attributeDictionary([], 'attributes');
}

/** The custom form gives the first region's arguments the operands' types, though they need only be compatible. */
const isPrintable = ({ operands, regions }: Operation): boolean =>
  regions[0]?.blocks[0]?.arguments.every(({ type }, i) => type.text === operands[i]?.type.text) ?? false;

const carriesSameValues: Check = (op) =>
  listsMatch(["'input_list'", op.operands], ["'output_list'", op.results]) ??
  argumentsMatch(op, GRAPHS, op.operands) ??
  yieldMatches(op, 1, 'body', ["'input_list'", op.operands]);

const conditionIsOneBoolean: Check = (op) => {
  const yielded = yieldedBy(op, 0);
  if (!yielded) return undefined;
  if (yielded.length !== 1) return "require 'cond_graph' only have one result";
  const { type } = yielded[0]!;
  if (!mayHoldOneElement(type)) return `'cond_graph' result must be a size 1 tensor, got ${quoted(type)}`;
  const element = elementOf(type);
  if (element.kind === 'integer' && element.width === 1) return undefined;
  return `'cond_graph' result must be a boolean tensor, got ${quoted(type)}`;
};

function evaluate(evaluation: Evaluation): Tensor[] {
  const { op, operands, runRegion, countIteration } = evaluation;
  const [condition, body] = [op.regions[0]!, op.regions[1]!];
  let carried = [...operands];
  while (isTrue(evaluation, runRegion(condition, carried)[0]!)) {
    countIteration();
    carried = runRegion(body, carried);
  }
  return carried;
}

function sources({ operands, regions: [condition, body] }: Operation, value: Value): Source[] {
  const [initial, carried] = [operands[value.position], yieldedValues(body)[value.position]];
  if (value.definingOp) {
    return [
      { from: initial, sentence: 'The loop left this as it was at the start.' },
      { from: carried, sentence: "The loop's last turn gave this." },
    ];
  }
  // Only the condition runs again after the last turn.
  const isOfCondition = condition?.blocks[0]?.arguments.includes(value);
  return [
    { from: initial, sentence: 'The loop started with this value.' },
    { from: isOfCondition ? carried : undefined, sentence: "The loop's last turn handed this on." },
    { sentence: 'The turn before the last handed this on. Only the last turn of a loop is kept.' },
  ];
}

/** Runs once if the flag is set, since the body clears it. */
const SAMPLE_REGIONS = `({
  ^bb0(%again: tensor<i1>):
    "tosa.yield"(%again) : (tensor<i1>) -> ()
  }, {
  ^bb0(%again: tensor<i1>):
    %stop = "tosa.const"() <{values = dense<false> : tensor<i1>}> : () -> tensor<i1>
    "tosa.yield"(%stop) : (tensor<i1>) -> ()
  })`;

export const whileLoop = defineTosaOp({
  name: 'while_loop',
  summary:
    'Runs its body for as long as its first region yields true. Each turn hands the next its values, and the last ones are the results.',
  operands: [{ name: 'input_list', type: anyTensor, variadic: true }],
  results: [{ name: 'output_list', type: anyTensor, variadic: true }],
  regions: graphSpecs(GRAPHS),
  syntax: { kind: 'hooks', parse, print, isPrintable },
  traits: [blocksNotEmpty],
  checks: [carriesSameValues, conditionIsOneBoolean],
  checksAfterRegions: [blocksEndInYield],
  target: { ranksAndSizes: sizesOnly, level: listsFit((op) => op.operands), errorIf: graphsIsolated(GRAPHS) },
  evaluate,
  control: { decidedBy: (op) => yieldedValues(op.regions[0]), divergence: 'makes another number of turns' },
  sources,
  sample: () => ({ operands: ['tensor<i1>'], regions: SAMPLE_REGIONS, results: ['tensor<i1>'] }),
});
