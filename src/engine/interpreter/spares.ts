// Lets a loop write tile after tile into one tensor, where it would otherwise copy all of it in each turn.
import { parentOp, walk } from '../ir';
import type { Codes, Operation, Value } from '../ir';
import { runsOtherOps } from '../opdef';
import type { OpDefinition, Registry } from '../opdef';
import type { Tensor } from '../tensor';
import { LEAST_COUNTED_BYTES } from './budget';

function usesOf(value: Value, outer: Operation, ops: Registry): number {
  let uses = 0;
  walk(outer, (op) => {
    for (const used of [...op.operands, ...(ops.get(op.name)?.handsBack?.(op) ?? [])]) if (used === value) uses++;
  });
  return uses;
}

/** Whether nothing reads the value once the op is done. */
function diesWith(value: Value, op: Operation, ops: Registry): boolean {
  const block = op.parent!;
  const later = block.operations.slice(block.operations.indexOf(op) + 1);
  if (later.some((other) => usesOf(value, other, ops) > 0)) return false;
  if (value.definingOp ? value.definingOp.parent === block : block.arguments.includes(value)) return true;
  const parent = parentOp(op)!;
  return ops.get(parent.name)?.control?.handsOn === 'in a branch' && diesWith(value, parent, ops);
}

/**
 * The storage that one value alone holds. An op that `updates` a tensor makes such storage, and it stays so until a
 * second value shares it or a listener is shown it.
 */
export class Spares {
  private readonly unshared = new WeakSet<Codes>();
  private readonly lastUses = new Map<Operation, readonly boolean[]>();
  /** Until then there is nothing to keep track of. */
  isInUse = false;

  constructor(private readonly ops: Registry) {}

  readonly has = ({ codes }: Tensor): boolean => this.unshared.has(codes);

  readonly share = ({ codes }: Tensor): void => void this.unshared.delete(codes);

  private isLastUse(op: Operation, position: number): boolean {
    if (!this.lastUses.has(op)) {
      // An op that updates a value and has no result puts the new tensor in its place.
      const replaces = op.results.length === 0 && this.ops.get(op.name)?.updates !== undefined;
      const isLast = (value: Value): boolean =>
        usesOf(value, op, this.ops) === 1 && (replaces || diesWith(value, op, this.ops));
      this.lastUses.set(op, op.operands.map(isLast));
    }
    return this.lastUses.get(op)![position]!;
  }

  /** Called before an op runs. Gives the operand that it may write into. */
  lend(op: Operation, definition: OpDefinition, operands: readonly Tensor[]): Tensor | undefined {
    const { updates, terminator, variableAccess } = definition;
    if (updates !== undefined)
      return this.has(operands[updates]!) && this.isLastUse(op, updates) ? operands[updates] : undefined;
    if (!terminator && !runsOtherOps(definition) && !variableAccess && op.results.length > 0) return undefined;
    const handsOn = (terminator ? this.ops.get(parentOp(op)!.name) : definition)?.control?.handsOn;
    operands.forEach((operand, position) => {
      if (this.has(operand) && !(handsOn && this.isLastUse(op, position))) this.share(operand);
    });
    return undefined;
  }

  /** Called after an op that is no branch or loop. `mayKeep` is false where its results are about to be shown. */
  settle(
    definition: OpDefinition,
    operands: readonly Tensor[],
    results: readonly Tensor[],
    spare: Tensor | undefined,
    mayKeep: boolean,
  ): void {
    for (const result of results) {
      const { codes } = result;
      if (codes.byteLength < LEAST_COUNTED_BYTES) continue;
      const isOwn = operands.every((operand) => operand === spare || operand.codes !== codes);
      if (definition.updates === undefined || !isOwn || !mayKeep) this.share(result);
      else this.isInUse = Boolean(this.unshared.add(codes));
    }
  }
}
