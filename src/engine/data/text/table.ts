// Rows and columns: CSV with any usual separator, np.savetxt, spreadsheets and data frames.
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

function startsData({ cells }: Row, width: number): boolean {
  const filled = cells.filter(Boolean);
  const numeric = filled.filter(looksNumeric).length;
  return numeric === filled.length || (cells.length === width && 2 * numeric >= filled.length);
}

/** pandas calls unnamed columns 0, 1, 2; an integer matrix may well begin so too. */
function isNumberedHeader({ cells }: Row, next: Row | undefined): boolean {
  if (!next || cells.length < 2) return false;
  if (cells[0] === '') return next.cells[0] !== '' && countsUp(cells.slice(1));
  const isIndexed = next.cells.length === cells.length + 1 && next.cells[0] === '0';
  return countsUp(cells) && (isIndexed || next.cells.every((cell) => cell.includes('.')));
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

function withoutMargin(rows: readonly Row[]): readonly Row[] {
  const margin = rows.reduce((least, { cells }) => Math.min(least, cells.findIndex(Boolean)), Infinity);
  return withoutColumns(rows, Math.max(0, margin));
}

/** Where another character separates the cells, a comma is a decimal one, unless it could group thousands. */
function withDecimalPoints(rows: readonly Row[], notes: string[]): readonly Row[] {
  const hasComma = (cell: string): boolean => cell.includes(',') && COMMA_NUMBER.test(cell);
  const first = rows.find(({ cells }) => cells.some(hasComma));
  if (!first) return rows;
  const all = rows.flatMap(({ cells }) => cells);
  const commas = all.filter(hasComma);
  const isClear = commas.every((cell) => DECIMAL_COMMA.test(cell)) && !commas.every((cell) => THOUSANDS.test(cell));
  if (!isClear || all.some((cell) => cell.includes('.') && isNumber(cell))) {
    throw ambiguousComma(first.cells.find(hasComma)!, first.line);
  }
  notes.push('Commas are read as decimal commas.');
  return rows.map(({ line, cells }) => ({ line, cells: cells.map((cell) => cell.replace(',', '.')) }));
}

/** One column with decimal commas looks just like two columns of integers. */
function checkCommaPairs(text: string, rows: readonly Row[], notes: string[]): void {
  const isPair = ({ cells: [whole = '', fraction = '0', ...others] }: Row): boolean =>
    others.length === 0 && INTEGER.test(whole) && /^\d+(?:e[+-]?\d+)?$/i.test(fraction);
  const pair = rows.find(({ cells }) => cells.length === 2);
  if (!pair || !rows.every(isPair) || !text.includes(pair.cells.join(','))) return;
  const suggestsDecimals = ({ cells: [whole = '', fraction] }: Row): boolean =>
    fraction === undefined || whole.startsWith('-') || /^0\d|e/i.test(fraction);
  if (rows.some(suggestsDecimals)) throw ambiguousComma(pair.cells.join(','), pair.line);
  notes.push('Each comma is read as separating two integers. If it is a decimal comma, write a point instead.');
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

export function readTable(text: string): Cells {
  const all = withoutMargin(splitRows(text));
  const width = all.at(-1)?.cells.length ?? 0;
  let start = all.findIndex((row) => startsData(row, width));
  if (start < 0) throw new DataError(`there are no numbers${all[0] ? ` in ${quote(all[0].cells.join(' '))}` : ''}`);
  if (isNumberedHeader(all[start]!, all[start + 1])) start++;

  const notes: string[] = [];
  if (start > 0) notes.push(`The numbers start on line ${all[start]!.line}; what is above is read as a heading.`);
  const isLabelled = hasLabelColumn(all[start - 1], all.slice(start));
  if (isLabelled) notes.push('The first column is read as row labels.');
  const body = withoutMargin(withoutColumns(all.slice(start), Number(isLabelled)));
  if (!isLabelled) checkCommaPairs(text, body, notes);
  const rows = withDecimalPoints(body, notes);
  requireGrid(rows);
  const cells = rows.flatMap((row) => row.cells);
  const isVector = rows.length === 1 || rows.length === cells.length;
  return { cells, shape: isVector ? [cells.length] : [rows.length, cells.length / rows.length], notes };
}
