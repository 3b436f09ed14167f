// What cond_if and while_loop ask of their regions, which TOSA calls graphs.
import { capturedValues, isStatic, shapeOf } from '../../../ir';
import type { Block, Operation, Type, Value } from '../../../ir';
import { firstFinding } from '../../../opdef';
import type { Check, Evaluation, Finding, RegionSpec, TargetCheck } from '../../../opdef';
import { EvaluationError } from '../../../tensor';
import type { Tensor } from '../../../tensor';
import { listsMatch } from './matching';
import type { Named } from './matching';

const YIELD_NAME = 'tosa.yield';

export const graphSpecs = (graphs: readonly string[]): RegionSpec[] =>
  graphs.map((graph) => ({ name: `${graph}_graph`, singleBlock: true }));

const blockOf = (op: Operation, position: number): Block => op.regions[position]!.blocks[0]!;

/** What a region hands back, if it ends in a yield that could be read. */
export function yieldedBy(op: Operation, position: number): readonly Value[] | undefined {
  const last = blockOf(op, position).operations.at(-1);
  return last?.name === YIELD_NAME && !last.damaged ? last.operands : undefined;
}

export const blocksNotEmpty: Check = (op) =>
  op.regions.some((_, position) => blockOf(op, position).operations.length === 0)
    ? { message: 'expects a non-empty block', help: `End each region with ${YIELD_NAME}.` }
    : undefined;

export const blocksEndInYield: Check = (op) =>
  firstFinding(op.regions, (_, position) => {
    const name = blockOf(op, position).operations.at(-1)?.name;
    return name === YIELD_NAME ? undefined : `expects regions to end with '${YIELD_NAME}', found '${name}'`;
  });

export function argumentsMatch(op: Operation, graphs: readonly string[], inputs: readonly Value[]): Finding {
  return firstFinding(graphs, (graph, position) =>
    listsMatch([`'${graph}_graph' arguments`, blockOf(op, position).arguments], ["'input_list'", inputs]),
  );
}

export function yieldMatches(op: Operation, position: number, graph: string, wanted: Named<readonly Value[]>): Finding {
  const yielded = yieldedBy(op, position);
  return yielded && listsMatch([`'${graph}_graph' results`, yielded], wanted);
}

export function mayHoldOneElement(type: Type): boolean {
  const shape = shapeOf(type);
  return !isStatic(shape) || shape.every((size) => size === 1);
}

export function graphsIsolated(graphs: readonly string[]): TargetCheck {
  return (op) =>
    firstFinding(graphs, (graph, position) => {
      const [captured] = capturedValues(op.regions[position]!);
      return (
        captured && {
          message: `is not conformant to the TOSA specification. It requires the '${graph}' region is isolated from above.`,
          help: `The region uses ${captured.name} from outside. Pass it as an operand, and use the block's argument instead.`,
        }
      );
    });
}

export function listsFit(inputsOf: (op: Operation) => readonly Value[]): TargetCheck {
  return (op, { atMost }) =>
    atMost('inputs', inputsOf(op).length, 'MAX_TENSOR_LIST_SIZE') ??
    atMost('outputs', op.results.length, 'MAX_TENSOR_LIST_SIZE');
}

export function isTrue({ numerics }: Evaluation, condition: Tensor): boolean {
  const { length } = condition.codes;
  if (length !== 1) throw new EvaluationError(`the condition has ${length} elements, but it must have one`);
  return numerics.reals(condition)(0) !== 0;
}
