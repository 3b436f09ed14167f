import { operandType, printResultTypes, printTypes, quoted, typesOf } from '../../../ir';
import type { Operation, Type, Value } from '../../../ir';
import { firstFinding, parseFunctionType, sizesOnly, yieldedValues } from '../../../opdef';
import type { Check, Evaluation, OpParser, OpPrinter, Source, TargetCheck } from '../../../opdef';
import { anyTensor, boolTensor, defineTosaOp } from '../shared';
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
} from './regions';

const GRAPHS = ['then', 'else'];

const inputsOf = (op: Operation): Value[] => op.operands.slice(1);

/** One type, or any number in parentheses. */
function parseResultTypes(parser: OpParser): Type[] {
  if (!parser.accept('(')) return [parser.type()];
  const types = parser.at(')') ? [] : parser.types();
  parser.expect(')');
  return types;
}

function parse(parser: OpParser): void {
  const condition = parser.valueName();
  const bindings = parseBindings(parser);
  const conditionType = parser.failingAlso('expected type for condition operand', () => {
    parser.expect(':');
    return parser.type();
  });
  parser.addOperands([condition], [conditionType]);
  if (bindings) {
    const signature = parser.failingAlso(
      'expected list of types for block arguments followed by arrow type and list of return types',
      () => parseFunctionType(parser),
    );
    applySignature(parser, bindings, signature, parser.here());
  } else if (parser.accept('->')) parser.addResults(parseResultTypes(parser));
  // The bindings only name operands: each region declares its own arguments.
  parser.region();
  if (parser.accept('else')) parser.region();
  else parser.emptyRegion();
  parser.attributeDictionary();
}

function print(printer: OpPrinter, op: Operation): void {
  const inputs = inputsOf(op);
  printer.write(` ${printer.nameOf(op.operands[0]!)}`);
  printBindings(printer, op, inputs);
  const inputTypes = inputs.length > 0 ? ` (${printTypes(typesOf(inputs))})` : '';
  printer.write(` : ${operandType(op, 0).text}${inputTypes} -> ${printResultTypes(typesOf(op.results))} `);
  printer.region(op.regions[0]!);
  printer.write(' else ');
  printer.region(op.regions[1]!);
  printer.attributeDictionary();
}

const branchesFit: Check = (op) =>
  argumentsMatch(op, GRAPHS, inputsOf(op)) ??
  firstFinding(GRAPHS, (graph, position) => yieldMatches(op, position, graph, ["'output_list'", op.results]));

const conditionIsSingle: Check = (op) =>
  mayHoldOneElement(operandType(op, 0))
    ? undefined
    : {
        message: `'condition' must be a size 1 tensor, got ${quoted(operandType(op, 0))}`,
        help: 'cond_if takes one branch as a whole. To choose element by element, use tosa.select.',
      };

/** The ranks of the other values are checked where the branches use them. */
const conditionRankAndSizes: TargetCheck = (op, context) =>
  context.rankAtMost('operand', operandType(op, 0), context.limits.MAX_RANK) ?? sizesOnly(op, context);

const branchTaken = (evaluation: Evaluation): number => (isTrue(evaluation, evaluation.operand(0)) ? 0 : 1);

function sources(op: Operation, { definingOp, position }: Value): Source[] {
  if (!definingOp) return [{ from: inputsOf(op)[position], sentence: `Passed into this branch by ${op.name}.` }];
  return GRAPHS.map((graph, region) => ({
    when: (evaluation) => branchTaken(evaluation) === region,
    from: yieldedValues(op.regions[region])[position],
    sentence: `The condition was ${region === 0}, so the ${graph} branch gave this.`,
  }));
}

export const condIf = defineTosaOp({
  name: 'cond_if',
  summary: 'Runs one of two regions on the inputs, as a single boolean decides, and gives what that region yields.',
  operands: [
    { name: 'condition', type: boolTensor },
    { name: 'input_list', type: anyTensor, variadic: true },
  ],
  results: [{ name: 'output_list', type: anyTensor, variadic: true }],
  regions: graphSpecs(GRAPHS),
  syntax: { kind: 'hooks', parse, print },
  traits: [blocksNotEmpty],
  checks: [branchesFit, conditionIsSingle],
  checksAfterRegions: [blocksEndInYield],
  target: { ranksAndSizes: conditionRankAndSizes, level: listsFit(inputsOf), errorIf: graphsIsolated(GRAPHS) },
  evaluate: (evaluation) =>
    evaluation.runRegion(evaluation.op.regions[branchTaken(evaluation)]!, evaluation.operands.slice(1)),
  control: { decidedBy: (op) => op.operands.slice(0, 1), divergence: 'takes the other branch' },
  sources,
  sample: ([element = 'f32']) => {
    const type = `tensor<4x${element}>`;
    const branch = (chosen: string): string =>
      `{\n  ^bb0(%a: ${type}, %b: ${type}):\n    "tosa.yield"(${chosen}) : (${type}) -> ()\n  }`;
    return { operands: ['tensor<i1>', type, type], regions: `(${branch('%a')}, ${branch('%b')})`, results: [type] };
  },
});
