// What mlir-opt-22 and Narrowcast say of a program, in one form.
import { spawnSync } from 'node:child_process';
import { check, readOptFlags } from '../../src/engine/api';
import { RELEASE } from './originals';

/** `LINE: MESSAGE` for each error, in order. Of a message only the first line counts. */
export type Errors = readonly string[];

const errorLine = (line: number, message: string): string => `${line}: ${message.split('\n')[0]!.trim()}`;

export function ourErrors(source: string, flags: readonly string[]): Errors {
  try {
    const { problems } = check(source, { release: RELEASE.id, flags: readOptFlags(flags).flags });
    return problems.map(({ range, message }) => errorLine(range.start.line, message));
  } catch (error) {
    return [`threw ${(error as Error).stack}`];
  }
}

const BATCH_SIZE = 40;
const SEPARATOR = '// -----\n';
const QUIET = ['-split-input-file', '-mlir-print-op-on-diagnostic=false', '-mlir-disable-threading'];

function runBatch(sources: readonly string[], flags: readonly string[]): (Errors | 'crashed')[] {
  const { error, signal, stdout, stderr } = spawnSync('mlir-opt-22', [...QUIET, ...flags], {
    input: sources.join(SEPARATOR),
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    env: { ...process.env, LLVM_DISABLE_SYMBOLIZATION: '1' },
  });
  if (error) throw new Error(`cannot run mlir-opt-22 (Debian has it in mlir-22-tools): ${error.message}`);
  const errors = [...stderr.matchAll(/^(?:<stdin>:(\d+):\d+|<unknown>:0): error: (.*)/gm)].map(
    ([, line = '0', message = '']) =>
      // Upstream writes a NUL byte for the missing plural in "1 operand type".
      ({ line: Number(line), message: message.replaceAll('\0', '') }),
  );
  // Neither a crash nor an error without a place says which piece it belongs to.
  if (sources.length > 1 && (signal || errors.some(({ line }) => line === 0))) {
    const half = sources.length >> 1;
    return [...runBatch(sources.slice(0, half), flags), ...runBatch(sources.slice(half), flags)];
  }
  if (signal) return ['crashed'];
  const outputs = stdout.split(SEPARATOR);
  let end = 0;
  return sources.map((source, i) => {
    const start = end;
    end += source.split('\n').length;
    const own = errors.filter(({ line }) => line === 0 || (line > start && line <= end));
    if (own.length === 0 && !outputs[i]?.trim()) return ['failed without a message'];
    return own.map(({ line, message }) => errorLine(line - start, message));
  });
}

/** Each source must end in a newline. */
export function upstreamErrors(sources: readonly string[], flags: readonly string[]): (Errors | 'crashed')[] {
  return Array.from({ length: Math.ceil(sources.length / BATCH_SIZE) }, (_, i) =>
    runBatch(sources.slice(i * BATCH_SIZE, (i + 1) * BATCH_SIZE), flags),
  ).flat();
}
