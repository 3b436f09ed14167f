import { Command, InvalidArgumentError, Option } from 'commander';
import { describeStandIns, runEach, runSettingsOf } from '../engine/api';
import type { FunctionRun, Input, ResultReader, RunSettings } from '../engine/api';
import { DATA_FILE_HELP, loadData } from './data-files';
import { CommandError, EXIT, displayName, print, readProgram, remark, remarkOnUpgrade, reportProblems } from './io';
import { readingOption, releaseOption, splitOption, wholeNumberUpTo } from './options';
import { progressLine } from './progress';
import { saveResults, writeRun } from './run-output';
import { suggestTidying } from './tidy';
import { loadWeights, weightsOption } from './weights';

interface Flags extends RunSettings {
  readonly function?: string;
  readonly input?: ReadonlyMap<string, string>;
  readonly splitInputFile?: boolean;
  readonly json?: boolean;
  readonly printed?: boolean;
  readonly weights?: readonly string[];
  readonly output?: string;
}

function addInput(text: string, earlier: ReadonlyMap<string, string> = new Map()): Map<string, string> {
  const [, argument, reference] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (!argument || !reference) throw new InvalidArgumentError('It must be ARG=FILE, as in x=data.npy or 0=data.npy.');
  if (earlier.has(argument)) throw new InvalidArgumentError(`${argument} is given twice.`);
  return new Map(earlier).set(argument, reference);
}

/** The ending is required, so that a slip cannot write over the program. */
function npzName(file: string): string {
  if (!/\.npz$/i.test(file)) throw new InvalidArgumentError('It must end in .npz.');
  return file;
}

async function runFile(file: string, flags: Flags): Promise<void> {
  const functionName = flags.function?.replace(/^@/, '');
  const inputs = new Map<string, Input>();
  for (const [argument, reference] of flags.input ?? []) inputs.set(argument, await loadData(reference));
  const program = await readProgram(file, flags.release);
  const weights = await loadWeights(program.source, flags.weights);
  const options = {
    ...runSettingsOf(flags),
    functionName,
    inputs,
    weights,
    split: flags.splitInputFile,
    printed: flags.printed,
  };
  const progress = progressLine('Running');
  const onNote = (note: string): void => {
    progress.clear();
    remark(file, `${note}; choose with --scale-reading`);
  };
  const steps = runEach(program, options, flags.printed ? undefined : onNote, progress.show);
  const next = (): ReturnType<typeof steps.next> => {
    try {
      return steps.next();
    } finally {
      progress.clear();
    }
  };
  const saved: FunctionRun<ResultReader>[] = [];
  let step = next();
  if (step.done && step.value.length === 0) {
    suggestTidying(file, program.source, flags.release);
    throw new CommandError(`${displayName(file)} has no function to run`, EXIT.badInput);
  }
  for (; !step.done; step = next()) {
    const outcome = step.value;
    await (flags.printed ? print(outcome.printed ?? '') : writeRun(outcome, flags.json));
    for (const caveat of outcome.caveats ?? []) remark(file, `@${outcome.function}: ${caveat}`);
    if ('upgraded' in outcome) remarkOnUpgrade(file, outcome.upgraded);
    if ('standIns' in outcome && outcome.standIns) {
      remark(file, `@${outcome.function} ran on stand-in weights: ${describeStandIns(outcome.standIns, flags.seed)}`);
    }
    for (const { line, column, message } of ('holes' in outcome && outcome.holes) || [])
      remark(`${displayName(file)}:${line}:${column}`, message);
    if (flags.output !== undefined) saved.push(outcome);
  }
  reportProblems(file, step.value);
  if (step.value.some(({ stage }) => stage === 'parse')) suggestTidying(file, program.source, flags.release);
  if (flags.output !== undefined) await saveResults(flags.output, saved, flags.seed);
}

export const runCommand = new Command('run')
  .description('run each function and print its results')
  .argument('<file>', 'MLIR text or a .tosa file, or - for standard input')
  .addOption(releaseOption())
  .addOption(readingOption())
  .option('--function <name>', 'run only this function')
  .option(
    '--input <arg=file>',
    'data for an argument, named or counted from 0, or for the result of a hole; may be repeated',
    addInput,
  )
  .addOption(weightsOption())
  .option('--seed <n>', 'seed of the generated arguments and stand-in weights', wholeNumberUpTo(2 ** 32 - 1), 0)
  .addOption(splitOption())
  .option('--json', 'print one line of JSON for each function')
  .addOption(new Option('--printed', 'write only what the program prints, as mlir-runner would').conflicts('json'))
  .option('--output <file.npz>', 'also save the results for numpy', npzName)
  .addHelpText('after', DATA_FILE_HELP)
  .action(runFile);
