// The number that the panel is about, and the ways to change it.
import { exactValueOf, printHex, readTyped, roundExact, toDecimal } from '../../engine/formats';
import type { Exact, Format, Rounded, RoundingPolicy } from '../../engine/formats';
import { updateView } from '../../state/store';

export interface Subject {
  readonly format: Format;
  readonly code: bigint;
  /** What was typed, or the value of the bits that were given. */
  readonly exact: Exact;
  /** Undefined for bits, which are not rounded. */
  readonly rounded: Rounded | undefined;
}

/** Text that cannot be read, which only a link can hold, stands for code 0. */
export function subjectOf(format: Format, text: string, policy: RoundingPolicy): Subject {
  const typed = readTyped(format, text);
  if (typed.kind === 'number') {
    const rounded = roundExact(format, typed.value, policy);
    return { format, code: rounded.code, exact: typed.value, rounded };
  }
  const code = typed.kind === 'bits' ? typed.code : 0n;
  return { format, code, exact: exactValueOf(format, code), rounded: undefined };
}

export function showCode(format: Format, code: bigint): void {
  updateView('formats', { format: format.name, number: printHex(format, code) });
}

/** Bits would mean something else in another format, so their value goes along instead. */
export function showInFormat({ exact, rounded }: Subject, name: string): void {
  updateView('formats', rounded ? { format: name } : { format: name, number: toDecimal(exact).text });
}
