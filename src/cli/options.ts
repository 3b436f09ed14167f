import { InvalidArgumentError, Option } from 'commander';
import type { Command } from 'commander';
import { DEFAULT_RELEASE, RELEASE_IDS, SCALE_READINGS } from '../engine/api';
import type { BlockAxis, RunSettings } from '../engine/api';
import { INDEX_ORDER, SUM_MODEL_IDS, parseSums, printSums, sumsFault } from '../engine/formats';
import { DATA_FILE_HELP } from './data-files';
import { weightsOption } from './weights';

export const releaseOption = (): Option =>
  new Option('--release <id>', 'the upstream release to follow').choices(RELEASE_IDS).default(DEFAULT_RELEASE);

export const readingOption = (): Option =>
  new Option('--scale-reading <reading>', 'how the arith scaling ops read their scale')
    .choices(SCALE_READINGS)
    .default('value');

/** Gives the setting in its one spelling. */
export function sumsSetting(text: string): string {
  const fault = sumsFault(text);
  if (fault !== undefined) throw new InvalidArgumentError(`It is no sum model: ${fault}.`);
  return printSums(parseSums(text));
}

export const sumsOption = (): Option =>
  new Option(
    '--sums <model>',
    `how products are added: ${SUM_MODEL_IDS.join(', ')} or custom, with options as in h100,promote=128`,
  )
    .argParser(sumsSetting)
    .default(INDEX_ORDER);

export const planOption = (): Option => new Option('--plan <file>', 'a JSON file with formats for the layers');

export const formatOption = (): Option =>
  new Option(
    '--format <format>',
    'a row of compare, such as f8E5M2, nvfp4 or mxfp4/floor; several with commas, or repeated',
  ).argParser((text: string, earlier?: readonly string[]) => [
    ...new Set([...(earlier ?? []), ...text.split(',').map((format) => format.trim())]),
  ]);

export const splitOption = (): Option =>
  new Option('--split-input-file', 'treat each piece between "// -----" lines on its own');

export const verifyOption = (): Option =>
  new Option('--verify-diagnostics', 'compare the errors with the expected-error comments');

export function wholeNumberUpTo(max: number): (text: string) => number {
  return (text) => {
    if (!/^\d+$/.test(text) || Number(text) > max)
      throw new InvalidArgumentError(`It must be a whole number from 0 to ${max}.`);
    return Number(text);
  };
}

export function parseAxis(text: string): BlockAxis {
  if (text === 'flat') return text;
  if (!/^-?\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number, or flat.');
  return Number(text);
}

/** The ending is required, so that a slip cannot write over the program. */
export function npzName(file: string): string {
  if (!/\.npz$/i.test(file)) throw new InvalidArgumentError('It must end in .npz.');
  return file;
}

function addInput(text: string, earlier: ReadonlyMap<string, string> = new Map()): Map<string, string> {
  const [, argument, reference] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (!argument || !reference) throw new InvalidArgumentError('It must be ARG=FILE, as in x=data.npy or 0=data.npy.');
  if (earlier.has(argument)) throw new InvalidArgumentError(`${argument} is given twice.`);
  return new Map(earlier).set(argument, reference);
}

export const withoutSigil = (name: string): string => name.replace(/^@/, '');

export interface RunFlags extends RunSettings {
  readonly function?: string;
  readonly input?: ReadonlyMap<string, string>;
  readonly weights?: readonly string[];
}

/** The options of every command that runs a program. */
export const addRunOptions = (command: Command): Command =>
  command
    .addOption(releaseOption())
    .addOption(readingOption())
    .addOption(sumsOption())
    .option('--function <name>', 'only this function', withoutSigil)
    .option(
      '--input <arg=file>',
      'data for an argument, named or counted from 0, or for the result of a hole; may be repeated',
      addInput,
    )
    .addOption(weightsOption())
    .option('--seed <n>', 'seed of the generated arguments and stand-in weights', wholeNumberUpTo(2 ** 32 - 1), 0)
    .addHelpText('after', DATA_FILE_HELP);
