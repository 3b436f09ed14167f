// Rows and columns: CSV with any usual separator, np.savetxt, spreadsheets and data frames.
import { READINGS } from '../readings';
import type { DataReading, Remarks } from '../readings';
import { DataError, quote } from '../source';
import { INTEGER, ambiguousComma, isEllipsis, isNumber, notANumber } from './cells';
import type { Cells } from './cells';
import { splitRows } from './rows';
import type { Row } from './rows';

const COMMA_NUMBER = /^[+-]?\d[\d.,]*(?:e[+-]?\d+)?$/i;
const DECIMAL_COMMA = /^[+-]?\d+,\d+(?:e[+-]?\d+)?$/i;
const THOUSANDS = /^[+-]?[1-9]\d{0,2},\d{3}$/;
const NO_VALUE = /^(?:#?n\/a|#[a-z/0]+[!?])$/i;
const INDEX_TITLE = /^(?:|index|idx|id|row|unnamed: 0)$/i;

/** A number, or a failed attempt at one that must not pass for a title. */
const looksNumeric = (cell: string): boolean =>
  isNumber(cell) ||
  COMMA_NUMBER.test(cell) ||
  isEllipsis(cell) ||
  NO_VALUE.test(cell) ||
  (/\p{Nd}/u.test(cell) && !/\p{L}/u.test(cell));
const countsUp = (cells: readonly string[]): boolean => cells.every((cell, index) => cell === String(index));

function startsData(rows: readonly Row[], index: number): boolean {
  const { cells } = rows[index]!;
  const filled = cells.filter(Boolean);
  // An empty cell is a missing value above numbers, and only a gap above a header.
  if (filled.length === 0) return !rows[index + 1]?.cells.some(Boolean) || startsData(rows, index + 1);
  const numeric = filled.filter(looksNumeric).length;
  const isLike = (other: Row | undefined): boolean => other?.cells.length === cells.length;
  const isInTable = isLike(rows.at(-1)) || (isLike(rows[index - 1]) && isNumber(cells[0]!));
  return numeric === filled.length || (isInTable && 2 * numeric >= filled.length);
}

/** Beyond this, a row of data is unlikely to count up from 0. */
const LONGEST_CHANCE_COUNT = 4;

/** pandas calls unnamed columns 0, 1, 2; a matrix may well begin so too. */
function isNumberedHeader([{ cells, line }, ...below]: readonly [Row, ...Row[]], remarks: Remarks): boolean {
  const [next] = below;
  if (!next) return false;
  if (remarks.chosen('firstRow')) return remarks.chosen('firstRow') === 'header';
  if (cells[0] === '') return cells.length > 1 && next.cells[0] !== '' && countsUp(cells.slice(1));
  if (!countsUp(cells)) return false;
  if (cells.length > 1 && next.cells.length === cells.length + 1 && next.cells[0] === '0') return true;
  if (!next.cells.every((cell) => cell.includes('.'))) return false;
  // A writer that prints 3.0 below would have printed 0.0 above.
  const printsPoints = below.some((row) => row.cells.some((cell) => cell.endsWith('.0')));
  const decided =
    cells.length > LONGEST_CHANCE_COUNT || (printsPoints && cells.length > 1)
      ? remarks.decide('header', `Line ${line} is read as the numbers of the columns. It could also be data.`)
      : remarks.decide('no-header', `Line ${line} is read as data. It could also number the columns, as pandas does.`);
  return decided === 'header';
}

function hasLabelColumn(header: Row | undefined, rows: readonly Row[]): boolean {
  const firsts = rows.map(({ cells }) => cells[0] ?? '');
  const width = rows[0]!.cells.length;
  if (width < 2) return false;
  if (firsts.every((cell) => cell !== '' && !looksNumeric(cell))) return rows.length > 1 || header !== undefined;
  if (!header || !firsts.every((cell) => INTEGER.test(cell))) return false;
  if (header.cells.length === width) return INDEX_TITLE.test(header.cells[0]!);
  return header.cells.length === width - 1 && width > 2 && countsUp(firsts);
}

const withoutColumns = (rows: readonly Row[], count: number): readonly Row[] =>
  count === 0 ? rows : rows.map(({ line, cells }) => ({ line, cells: cells.slice(count) }));

/** Under a header, a column of words such as remarks is no part of the tensor. The first row of the result is the header. */
function withoutWordColumns(header: Row, rows: readonly Row[], { notes }: Remarks): readonly Row[] {
  const isWords = (column: number): boolean =>
    rows.some(({ cells }) => cells[column]) &&
    rows.every(({ cells: { [column]: cell = '' } }) => cell === '' || (!/\d/.test(cell) && !looksNumeric(cell)));
  const isAligned = rows.length > 1 && rows.every(({ cells }) => cells.length <= header.cells.length);
  const dropped = new Set(isAligned ? [...header.cells.keys()].filter((column) => column > 0 && isWords(column)) : []);
  if (dropped.size === 0) return [header, ...rows];
  notes.push(
    `Columns of words are left out: ${[...dropped].map((column) => quote(header.cells[column]!)).join(', ')}.`,
  );
  return [header, ...rows].map(({ line, cells }) => ({
    line,
    cells: cells.filter((_, column) => !dropped.has(column)),
  }));
}

/** `about 0.25` right under a column's title is a spoilt value, not a second title. */
function requireTitle(above: Row | undefined, { line, cells }: Row): void {
  const hasDecimal = cells.some((cell) => /(?:^|\s)[+-]?\d*\.\d+(?:\s|$)/.test(cell));
  if (above?.line === line - 1 && above.cells.length === 1 && hasDecimal) throw notANumber(cells.join(' '), line);
}

function withoutMargin(rows: readonly Row[]): readonly Row[] {
  const margin = rows.reduce((least, { cells }) => Math.min(least, cells.findIndex(Boolean)), Infinity);
  return withoutColumns(rows, Math.max(0, margin));
}

/** Where another character separates the cells, a comma is a decimal one, unless it could group thousands. */
function withDecimalPoints(rows: readonly Row[], remarks: Remarks): readonly Row[] {
  const hasComma = (cell: string): boolean => cell.includes(',') && COMMA_NUMBER.test(cell);
  const first = rows.find(({ cells }) => cells.some(hasComma));
  if (!first) return rows;
  const all = rows.flatMap(({ cells }) => cells);
  const commas = all.filter(hasComma);
  const couldBeDecimal =
    commas.every((cell) => DECIMAL_COMMA.test(cell)) && !all.some((cell) => cell.includes('.') && isNumber(cell));
  const couldGroup = commas.every((cell) => THOUSANDS.test(cell)) && remarks.chosen('comma') !== 'decimal-comma';
  if (!couldBeDecimal || couldGroup) {
    throw ambiguousComma(first.cells.find(hasComma)!, first.line, couldBeDecimal ? ['decimal-comma'] : undefined);
  }
  remarks.notes.push('Commas are read as decimal commas.');
  return rows.map(({ line, cells }) => ({ line, cells: cells.map((cell) => cell.replace(',', '.')) }));
}

/** One column with decimal commas looks just like two columns of integers. A header counts the columns. */
function joinCommaPairs(text: string, header: Row | undefined, rows: readonly Row[], remarks: Remarks): readonly Row[] {
  const isPair = ({ cells: [whole = '', fraction = '0', ...others] }: Row): boolean =>
    others.length === 0 && INTEGER.test(whole) && /^\d+(?:e[+-]?\d+)?$/i.test(fraction);
  const pair = rows.find(({ cells }) => cells.length === 2);
  if (!pair || !rows.every(isPair) || !text.includes(pair.cells.join(','))) return rows;
  const suggestsDecimals = ({ cells: [whole = '', fraction] }: Row): boolean =>
    fraction === undefined || whole.startsWith('-') || /^0\d|e/i.test(fraction);
  const titles = header?.line === rows[0]!.line - 1 ? header.cells.length : 0;
  const example = quote(pair.cells.join(','));
  const decide = (): DataReading => {
    if (titles === 1) {
      return remarks.decide(
        'decimal-comma',
        `${example} is read as one number, under its one title. It could also be two.`,
      );
    }
    if (titles === 2) return 'separator-comma';
    if (rows.some(suggestsDecimals)) throw ambiguousComma(pair.cells.join(','), pair.line, READINGS.comma);
    return remarks.decide('separator-comma', `${example} is read as two integers. It could also have a decimal comma.`);
  };
  if ((remarks.chosen('comma') ?? decide()) === 'separator-comma') return rows;
  return rows.map(({ line, cells }) => ({ line, cells: [cells.join('.')] }));
}

function requireGrid(rows: readonly Row[]): void {
  const first = rows[0]!;
  for (const { line, cells } of rows) {
    const bad = cells.find(isEllipsis) ?? cells.find((cell) => !isNumber(cell));
    if (bad !== undefined) throw notANumber(bad, line);
    if (cells.length === first.cells.length) continue;
    throw new DataError(
      `line ${line} has ${cells.length} values, but line ${first.line} has ${first.cells.length}; ` +
        'look for a missing value or decimal commas, or put [ ] around all of them to read one list',
    );
  }
}

export function readTable(text: string, remarks: Remarks): Cells {
  const all = withoutMargin(splitRows(text));
  const width = all.at(-1)?.cells.length ?? 0;
  let start = all.findIndex((_, index) => startsData(all, index));
  if (start < 0) throw new DataError(`there are no numbers${all[0] ? ` in ${quote(all[0].cells.join(' '))}` : ''}`);
  if (isNumberedHeader([all[start]!, ...all.slice(start + 1)], remarks)) start++;

  const { notes } = remarks;
  if (start > 0) notes.push(`The numbers start on line ${all[start]!.line}; what is above is read as a heading.`);

  if (start > 0 && width === 1) requireTitle(all[start - 2], all[start - 1]!);
  const table = start > 0 ? withoutWordColumns(all[start - 1]!, all.slice(start), remarks) : all;
  const [header, data] = start > 0 ? [table[0], table.slice(1)] : [undefined, table];

  const isLabelled = hasLabelColumn(header, data);
  if (isLabelled) notes.push('The first column is read as row labels.');
  const body = withoutMargin(withoutColumns(data, Number(isLabelled)));
  const rows = withDecimalPoints(isLabelled ? body : joinCommaPairs(text, header, body, remarks), remarks);
  requireGrid(rows);
  const unfilled = header?.cells[data[0]!.cells.length];
  // With spaces between cells, a title of several words would look the same.
  if (unfilled && data[0]!.cells.length > 1 && /[,;|\t]/.test(text))
    notes.push(`The column ${quote(unfilled)} has no values.`);
  const cells = rows.flatMap((row) => row.cells);
  const isVector = rows.length === 1 || rows.length === cells.length;
  return { cells, shape: isVector ? [cells.length] : [rows.length, cells.length / rows.length] };
}
