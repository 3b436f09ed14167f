import { F32, F64, integerFormat, isWholeFormat } from '../../formats';
import type { Format, IntegerFormat } from '../../formats';
import { StoredNumerics } from '../../tensor';
import type { Tensor } from '../../tensor';
import { elementTypeOf, findEncoding } from '../encodings';
import { DataError, quote } from '../source';
import { HEX, INTEGER, numberOf } from './cells';
import { findList, readList } from './list';
import { readTable } from './table';

export interface ParsedNumbers {
  readonly tensor: Tensor;
  /** Whether the text settles the element type: by a dtype, or by giving bit patterns. */
  readonly typed: boolean;
  readonly notes: readonly string[];
}

/** Undoes what editors, web pages and hex dumps do to numbers. */
function tidy(original: string): string {
  const text = original
    .replace(/\r\n?/g, '\n')
    .replace(/[\u200b\ufeff]/g, '')
    .replace(/[\u00a0\u202f]/g, ' ')
    .replace(/[\u2212\u2013]/g, '-');
  const isHexDump = /[a-f]/i.test(text) && text.split(/[\s,]+/).every((word) => /^(?:[\da-f]{2})?$/i.test(word));
  return isHexDump ? `[${text.replace(/\w+/g, '0x$&')}]` : text;
}

function statedFormat(text: string, cells: readonly string[]): Format | undefined {
  const dtype = findEncoding(/\bdtype=['"]?([\w.]+)/.exec(text)?.[1] ?? '');
  if (dtype) return dtype.packed ? integerFormat(8, false) : dtype.format;
  if (cells.every((cell) => HEX.test(cell))) {
    const digits = cells.reduce((most, cell) => Math.max(most, cell.length - '0x'.length), 0);
    return integerFormat([8, 16, 32].find((bits) => 4 * digits <= bits) ?? 64, false);
  }
  // PyTorch prints no dtype for its default one.
  return /\btensor\(/.test(text) && !cells.every((cell) => INTEGER.test(cell)) ? F32 : undefined;
}

/** f64, unless that would change an integer which 64 bits hold. */
function widestFormat(cells: readonly string[]): Format {
  const isLong = (cell: string): boolean => cell.length > 15;
  if (!cells.some(isLong) || !cells.every((cell) => INTEGER.test(cell) && cell.length <= 21)) return F64;
  const formats = [integerFormat(64, true), integerFormat(64, false)];
  const holding = formats.find(({ minCode, maxCode }) => cells.map(BigInt).every((n) => n >= minCode && n <= maxCode));
  return holding ?? F64;
}

function integerOf(cell: string, format: IntegerFormat): bigint {
  const value = numberOf(cell)!;
  const integer = INTEGER.test(cell) || HEX.test(cell) ? cell : value;
  const exact = Number.isInteger(value) ? BigInt(integer) : undefined;
  if (exact !== undefined && exact >= format.minCode && exact <= format.maxCode) return exact;
  throw new DataError(`${quote(cell)} is not a value of the dtype ${format.name}`);
}

/** Reads a list, a print-out or a table. Throws a DataError that names the line and the cause. */
export function parseNumbers(original: string): ParsedNumbers {
  const text = tidy(original);
  const listStart = findList(text);
  const { cells, shape, notes } = listStart >= 0 ? readList(text, listStart) : readTable(text);
  if (cells.length === 0) throw new DataError('there are no numbers: the list is empty');
  const stated = statedFormat(text, cells);
  const format = stated ?? widestFormat(cells);
  const layout = { element: elementTypeOf(format), shape };
  const numerics = new StoredNumerics();
  const tensor = isWholeFormat(format)
    ? numerics.fillIntegers(layout, (index) => integerOf(cells[index]!, format))
    : numerics.fillReals(layout, (index) => numberOf(cells[index]!)!);
  return { tensor, typed: stated !== undefined, notes };
}
