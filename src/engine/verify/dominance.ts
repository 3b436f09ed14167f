import { childOps } from '../ir';
import type { Operation, Value } from '../ir';
import type { Failure, Registry } from '../opdef';

interface Misuse {
  readonly op: Operation;
  readonly failure: Failure;
}

function describeMisuse(op: Operation, position: number, isOwn: boolean): Misuse {
  const value = op.operands[position]!;
  if (!isOwn) return { op, failure: { message: 'using value defined outside the region' } };
  return {
    op,
    failure: {
      bare: true,
      message: `operand #${position} does not dominate this use`,
      help: `${value.name} must be defined above this op, in this region or one around it.`,
      notes: [{ span: value.span, message: 'operand defined here' }],
    },
  };
}

/** The first use, within an isolated op, of a value that is not in reach there. */
export function findMisuse(root: Operation, ops: Registry): Misuse | undefined {
  const inReach = new Set<Value>();
  const define = (values: readonly Value[]): void => values.forEach((value) => inReach.add(value));
  const isOwn = ({ span }: Value): boolean => span.start >= root.span.start && span.start < root.span.end;

  const visit = (parent: Operation): Misuse | undefined => {
    const definition = ops.get(parent.name);
    if (!definition || definition.graphRegions) for (const op of childOps(parent)) define(op.results);
    for (const { blocks } of parent.regions) {
      // No op here branches, so only the entry block is reachable, and upstream checks no other.
      const [entry] = blocks;
      if (!entry) continue;
      define(entry.arguments);
      for (const op of entry.operations) {
        const position = op.damaged ? -1 : op.operands.findIndex((value) => !inReach.has(value));
        if (position >= 0) return describeMisuse(op, position, isOwn(op.operands[position]!));
        const inner = op.regions.length > 0 && !ops.get(op.name)?.isolated ? visit(op) : undefined;
        if (inner) return inner;
        define(op.results);
      }
    }
    return undefined;
  };
  return visit(root);
}
