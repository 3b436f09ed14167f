// What a program prints.
import type { RunListener } from '../interpreter';
import { walk } from '../ir';
import type { Operation, Value } from '../ir';
import type { Registry } from '../opdef';

export interface Printed {
  readonly text: string;
  /** Whether the program printed more than the text holds. */
  readonly isCut: boolean;
  /** Why some of the elements that it printed are undefined; empty if none is. */
  readonly undefinedReasons: readonly string[];
}

/** Those of a function's own values that it prints. */
export function printedValues(func: Operation, ops: Registry): Set<Value> {
  const values = new Set<Value>();
  walk(func, (op) => ops.get(op.name)?.printer?.(op) && op.operands.forEach((operand) => values.add(operand)));
  return values;
}

/** Gathers up to `limit` characters, and spends no time on the rest. */
export class Transcript implements Printed {
  text = '';
  isCut = false;
  undefinedReasons: readonly string[] = [];

  constructor(private readonly limit: number) {}

  add(pieces: Iterable<string>, undefinedReasons: readonly string[], isCut = false): void {
    if (this.isCut) return;
    if (undefinedReasons.length > 0)
      this.undefinedReasons = [...new Set([...this.undefinedReasons, ...undefinedReasons])];
    this.isCut = isCut;
    for (const piece of pieces) {
      const room = this.limit - this.text.length;
      this.text += piece.slice(0, room);
      if (piece.length <= room) continue;
      this.isCut = true;
      return;
    }
  }

  readonly onPrint: RunListener['onPrint'] = (printer, operands) =>
    this.add(printer(operands), operands[0]?.undefinedElements?.reasons ?? []);

  /** Undefined if nothing was printed. */
  get printed(): Printed | undefined {
    const { text, isCut, undefinedReasons } = this;
    return text === '' ? undefined : { text, isCut, undefinedReasons };
  }
}
