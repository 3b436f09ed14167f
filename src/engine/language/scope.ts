import { childOps } from '../ir';
import type { Block, Operation, Value } from '../ir';
import type { Registry } from '../opdef';

const startOf = (block: Block): number => (block.arguments[0] ?? block.operations[0])?.span.start ?? 0;

/** The values that an op beginning at `offset` may use, the latest first. */
export function valuesInScope(module: Operation, offset: number, ops: Registry): Value[] {
  let values: Value[] = [];
  for (let holder: Operation | undefined = module; holder;) {
    const blocks: Block[] = holder.regions.flatMap((region) => region.blocks);
    const block: Block | undefined = blocks.findLast((candidate) => startOf(candidate) <= offset) ?? blocks[0];
    if (!block) break;
    const earlier = block.operations.filter(({ span }) => span.end <= offset).flatMap(({ results }) => results);
    values = [...(ops.get(holder.name)?.isolated ? [] : values), ...block.arguments, ...earlier];
    // A function that lacks its closing brace ends at its last token, which may be before the cursor.
    const last: Operation | undefined = block.operations.findLast(({ span }) => span.start < offset);
    const isOpen: boolean =
      last !== undefined && (offset < last.span.end || (last.damaged === true && childOps(last).length > 0));
    holder = isOpen ? last : undefined;
  }
  return values.filter(({ name }) => name !== '').reverse();
}
