import { F32, F64, decode, findFormat, integerFormat, isWholeFormat } from '../../formats';
import type { Format, IntegerFormat } from '../../formats';
import { bytesPerCode } from '../../ir';
import { StoredNumerics } from '../../tensor';
import { hasWidthOf } from '../codes';
import type { Numbers } from '../codes';
import { elementTypeOf, encodingsOfWidth, findEncoding } from '../encodings';
import type { Encoding } from '../encodings';
import { READINGS, Remarks, otherReading } from '../readings';
import type { Expected, DataReading } from '../readings';
import { DataError, quote } from '../source';
import { HEX, INTEGER, isNumber, numberOf } from './cells';
import { findList, readList } from './list';
import { readTable } from './table';

export interface ParsedNumbers extends Numbers {
  /** The types whose codes the numbers could be. */
  readonly types: readonly Encoding[];
}

/** Undoes what editors and web pages do to numbers. */
const tidy = (text: string): string =>
  text
    .replace(/\r\n?/g, '\n')
    .replace(/[\u200b\ufeff]/g, '')
    .replace(/[\u00a0\u202f]/g, ' ')
    .replace(/[\u2212\u2013]/g, '-');

const BARE_HEX = /(?<![\w.+-])[\da-f]+(?![\w.])/gi;

/** The bytes that each word takes, if the text is nothing but hex digits in words of one width. */
function dumpWidth(text: string): number | undefined {
  if (/[^\da-f\s,;[\]{}]/i.test(text)) return undefined;
  const words = text.match(BARE_HEX) ?? [];
  return [1, 2, 4, 8].find((bytes) => words.length > 0 && words.every(({ length }) => length === 2 * bytes));
}

/** Gives hex without `0x` that prefix. Digits alone are decimal, but they could be codes if they are as wide. */
function markHex(text: string, target: Format | undefined, remarks: Remarks): string {
  const width = dumpWidth(text);
  const decide = (): DataReading => {
    if (width === undefined) return 'decimal';
    const words = text.match(BARE_HEX)!;
    if (/^\s*(?:[a-f]\w*[ \t,;]*)\n[\d\s,;]*\d/i.test(text) && words.slice(1).every(isNumber)) {
      return remarks.decide('hex', `${quote(words[0])} and the rest are read as hex. It could also be a title.`);
    }
    if (!words.every(isNumber) || /f\b/i.test(text)) return 'hex';
    const isCodeWidth = target ? !isWholeFormat(target) && bytesPerCode(target) === width : /\b0/.test(text);
    if (!isCodeWidth) return 'decimal';
    return remarks.decide('decimal', `${quote(words[0])} and the rest are read as decimal. They could also be hex.`);
  };
  if ((remarks.chosen('radix') ?? decide()) === 'decimal') return text;
  const marked = text.replace(BARE_HEX, '0x$&');
  // A dump's lines are not rows: its last is often short.
  return /^[\dxa-f\s,]*$/i.test(marked) ? `[${marked}]` : marked;
}

