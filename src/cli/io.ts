import { createHash } from 'node:crypto';
import { createReadStream, fstatSync, readFileSync, writeFileSync } from 'node:fs';
import {
  ConstantLifter,
  DEFAULT_RELEASE,
  DataError,
  MOST_TOSA_FILE_BYTES,
  describeModelFile,
  describeOlder,
  isTosaFile,
  openTosaFile,
  restoreConstants,
} from '../engine/api';
import type { LiftedText, Plan, ProblemNote, Problem, Range, ReleaseId } from '../engine/api';
import { readPlanFile } from '../state/views/plan';

export const EXIT = { fine: 0, badInput: 1, badCall: 2 } as const;

/** Ends the command with a message and no stack trace. */
export class CommandError extends Error {
  constructor(
    message: string,
    readonly status: number = EXIT.badCall,
  ) {
    super(message);
  }
}

export const sha256Of = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('hex');

function openTosaProgram(file: string, bytes: Uint8Array, release: ReleaseId): LiftedText {
  try {
    const opened = openTosaFile(bytes, { release, keyOf: sha256Of });
    if (opened.acceptedBy !== release) remark(file, `this model needs --release ${opened.acceptedBy}`);
    return opened;
  } catch (error) {
    throw error instanceof DataError
      ? new CommandError(`${displayName(file)}: ${error.message}`, EXIT.badInput)
      : error;
  }
}

/**
 * Reads MLIR text, or a .tosa file as `release` spells it, and lifts the large constants out. It stops once past a
 * limit, which is all that the refusal needs.
 */
export async function readProgram(file: string, release: ReleaseId = DEFAULT_RELEASE): Promise<LiftedText> {
  const lifter = new ConstantLifter();
  const flatbuffer: Buffer[] = [];
  let size = 0;
  try {
    const stream = file === '-' ? process.stdin : createReadStream(file, { highWaterMark: 2 ** 20 });
    for await (const chunk of stream as AsyncIterable<Buffer>) {
      if (size === 0 ? isTosaFile(chunk, file) : flatbuffer.length > 0) flatbuffer.push(chunk);
      else lifter.push(chunk);
      size += chunk.length;
      if (flatbuffer.length > 0 ? size > MOST_TOSA_FILE_BYTES : lifter.isFull) break;
    }
  } catch (error) {
    throw new CommandError(`cannot read ${file}: ${(error as Error).message}`);
  }
  if (flatbuffer.length > 0) return openTosaProgram(file, Buffer.concat(flatbuffer), release);
  const program = lifter.finish(lifter.data.map(sha256Of));
  const model = describeModelFile(program.source, file);
  if (model) throw new CommandError(`${displayName(file)}: ${model}`, EXIT.badInput);
  return program;
}

export function readPlan(file: string | undefined): Plan | undefined {
  if (file === undefined) return undefined;
  const text = new TextDecoder().decode(readFileSync(file));
  try {
    return readPlanFile(text);
  } catch (error) {
    throw new CommandError(`${file}: ${(error as Error).message}`, EXIT.badInput);
  }
}

/** The first few columns are text, and the others figures. */
export function alignColumns(rows: readonly (readonly string[])[], textColumns: number): string[] {
  const widths = rows[0]!.map((_, column) => rows.reduce((most, row) => Math.max(most, row[column]!.length), 0));
  const align = (cell: string, column: number): string =>
    column < textColumns ? cell.padEnd(widths[column]!) : cell.padStart(widths[column]!);
  return rows.map((row) => row.map(align).join('  '));
}

/** Writes to standard output, and says whether that still has a reader. */
export async function print(text: string | Uint8Array): Promise<boolean> {
  const { stdout } = process;
  if (!fstatSync(stdout.fd).isFile()) return !(await new Promise((resolve) => stdout.write(text, resolve)));
  // The stream would drop, in silence, the rest of a write during which the disk fills up.
  writeFileSync(stdout.fd, text);
  return true;
}

/** Writes a program with its lifted constants back in their places. */
export async function printProgram(program: LiftedText): Promise<void> {
  for (const chunk of program.constants.size > 0 ? restoreConstants(program) : [program.source]) {
    if (!(await print(chunk))) break;
  }
}

export const displayName = (file: string): string => (file === '-' ? '<stdin>' : file);

export function remark(file: string, text: string): void {
  process.stderr.write(`${displayName(file)}: note: ${text}\n`);
}

/** Prints the problems as a compiler would, and sets the exit status if there are any. */
export function reportProblems(
  file: string,
  problems: readonly Problem[],
  unchecked: readonly ProblemNote[] = [],
): void {
  const line = ({ start }: Range, kind: string, words: string): string =>
    `${displayName(file)}:${start.line}:${start.column}: ${kind}: ${words}\n`;
  const noteLine = ({ range, message }: ProblemNote): string => line(range, 'note', message);
  const lines = problems.flatMap(({ range, message, help, notes }) => [
    line(range, 'error', message),
    ...(help === undefined ? [] : [line(range, 'help', help)]),
    ...notes.map(noteLine),
  ]);
  process.stderr.write([...lines, ...unchecked.map(noteLine)].join(''));
  if (problems.length > 0) process.exitCode = EXIT.badInput;
}

let hasRemarkedUpgrade = false;

/** Says once that the text ran as upgraded, if it has any older spellings. */
export function remarkOnUpgrade(file: string, spellings: readonly string[] | undefined): void {
  if (!spellings || hasRemarkedUpgrade) return;
  hasRemarkedUpgrade = true;
  remark(file, `${describeOlder(spellings).replace(/^T/, 't')}, and ran as narrowcast upgrade prints it`);
}
