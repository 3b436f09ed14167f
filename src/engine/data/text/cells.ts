// One number as people and programs write it.
import type { DataReading } from '../readings';
import { DataError, quote } from '../source';

/** Numbers still as text, in row-major order. */
export interface Cells {
  readonly cells: readonly string[];
  readonly shape: readonly number[];
}

const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?f?$/i;
export const HEX = /^0x[\da-f]{1,16}$/i;
export const INTEGER = /^[+-]?\d+$/;

const WORDS: ReadonlyMap<string, number> = new Map([
  ['nan', NaN],
  ['inf', Infinity],
  ['infinity', Infinity],
  ['∞', Infinity],
  ['true', 1],
  ['false', 0],
]);

export function numberOf(cell: string): number | undefined {
  if (DECIMAL.test(cell)) return parseFloat(cell);
  if (HEX.test(cell)) return Number(cell);
  const word = WORDS.get(cell.replace(/^[+-]/, '').toLowerCase());
  return word !== undefined && cell.startsWith('-') ? -word : word;
}

export const isNumber = (cell: string): boolean => numberOf(cell) !== undefined;

export const isEllipsis = (cell: string): boolean => /^(?:\.\.\.?|…)$/.test(cell);

export function notANumber(cell: string, line: number): DataError {
  if (isEllipsis(cell)) {
    return new DataError(
      `line ${line}: the print-out is elided ('...'), so values are missing; print x.tolist() or save it with np.save`,
    );
  }
  if (cell === '') return new DataError(`line ${line}: a value is missing; fill it in, or write nan`);
  return new DataError(`line ${line}: ${quote(cell)} is not a number`);
}

export function ambiguousComma(text: string, line: number, offers?: readonly DataReading[]): DataError {
  return new DataError(
    `line ${line}: the comma in ${quote(text)} could be a decimal comma or a separator${offers ? '' : '; write decimals with a point'}`,
    offers,
  );
}
