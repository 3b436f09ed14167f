import { createReadStream, fstatSync, writeFileSync } from 'node:fs';
import { LIMITS, describeModelFile } from '../engine/api';
import type { ProblemNote, Problem, Range } from '../engine/api';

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

/** Stops once the text is past its limit, which is all that the refusal needs. */
async function readText(file: string): Promise<string> {
  try {
    const stream = file === '-' ? process.stdin : createReadStream(file, { highWaterMark: 2 ** 20 });
    const chunks: string[] = [];
    let length = 0;
    for await (const chunk of stream.setEncoding('utf8') as AsyncIterable<string>) {
      chunks.push(chunk);
      if ((length += chunk.length) > LIMITS.sourceLength) break;
    }
    return chunks.join('');
  } catch (error) {
    throw new CommandError(`cannot read ${file}: ${(error as Error).message}`);
  }
}

export async function readSource(file: string): Promise<string> {
  const text = await readText(file);
  const model = describeModelFile(text, file);
  if (model) throw new CommandError(`${displayName(file)}: ${model}`, EXIT.badInput);
  return text;
}

/** Writes to standard output, and says whether that still has a reader. */
export async function print(text: string): Promise<boolean> {
  const { stdout } = process;
  if (!fstatSync(stdout.fd).isFile()) return !(await new Promise((resolve) => stdout.write(text, resolve)));
  // The stream would drop, in silence, the rest of a write during which the disk fills up.
  writeFileSync(stdout.fd, text);
  return true;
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
