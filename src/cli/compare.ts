import { Command, Option } from 'commander';
import { Comparison, EvaluationError } from '../engine/api';
import type { BlockAxis, CompareRow, PlainTensor } from '../engine/api';
import { sortRows } from '../engine/api/constants';
import { compareAll } from './checkpoint';
import { DATA_FILE_HELP, loadData } from './data-files';
import { CommandError, EXIT, alignColumns, displayName, print, remark } from './io';
import { formatOption, parseAxis } from './options';

interface Flags {
  readonly json?: boolean;
  readonly axis?: BlockAxis;
  readonly slice?: boolean;
  readonly all?: boolean;
  readonly csv?: boolean;
  readonly format?: readonly string[];
}

const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;

const COLUMNS: readonly (readonly [title: string, write: (row: CompareRow) => string])[] = [
  ['format', ({ format }) => format],
  ['rule', ({ rule }) => rule ?? '-'],
  ['bits', ({ bitsPerValue }) => bitsPerValue.toFixed(2)],
  ['MSE', ({ mse }) => mse.toExponential(3)],
  ['QSNR dB', ({ qsnr }) => (qsnr === Infinity ? 'exact' : qsnr.toFixed(2))],
  ['largest error', ({ largestError }) => largestError.toExponential(3)],
  ['clipped', ({ clipped }) => percent(clipped)],
  ['flushed', ({ flushed }) => percent(flushed)],
];
const TEXT_COLUMNS = 2;

function printTable(rows: readonly CompareRow[], uncertain: ReadonlySet<string>): string {
  const sorted = sortRows(rows, (a, b) => a.bitsPerValue - b.bitsPerValue);
  const cells = [
    COLUMNS.map(([title]) => title),
    ...sorted.map((row) => COLUMNS.map(([, write]) => write(row).replace(/^NaN%?$/, 'none'))),
  ];
  const lines = alignColumns(cells, TEXT_COLUMNS).map(
    (line, i) => line + (uncertain.has(sorted[i - 1]?.id ?? '') ? ' ~' : ''),
  );
  if (uncertain.size > 0) lines.push('~ The sample is too small to rank this row against another of about its size.');
  return lines.join('\n');
}

const printJson = ({ format, rule, bitsPerValue, mse, qsnr }: CompareRow): string =>
  JSON.stringify({ format, rule, bitsPerValue, mse, qsnr });

async function printComparison(file: string, tensor: PlainTensor, { json, axis, format }: Flags): Promise<void> {
  const rank = Math.max(1, tensor.shape.length);
  if (typeof axis === 'number' && (axis >= rank || axis < -rank)) {
    throw new CommandError(`there is no axis ${axis} in a tensor of rank ${rank}`);
  }
  const comparison = new Comparison({ tensor });
  const rows = (format ?? comparison.rowIds({ axis })).map((id) => comparison.row(id, { axis }));
  const { notes, uncertain } = comparison.remarks(rows);
  for (const note of notes) remark(file, note);
  const heading = `${[...tensor.shape, tensor.format].join('x')}\n`;
  const text = json ? rows.map(printJson).join('\n') : heading + printTable(rows, new Set(uncertain.flat()));
  await print(`${text}\n`);
}

async function compareFile(file: string, flags: Flags): Promise<void> {
  if (flags.all) return compareAll(file, flags);
  if (flags.csv) throw new CommandError('--csv goes with --all');
  try {
    await printComparison(file, (await loadData(file, { slice: flags.slice, asNumbers: true }))(), flags);
  } catch (error) {
    throw error instanceof EvaluationError
      ? new CommandError(`${displayName(file)}: ${error.message}`, EXIT.badInput)
      : error;
  }
}

export const compareCommand = new Command('compare')
  .description("print a tensor's error in every format and scale rule")
  .argument('<datafile>', 'the tensor, or - for standard input')
  .option('--json', 'print one line of JSON for each format and rule')
  .option('--axis <axis>', 'the axis along which blocks lie, or flat; the last unless given', parseAxis)
  .option('--slice', 'compare the start of a tensor that is past the limit')
  .addOption(formatOption())
  .addOption(
    new Option('--all', 'every tensor of a checkpoint, one at a time, in a few formats').conflicts(['axis', 'slice']),
  )
  .addOption(new Option('--csv', 'with --all, print CSV').conflicts('json'))
  .addHelpText('after', DATA_FILE_HELP)
  .action(compareFile);
