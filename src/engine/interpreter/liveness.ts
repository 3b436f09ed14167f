import { walk } from '../ir';
import type { Block, Value } from '../ir';

const byBlock = new WeakMap<Block, readonly (readonly Value[])[]>();

/**
 * For each op of a block, the results that are dead once it has run: its own if nothing uses them, and those that it
 * is the last to use. The block's arguments belong to whoever entered it, and are not listed.
 */
export function deadAfterEachOp(block: Block): readonly (readonly Value[])[] {
  const known = byBlock.get(block);
  if (known) return known;
  const lastUses = new Map<Value, number>();
  block.operations.forEach((outer, place) => {
    walk(outer, ({ operands }) => {
      for (const operand of operands) if (lastUses.has(operand)) lastUses.set(operand, place);
    });
    for (const result of outer.results) lastUses.set(result, place);
  });
  const dead = block.operations.map((): Value[] => []);
  for (const [value, place] of lastUses) dead[place]!.push(value);
  byBlock.set(block, dead);
  return dead;
}