/** MLIR writes a float as its bits where it must, as for NaN, among decimals. */
function floatOfMixedHex(text: string, cells: readonly string[], target: Format | undefined): Format | undefined {
  if (!cells.some((cell) => HEX.test(cell))) return undefined;
  const stated = findFormat(/>\s*:\s*\w+<(?:[\d?]+x)*(\w+)>/.exec(text)?.[1] ?? '');
  if (stated) return stated.kind === 'float' ? stated : undefined;
  const isAsWide = (cell: string): boolean =>
    !HEX.test(cell) || cell.length === '0x'.length + 2 * bytesPerCode(target!);
  return target?.kind === 'float' && cells.some((cell) => cell.includes('.')) && cells.every(isAsWide)
    ? target
    : undefined;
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
export function parseNumbers(original: string, remarks = new Remarks(), target?: Format): ParsedNumbers {
  const text = markHex(tidy(original), target, remarks);
  const listStart = findList(text);
  const { cells, shape } = listStart >= 0 ? readList(text, listStart) : readTable(text, remarks);
  if (cells.length === 0) throw new DataError('there are no numbers: the list is empty');
  const hexFloat = remarks.chosen('meaning') === 'values' ? undefined : floatOfMixedHex(text, cells, target);
  const stated = hexFloat ? undefined : statedFormat(text, cells);
  const format = stated ?? widestFormat(cells);
  const valueOf = (cell: string): number => {
    if (!hexFloat || !HEX.test(cell)) return numberOf(cell)!;
    if (BigInt(cell) >> BigInt(hexFloat.bits)) throw new DataError(`${quote(cell)} is not a code of ${hexFloat.name}`);
    return decode(hexFloat, BigInt(cell));
  };
  const layout = { element: elementTypeOf(format), shape };
  const numerics = new StoredNumerics();
  const tensor = isWholeFormat(format)
    ? numerics.fillIntegers(layout, (index) => integerOf(cells[index]!, format))
    : numerics.fillReals(layout, (index) => valueOf(cells[index]!));
  const isWhole = (cell: string): boolean => INTEGER.test(cell) || HEX.test(cell);
  const isFractional = stated ? !isWholeFormat(stated) : hexFloat !== undefined || !cells.every(isWhole);
  const hex = cells.find((cell) => HEX.test(cell));
  if (hexFloat) remarks.notes.push(`Hex such as ${quote(hex!)} is read as a code of ${hexFloat.name}.`);
  else if (hex && isFractional)
    remarks.notes.push(`${quote(hex)} is read as the integer ${BigInt(hex)}, not as a code.`);
  const types = isFractional ? [] : encodingsOfWidth(stated && bytesPerCode(stated));
  return { tensor, isFractional, looksLikeCodes: !isFractional && hex !== undefined, types };
}

const SHAPING: readonly DataReading[] = [...READINGS.comma, ...READINGS.firstRow];

/** Where a comma or a first row can be read in two ways, the one that gives the expected count is meant. */
export function parseNumbersFor(
  text: string,
  wanted: Encoding | undefined,
  { format, count }: Expected,
  remarks: Remarks,
): ParsedNumbers {
  const attempt = (readings: readonly DataReading[]): [ParsedNumbers | DataError, Remarks] => {
    const made = new Remarks([...remarks.readings, ...readings]);
    try {
      return [parseNumbers(text, made, wanted?.format ?? findFormat(format ?? '')), made];
    } catch (error) {
      if (error instanceof DataError) return [error, made];
      throw error;
    }
  };
  const fits = ([numbers]: ReturnType<typeof attempt>): boolean =>
    !(numbers instanceof DataError) && numbers.tensor.codes.length === count;
  const first = attempt([]);
  const offered = first[0] instanceof DataError && typeof first[0].remedy === 'object' ? first[0].remedy : [];
  // A comma that could group thousands gives the same count either way.
  const open = offered.length === 2 ? offered : first[1].doubts.map(({ taken }) => otherReading(taken));
  const others = count === undefined || fits(first) ? [] : open.filter((reading) => SHAPING.includes(reading));
  const chosen = others.map((reading) => attempt([reading])).find(fits) ?? first;
  const [numbers, made] = chosen;
  if (numbers instanceof DataError) throw numbers;
  remarks.notes.push(...made.notes);
  remarks.doubts.push(...made.doubts.filter(({ taken }) => !fits(chosen) || !SHAPING.includes(taken)));
  // A printed integer dtype with a type named beside it is how codes are carried, as in an .npy file.
  const isCarrier =
    wanted && !numbers.isFractional && hasWidthOf(numbers.tensor, wanted.format) && /\bdtype=/.test(text);
  return isCarrier ? { ...numbers, looksLikeCodes: true } : numbers;
}
