// How the marks of undefined elements travel. Every mark is copied with its element. Those of elements that have no
// value at all, such as tensor.empty's, also spread to whatever is computed from them.
import { copyBox } from './kernels/copy';
import type { Box } from './kernels/copy';
import type { Tensor, UndefinedElements } from './tensor';

export const MOST_REASONS = 255;

const spreadingReasons = new Set<string>();

/** Declares a reason whose marks spread. */
export function unspecifiedBecause(reason: string): string {
  spreadingReasons.add(reason);
  return reason;
}

const POISON = 'poison: ';

const spreads = (reason: string): boolean => spreadingReasons.has(reason) || reason.startsWith(POISON);

/** The same tensor, all of whose marks spread. */
export function poisonous(tensor: Tensor): Tensor {
  const { undefinedElements: open } = tensor;
  if (!open || open.reasons.every(spreads)) return tensor;
  const reasons = open.reasons.map((reason) => (spreads(reason) ? reason : POISON + reason));
  return { ...tensor, undefinedElements: { ...open, reasons } };
}

/** A reason as it was before `poisonous`. */
export const plainReason = (reason: string): string => reason.replace(POISON, '');

export const hasUnspecified = ({ undefinedElements }: Tensor): boolean =>
  undefinedElements?.reasons.some(spreads) ?? false;

/** What to call as each element is read, for a tensor that has unspecified ones. */
export function spreaderOf(tensor: Tensor, mark: (reason: string) => void): ((index: number) => void) | undefined {
  if (!hasUnspecified(tensor)) return undefined;
  const { reasons, marks } = tensor.undefinedElements!;
  const spreading = [undefined, ...reasons.map((reason) => (spreads(reason) ? reason : undefined))];
  return (index) => {
    const reason = spreading[marks[index]!];
    if (reason !== undefined) mark(reason);
  };
}

/** Whether a formula, or any part of one, reads a tensor with unspecified elements. */
export function readsUnspecified(formula: unknown): boolean {
  const parts = new Set([formula]);
  for (const part of parts) {
    if (typeof part !== 'object' || part === null || 'text' in part || ArrayBuffer.isView(part)) continue;
    if (!('codes' in part)) for (const inner of Object.values(part)) parts.add(inner);
    else if (hasUnspecified(part as Tensor)) return true;
  }
  return false;
}

function renumbered({ reasons, marks }: UndefinedElements, all: readonly string[]): Uint8Array {
  const numbers = [0, ...reasons.map((reason) => all.indexOf(reason) + 1 || MOST_REASONS)];
  return numbers.every((number, i) => number === i) ? marks : marks.map((mark) => numbers[mark]!);
}

/** Where a mark was last seen, so that a loop that fills a tensor does not search all of it in each turn. */
const lastSeen = new WeakMap<Uint8Array, number>();

function hasMark(marks: Uint8Array): boolean {
  let index = lastSeen.get(marks) ?? 0;
  for (let left = marks.length; left > 0; left--, index = (index || marks.length) - 1) {
    if (marks[index] === 0) continue;
    lastSeen.set(marks, index);
    return true;
  }
  return false;
}

/** The marks of a result of `count` elements that these boxes fill. In place, the first source's own are written over. */
export function moveMarks(
  count: number,
  sources: readonly Tensor[],
  boxes: readonly Box[],
  inPlace: boolean,
): UndefinedElements | undefined {
  const all = sources.flatMap(({ undefinedElements }) => undefinedElements?.reasons ?? []);
  if (all.length === 0) return undefined;
  const reasons = [...new Set(all)].slice(0, MOST_REASONS);
  const marks = (inPlace && sources[0]!.undefinedElements?.marks) || new Uint8Array(count);
  for (const box of boxes) {
    const { undefinedElements } = sources[box.source ?? 0]!;
    if (undefinedElements) copyBox(marks, renumbered(undefinedElements, reasons), box);
    else if (box.target) copyBox(marks, new Uint8Array(1), { ...box, strides: box.shape.map(() => 0), offset: 0 });
    else marks.fill(0);
  }
  if (!hasMark(marks)) return undefined;
  const left = inPlace || reasons.length === 1 ? reasons : reasons.filter((_, i) => marks.includes(i + 1));
  return { reasons: left, marks: renumbered({ reasons, marks }, left) };
}
