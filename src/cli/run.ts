import { Command, InvalidArgumentError } from 'commander';
import { run } from '../engine/api';
import type { FunctionRun, PlainTensor, ReleaseId, ResultValue, ScaleReading } from '../engine/api';
import { DATA_FILE_HELP, readData } from './data-files';
import { CommandError, EXIT, displayName, readSource, reportProblems } from './io';
import { readingOption, releaseOption, splitOption, wholeNumberUpTo } from './options';

interface Flags {
  readonly release: ReleaseId;
  readonly scaleReading: ScaleReading;
  readonly function?: string;
  readonly input?: ReadonlyMap<string, string>;
  readonly seed: number;
  readonly splitInputFile?: boolean;
  readonly json?: boolean;
}

const MOST_VALUES_SHOWN = 256;

function printResult({ type, values, undefined: open = [] }: ResultValue, position: number): string {
  const hidden = values.length - MOST_VALUES_SHOWN;
  const shown =
    values.slice(0, MOST_VALUES_SHOWN).join(' ') + (hidden > 0 ? ` ... and ${hidden} more (--json prints all)` : '');
  const warning = open[0] ? `\n    ${open.length} undefined, first at index ${open[0].index}: ${open[0].reason}` : '';
  return `  result ${position}: ${type}\n    ${shown}${warning}`;
}

function printRun(outcome: FunctionRun): string {
  const lines = 'error' in outcome ? [`  did not run: ${outcome.error}`] : outcome.results.map(printResult);
  return [`@${outcome.function}`, ...lines].join('\n');
}

function addInput(text: string, earlier: ReadonlyMap<string, string> = new Map()): Map<string, string> {
  const [, argument, reference] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (!argument || !reference) throw new InvalidArgumentError('It must be ARG=FILE, as in x=data.npy or 0=data.npy.');
  if (earlier.has(argument)) throw new InvalidArgumentError(`${argument} is given twice.`);
  return new Map(earlier).set(argument, reference);
}

async function runFile(file: string, flags: Flags): Promise<void> {
  const { release, scaleReading, seed, json } = flags;
  const functionName = flags.function?.replace(/^@/, '');
  const inputs = new Map<string, PlainTensor>();
  for (const [argument, reference] of flags.input ?? []) inputs.set(argument, await readData(reference));
  const { runs, problems } = run(await readSource(file), {
    release,
    scaleReading,
    seed,
    functionName,
    inputs,
    split: flags.splitInputFile,
  });
  if (runs.length === 0 && problems.length === 0)
    throw new CommandError(`${displayName(file)} has no function to run`, EXIT.badInput);
  for (const outcome of runs) process.stdout.write(`${json ? JSON.stringify(outcome) : printRun(outcome)}\n`);
  reportProblems(file, problems);
}

export const runCommand = new Command('run')
  .description('run each function and print its results')
  .argument('<file>', 'MLIR text, or - for standard input')
  .addOption(releaseOption())
  .addOption(readingOption())
  .option('--function <name>', 'run only this function')
  .option('--input <arg=file>', 'data for an argument, named or counted from 0; may be repeated', addInput)
  .option('--seed <n>', 'seed of the generated arguments', wholeNumberUpTo(2 ** 32 - 1), 0)
  .addOption(splitOption())
  .option('--json', 'print one line of JSON for each function')
  .addHelpText('after', DATA_FILE_HELP)
  .action(runFile);
