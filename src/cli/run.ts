import { Command, InvalidArgumentError } from 'commander';
import { runEach, runSettingsOf } from '../engine/api';
import type { Input, RunSettings } from '../engine/api';
import { DATA_FILE_HELP, loadData } from './data-files';
import { CommandError, EXIT, displayName, readSource, remark, reportProblems } from './io';
import { readingOption, releaseOption, splitOption, wholeNumberUpTo } from './options';
import { writeRun } from './run-output';

interface Flags extends RunSettings {
  readonly function?: string;
  readonly input?: ReadonlyMap<string, string>;
  readonly splitInputFile?: boolean;
  readonly json?: boolean;
}

function addInput(text: string, earlier: ReadonlyMap<string, string> = new Map()): Map<string, string> {
  const [, argument, reference] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (!argument || !reference) throw new InvalidArgumentError('It must be ARG=FILE, as in x=data.npy or 0=data.npy.');
  if (earlier.has(argument)) throw new InvalidArgumentError(`${argument} is given twice.`);
  return new Map(earlier).set(argument, reference);
}

async function runFile(file: string, flags: Flags): Promise<void> {
  const functionName = flags.function?.replace(/^@/, '');
  const inputs = new Map<string, Input>();
  for (const [argument, reference] of flags.input ?? []) inputs.set(argument, await loadData(reference));
  const steps = runEach(
    await readSource(file),
    {
      ...runSettingsOf(flags),
      functionName,
      inputs,
      split: flags.splitInputFile,
    },
    (note) => remark(file, `${note}; choose with --scale-reading`),
  );
  let step = steps.next();
  if (step.done && step.value.length === 0)
    throw new CommandError(`${displayName(file)} has no function to run`, EXIT.badInput);
  for (; !step.done; step = steps.next()) await writeRun(step.value, flags.json);
  reportProblems(file, step.value);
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
