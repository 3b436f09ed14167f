import { Command, Option } from 'commander';
import { describeStandIns, runEach, runSettingsOf } from '../engine/api';
import type { FunctionRun, ResultReader } from '../engine/api';
import { loadInputs } from './data-files';
import {
  CommandError,
  EXIT,
  displayName,
  print,
  readPlan,
  readProgram,
  remark,
  remarkOnUpgrade,
  reportProblems,
} from './io';
import { addRunOptions, npzName, planOption, splitOption } from './options';
import type { RunFlags } from './options';
import { progressLine } from './progress';
import { saveResults, writeRun } from './run-output';
import { suggestTidying } from './tidy';
import { loadWeights } from './weights';

interface Flags extends RunFlags {
  readonly splitInputFile?: boolean;
  readonly json?: boolean;
  readonly printed?: boolean;
  readonly output?: string;
  readonly plan?: string;
}

async function runFile(file: string, flags: Flags): Promise<void> {
  const inputs = await loadInputs(flags.input);
  const program = await readProgram(file, flags.release);
  const weights = await loadWeights(program.source, flags.weights);
  const options = {
    ...runSettingsOf(flags),
    functionName: flags.function,
    inputs,
    weights,
    plan: readPlan(flags.plan),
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

export const runCommand = addRunOptions(new Command('run'))
  .description('run each function and print its results')
  .argument('<file>', 'MLIR text or a .tosa file, or - for standard input')
  .addOption(planOption())
  .addOption(splitOption())
  .option('--json', 'print one line of JSON for each function')
  .addOption(new Option('--printed', 'write only what the program prints, as mlir-runner would').conflicts('json'))
  .option('--output <file.npz>', 'also save the results for numpy', npzName)
  .action(runFile);
