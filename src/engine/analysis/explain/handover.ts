// Values that no arithmetic made: arguments, and what control flow, calls and variables pass along.
import { findAttribute, walk } from '../../ir';
import type { Operation, Region, Value } from '../../ir';
import { stillHolding } from './run-view';
import type { Computed, RunView } from './run-view';

export interface Handover {
  readonly sentence: string;
  /** The value that holds the very same tensor, if the run still has one. */
  readonly from: Computed | undefined;
}

const yielded = (region: Region | undefined, position: number): Value | undefined =>
  region?.blocks[0]?.operations.at(-1)?.operands[position];

function ownerOf({ func }: RunView, argument: Value): { owner: Operation; region: number } | undefined {
  let found;
  walk(func, (owner) => {
    const region = owner.regions.findIndex(({ blocks }) => blocks[0]?.arguments.includes(argument));
    if (region >= 0) found = { owner, region };
  });
  return found;
}

function writtenValues({ func }: RunView, read: Operation): Value[] {
  const nameOf = (op: Operation): string | undefined => findAttribute(op, 'name', 'string')?.value;
  const written: Value[] = [];
  walk(func, (op) => {
    if (op.name === 'tosa.variable_write' && nameOf(op) === nameOf(read)) written.push(op.operands[0]!);
  });
  return written;
}

type Candidate = readonly [source: Value | undefined, sentence: string];

/** Where a value may have come from, and last what to say if it is none of them. */
function candidatesFor(run: RunView, value: Value): Candidate[] | undefined {
  const { definingOp: op, position } = value;
  if (!op) {
    const { owner, region } = ownerOf(run, value) ?? {};
    if (owner?.name === 'tosa.cond_if')
      return [[owner.operands[position + 1], 'Passed into this branch by tosa.cond_if.']];
    if (owner?.name !== 'tosa.while_loop')
      return [[undefined, 'It is an argument of the function, so no op here made it. Inputs sets its values.']];
    return [
      [owner.operands[position], 'The loop started with this value.'],
      [region === 0 ? yielded(owner.regions[1], position) : undefined, "The loop's last turn handed this on."],
      [undefined, 'The turn before the last handed this on. Only the last turn of a loop is kept.'],
    ];
  }
  switch (op.name) {
    case 'tosa.cond_if': {
      const holds = run.find(value)?.evaluation?.operands[0]?.codes[0] !== 0;
      const sentence = `The condition was ${holds}, so the ${holds ? 'then' : 'else'} branch gave this.`;
      return [[yielded(op.regions[holds ? 0 : 1], position), sentence]];
    }
    case 'tosa.while_loop':
      return [
        [op.operands[position], 'The loop left this as it was at the start.'],
        [yielded(op.regions[1], position), "The loop's last turn gave this."],
      ];
    case 'func.call': {
      const callee = `@${findAttribute(op, 'callee', 'symbol')?.path[0]}`;
      return [
        ...op.operands.map((operand): Candidate => [operand, `${callee} returned this argument unchanged.`]),
        [undefined, `${callee} returned it. The values inside a called function are not kept.`],
      ];
    }
    case 'tosa.variable_read':
      return [
        ...writtenValues(run, op).map((written): Candidate => [
          written,
          'This is what was last written to the variable.',
        ]),
        [undefined, "It is the variable's initial value, or was written by another function or an earlier turn."],
      ];
    default:
      return undefined;
  }
}

/** Undefined for a value that an op computed. */
export function handoverOf(run: RunView, { value, tensor }: Computed): Handover | undefined {
  const handovers = candidatesFor(run, value)?.map(([source, sentence]) => ({
    sentence,
    from: source && stillHolding(run, source, tensor),
  }));
  return handovers?.find(({ from }) => from) ?? handovers?.at(-1);
}
