import { writeFileSync } from 'node:fs';
import { Command, InvalidArgumentError, Option } from 'commander';
import {
  KIND_TITLES,
  RELEASE_IDS,
  SCALE_READINGS,
  blamePasses,
  counterexampleLines,
  detailsOf,
  headlineOf,
} from '../engine/api';
import type { Bound, ReleaseId, ScaleReading } from '../engine/api';
import { diffTexts } from '../engine/api/diff-texts';
import type { DiffLine, DiffListener } from '../engine/api/diff-texts';
import { loadInputs } from './data-files';
import { CommandError, EXIT, displayName, readProgram, remark } from './io';
import { addRunOptions, sumsSetting, wholeNumberUpTo, withoutSigil } from './options';
import type { RunFlags } from './options';
import { follow, progressLine } from './progress';
import { loadWeights } from './weights';

interface Flags extends RunFlags {
  readonly against?: string;
  readonly expansion?: ScaleReading;
  readonly afterRelease?: ReleaseId;
  readonly afterScaleReading?: ScaleReading;
  readonly afterSums?: string;
  readonly bound?: readonly Bound[];
  readonly ulps: number;
  readonly zerosEqual?: boolean;
  readonly nanBits?: boolean;
  readonly exhaustive?: boolean;
  readonly test?: string;
  readonly json?: boolean;
}

function addBound(text: string, earlier: readonly Bound[] = []): Bound[] {
  const [, argument, min, max] = /^([^=]+)=([^:]*):([^:]*)$/.exec(text) ?? [];
  if (argument === undefined) throw new InvalidArgumentError('It must be ARG=MIN:MAX, as in x=-6:6 or x=0:.');
  return [...earlier, { argument, min: min!, max: max! }];
}

/** The chart is for the page, and whole arguments are for --test. */
const printJson = (line: DiffLine): string =>
  JSON.stringify(line, (key, value: unknown) => (key === 'chart' || key === 'data' ? undefined : value));

function printLine(line: DiffLine): string {
  const kinds = line.verdict === 'differs' ? line.kinds : [];
  const body = [
    ...(line.verdict === 'differs' ? counterexampleLines(line.counterexample, line.pair) : []),
    ...kinds.map(
      ({ kind, count, ulps }) =>
        `${KIND_TITLES[kind]}: ${count.toLocaleString('en')}${ulps > 0 ? `, up to ${ulps} ULP apart` : ''}`,
    ),
    ...detailsOf(line),
    ...('canExhaust' in line && line.canExhaust ? ['--exhaustive tries every input.'] : []),
  ];
  return [line.pair.join(' against '), headlineOf(line), ...body].join('\n  ');
}

async function diffFiles(file: string, secondFile: string | undefined, flags: Flags): Promise<void> {
  if (file === '-' && secondFile === '-') throw new CommandError('only one of the files can be standard input');
  const first = await readProgram(file, flags.release);
  const second =
    secondFile === undefined ? undefined : await readProgram(secondFile, flags.afterRelease ?? flags.release);
  const options = {
    ...flags,
    functionName: flags.function,
    inputs: await loadInputs(flags.input),
    weights: await loadWeights(`${first.source}\n${second?.source ?? ''}`, flags.weights),
    after: { release: flags.afterRelease, scaleReading: flags.afterScaleReading, sums: flags.afterSums },
    bounds: flags.bound,
    nansEqual: !flags.nanBits,
  };
  const [progress, lines] = [progressLine('Comparing'), [] as DiffLine[]];
  const listener: DiffListener = {
    onPassedOver: (sentence) => remark(file, sentence),
    onLine(line, asTest) {
      progress.clear();
      process.stdout.write(`${flags.json ? printJson(line) : printLine(line)}\n`);
      const isFirst = !lines.some(({ verdict }) => verdict === 'differs');
      if (line.verdict === 'differs' && isFirst && flags.test) writeFileSync(flags.test, asTest(line.counterexample));
      lines.push(line);
    },
  };
  follow(diffTexts([first, second], options, listener), progress);
  if (lines.length === 0) {
    const ways = 'give a second file, two pieces, two functions of the same types, --expansion or an --after setting';
    throw new CommandError(`${displayName(file)} has nothing to compare; ${ways}`, EXIT.badInput);
  }
  const blame = blamePasses(lines.find(({ verdict }) => verdict === 'differs')?.passes);
  if (blame !== undefined) remark(file, blame);
  if (lines.some(({ verdict }) => verdict === 'differs' || verdict === 'not-comparable'))
    process.exitCode = EXIT.badInput;
}

export const diffCommand = addRunOptions(new Command('diff'))
  .description('prove that two functions give the same bits, or show an input where they do not')
  .argument('<before>', 'MLIR text, or - for standard input; alone, each piece is held against the next')
  .argument('[after]', 'the text to hold against it')
  .option('--against <name>', 'hold --function against this function of the same file', withoutSigil)
  .addOption(
    new Option('--expansion <reading>', "hold each function against its scaling ops' expansion").choices(
      SCALE_READINGS,
    ),
  )
  .addOption(new Option('--after-release <id>', "the second side's release").choices(RELEASE_IDS))
  .addOption(new Option('--after-scale-reading <reading>', "the second side's reading").choices(SCALE_READINGS))
  .option('--after-sums <model>', "the second side's sums", sumsSetting)
  .option('--bound <arg=min:max>', 'try only these values of an argument; may be repeated', addBound)
  .option('--ulps <n>', 'let results be so many steps apart', wholeNumberUpTo(2 ** 32), 0)
  .option('--zeros-equal', 'let -0 count as +0')
  .option('--nan-bits', 'demand that NaNs have the same bits')
  .option('--exhaustive', 'try every input of up to 32 bits, which can take minutes')
  .option('--test <file>', 'write the first counterexample as a lit test')
  .option('--json', 'print one line of JSON for each pair')
  .action(diffFiles);
