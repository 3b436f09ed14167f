import type { ValueSummary } from '../../engine/api';
import { encode, findFormat, printNumber, printStored } from '../../engine/formats';
import { printFigure } from '../charts/figures';

/** Prints a map's numbers with the digits that their format calls for. */
export function printerFor(formatName: ValueSummary['formatName'], isScaled: boolean): (value: number) => string {
  const format = findFormat(formatName)!;
  if (isScaled) return printNumber;
  // A map holds f64s, which keep only the leading digits of a wide integer.
  return (value) =>
    format.kind === 'integer' && Math.abs(value) > Number.MAX_SAFE_INTEGER
      ? `≈${printFigure(value, 6)}`
      : printStored(format, encode(format, value));
}
