// `compare --all` and `inspect`.
import { EventEmitter, on } from 'node:events';
import { statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { Command } from 'commander';
import {
  CHECKPOINT_FORMATS,
  checkpointRows,
  describeFit,
  describeScales,
  noteOnRow,
  printCsv,
  printDecibels,
  printPercent,
} from '../engine/api';
import type { TensorInside, TensorRow } from '../engine/api';
import { Checkpoint } from '../engine/api/checkpoint';
import { printNumber } from '../engine/formats';
import type { ThreadMessage, ThreadTask } from './checkpoint-thread';
import { splitFile, withSource } from './data-files';
import { CommandError, EXIT, alignColumns, displayName, print, remark } from './io';
import { progressLine } from './progress';

const withCheckpoint = <Result>(file: string, use: (checkpoint: Checkpoint) => Promise<Result>): Promise<Result> =>
  withSource(file, async (source) => use(await Checkpoint.open([source])));

/** A name from a file must not steer the terminal. */
const printable = (text: string): string => text.replace(/\p{Cc}/gu, ' ');

function printJson(row: TensorRow, formats: readonly string[]): string {
  const { name: tensor, shape, stored, problem, figures } = row;
  const lines = figures.map((figure, i) => {
    const [format, rule = null] = formats[i]!.startsWith('custom:') ? [formats[i]] : formats[i]!.split('/');
    return { tensor, shape, stored, format, rule, ...figure };
  });
  return (problem === undefined ? lines : [{ tensor, shape, stored, problem }])
    .map((line) => `${JSON.stringify(line)}\n`)
    .join('');
}

function printTable(rows: readonly TensorRow[], formats: readonly string[]): string {
  const cells = rows.map(({ name, shape, stored, figures }) => [
    printable(name),
    shape?.join('x') ?? '-',
    stored ?? '-',
    ...formats.map((_, i) => (figures[i] ? printDecibels(figures[i].qsnr) : '-')),
  ]);
  const lines = alignColumns([['tensor', 'shape', 'stored as', ...formats], ...cells], 3);
  return lines.map((line, i) => `${`${line}  ${i > 0 ? noteOnRow(rows[i - 1]!) : ''}`.trimEnd()}\n`).join('');
}

/** Each thread takes about 100 MB, and is not worth starting for a small file. */
const [MOST_THREADS, LEAST_SHARED_BYTES] = [4, 2 ** 24];

function threadsFor(file: string, { count }: Checkpoint): number {
  const isLarge = file.endsWith('.json') || (file !== '-' && statSync(file).size >= LEAST_SHARED_BYTES);
  return isLarge ? Math.min(MOST_THREADS, availableParallelism(), count) : 1;
}

/** Gives the rows in the file's order. */
async function* measureInThreads(
  task: ThreadTask,
  count: number,
  onProgress?: (share: number) => void,
): AsyncGenerator<TensorRow> {
  const [events, shares, waiting] = [new EventEmitter(), Array<number>(count).fill(0), new Map<number, TensorRow>()];
  const threads = shares.map((_, i) =>
    new Worker(new URL('checkpoint-thread.js', import.meta.url), { workerData: task })
      .on('message', (message) => events.emit('message', message, i))
      .on('error', (error) => events.emit('error', error)),
  );
  let next = 0;
  try {
    for await (const [message, thread] of on(events, 'message') as AsyncIterable<[ThreadMessage, number]>) {
      if ('row' in message) waiting.set(message.place, message.row);
      else shares[thread] = message.share;
      onProgress?.(shares.reduce((sum, share) => sum + share));
      while (waiting.has(next)) yield waiting.get(next++)!;
      if (next === task.taken.length) return;
    }
  } finally {
    await Promise.all(threads.map((thread) => thread.terminate()));
  }
}

interface AllFlags {
  readonly json?: boolean;
  readonly csv?: boolean;
  readonly format?: readonly string[];
}

export function compareAll(file: string, { json, csv, format: formats = CHECKPOINT_FORMATS }: AllFlags): Promise<void> {
  return withCheckpoint(file, async (checkpoint) => {
    const [progress, rows] = [progressLine('Measuring'), [] as TensorRow[]];
    const onProgress = json && process.stdout.isTTY ? undefined : progress.show;
    // This also refuses a format that does not exist, before any thread starts.
    const alone = checkpoint.measure(formats, [], onProgress);
    const [threads, taken] = [
      threadsFor(file, checkpoint),
      new Int32Array(new SharedArrayBuffer(4 * checkpoint.count)),
    ];
    for await (const row of threads > 1 ? measureInThreads({ file, formats, taken }, threads, onProgress) : alone) {
      rows.push(row);
      if (json && !(await print(printJson(row, formats)))) break;
    }
    progress.clear();
    if (!json) await print(csv ? printCsv(checkpointRows(rows, formats)) : printTable(rows, formats));
    for (const { name, problem } of rows.filter(({ isFault }) => isFault)) {
      process.stderr.write(`${displayName(file)}: error: '${printable(name)}': ${problem}\n`);
      process.exitCode = EXIT.badInput;
    }
    if (rows.some(({ figures }) => figures.length > 0)) return;
    remark(file, 'no tensor could be ranked');
    process.exitCode = EXIT.badInput;
  });
}

/** A wider code has too many values to list. */
const MOST_CODES_LISTED = 16;

function printInside(name: string, inside: TensorInside): string {
  const { layout, shape, bitsPerValue, codes, original } = inside;
  const total = codes.reduce((sum, { count }) => sum + count, 0);
  const uses =
    codes.length > MOST_CODES_LISTED
      ? `${codes.filter(({ count }) => count > 0).length} of the ${codes.length} codes are used.`
      : `Codes: ${codes.map(({ value, count }) => `${printNumber(value)} (${printPercent(count / total)})`).join(', ')}.`;
  const lines = [
    `${printable(name)}: ${shape.join('x')} in ${layout}, ${bitsPerValue.toFixed(2)} bits a value`,
    describeScales(inside),
    uses,
  ];
  return [...lines, ...(original ? [describeFit(original)] : [])].join('\n  ');
}

function inspectFile(
  reference: string,
  { original, json }: { readonly original?: string; readonly json?: boolean },
): Promise<void> {
  const [file, rest] = splitFile(reference);
  const inspect = (originals?: Checkpoint): Promise<void> =>
    withCheckpoint(file, async (checkpoint) => {
      const names = rest ? [rest.slice(1)] : checkpoint.quantizedNames;
      if (names.length === 0)
        throw new CommandError(`${displayName(file)} has no quantized tensor of a known layout`, EXIT.badInput);
      for (const name of names) {
        const inside = await checkpoint.inside(name, originals);
        if (
          !(await print(
            `${json ? JSON.stringify({ tensor: name, ...inside, grid: undefined }) : printInside(name, inside)}\n`,
          ))
        )
          return;
      }
    });
  return original === undefined ? inspect() : withCheckpoint(original, inspect);
}

export const inspectCommand = new Command('inspect')
  .description("print a quantized checkpoint's layouts, scales and codes")
  .argument('<file>', 'a .safetensors file, its index or a .gguf file; FILE#NAME for one tensor')
  .option('--original <file>', 'the weights before they were quantized, to find the error and the scale rule')
  .option('--json', 'print one line of JSON for each tensor')
  .action(inspectFile);
