import { readFile } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import type { Problem, Range } from '../engine/api';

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

export async function readSource(file: string): Promise<string> {
  try {
    return await (file === '-' ? text(process.stdin) : readFile(file, 'utf8'));
  } catch (error) {
    throw new CommandError(`cannot read ${file}: ${(error as Error).message}`);
  }
}

export const displayName = (file: string): string => (file === '-' ? '<stdin>' : file);

/** Prints the problems as a compiler would, and sets the exit status if there are any. */
export function reportProblems(file: string, problems: readonly Problem[]): void {
  const line = ({ start }: Range, kind: string, words: string): string =>
    `${displayName(file)}:${start.line}:${start.column}: ${kind}: ${words}\n`;
  const lines = problems.flatMap(({ range, message, help, notes }) => [
    line(range, 'error', message),
    ...(help === undefined ? [] : [line(range, 'help', help)]),
    ...notes.map((note) => line(note.range, 'note', note.message)),
  ]);
  process.stderr.write(lines.join(''));
  if (problems.length > 0) process.exitCode = EXIT.badInput;
}
