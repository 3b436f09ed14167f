// Splits lines into cells, by whichever separator the numbers use.
import { ambiguousComma } from './cells';

export interface Row {
  readonly line: number;
  readonly cells: readonly string[];
}

const SPACE = ' ';
const SEPARATORS = ['\t', ';', '|', ','];
const SAMPLED_LINES = 64;

/**
 * Comments (`#DIV/0!` is none), Excel's separator hint, Markdown's rules and fences, and lines of nothing but separators.
 * A lone `""` is how CSV writers mark a missing value in a single column.
 */
const SKIPPED_LINE = /^(?!""$)(?:#(?![A-Z/0]+[!?]|N\/A)|\/\/|sep=.$|```|[\s,;|:"=-]*$)/;

function separatorOf(lines: readonly string[]): string {
  // The last lines are the least likely to be titles.
  const sample = lines.map((line) => line.trim().replace(/"[^"]*"/g, '0'));
  const numeric = sample.filter((line) => !/[g-mo-z]{2}/i.test(line) && /\d/.test(line));
  const telling = (numeric.length > 0 ? numeric : sample).slice(-2);
  return SEPARATORS.find((separator) => telling.some((line) => line.includes(separator))) ?? SPACE;
}

function split(line: string, separator: string): string[] {
  const text = separator === SPACE ? line.trim().replace(/\s+/g, SPACE) : line;
  if (!text.includes('"')) return text.split(separator).map((cell) => cell.trim());
  const cells = [''];
  text.split('"').forEach((part, index) => {
    const [first, ...others] = index % 2 === 1 ? [part] : part.split(separator);
    cells[cells.length - 1] += first!;
    for (const other of others) cells.push(other);
  });
  return cells.map((cell) => cell.trim());
}

/** `1,5 2,5` and `1,5, 2,5`: commas with and without a space, in turn. */
const MIXED_COMMAS = /^[+-]?\d+,\d+,? +[+-]?\d+,\d+(?:,? |$)/;

export function splitRows(text: string): Row[] {
  const lines = text
    .split('\n')
    .map((content, index) => ({ content, line: index + 1 }))
    .filter(({ content }) => !SKIPPED_LINE.test(content.trim()));
  const separator = separatorOf(lines.slice(-SAMPLED_LINES).map(({ content }) => content));
  return lines.map(({ content, line }) => {
    if (separator === ',' && MIXED_COMMAS.test(content.trim())) throw ambiguousComma(content.trim(), line);
    const cells = split(content, separator);
    while (cells.length > 1 && cells.at(-1) === '') cells.pop();
    return { line, cells };
  });
}
