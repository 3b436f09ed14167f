// Tables as CSV and as Markdown, in which a user's names stay text. The page imports this file.

export type Cell = string | number | null;
/** The first row is the header. */
export type TableRows = readonly (readonly Cell[])[];

/** A spreadsheet would take a text that starts so for a formula, unless an apostrophe comes first. */
const FORMULA = /^[=+\-@\t\r]/;

function csvCell(cell: Cell): string {
  if (typeof cell !== 'string') return cell === null ? '' : printNumber(cell);
  const text = FORMULA.test(cell) ? `'${cell}` : cell;
  return /[",;\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export const printCsv = (rows: TableRows): string => rows.map((row) => `${row.map(csvCell).join()}\n`).join('');

/** A Markdown fence, at least `least` long, that no run of backticks in the text can close. */
export function backticksPast(text: string, least: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** Also keeps `@main` from notifying a user of that name. */
export function markdownCode(text: string): string {
  const [ticks, pad] = [backticksPast(text, 1), text.includes('`') ? ' ' : ''];
  return ticks + pad + oneLine(text) + pad + ticks;
}

export const markdownRow = (cells: readonly string[]): string =>
  `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;

export function printMarkdownTable([header = [], ...rows]: TableRows): string {
  const print = (cell: Cell): string => (typeof cell === 'number' ? printNumber(cell) : cell ? markdownCode(cell) : '');
  const lines = [header.map(String), header.map(() => '---'), ...rows.map((row) => row.map(print))];
  return lines.map((cells) => `${markdownRow(cells)}\n`).join('');
}

const printNumber = (x: number): string => String(x).replace('Infinity', 'inf').replace('NaN', 'nan');
