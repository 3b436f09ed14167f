import { Command } from 'commander';
import { RELEASE_IDS, check, isOptFlag, readOptFlags } from '../engine/api';
import type { ReleaseId } from '../engine/api';
import { CommandError, readProgram, remark, reportProblems } from './io';
import { releaseOption } from './options';

const OPT_FLAGS_HELP = `
mlir-opt flags, with one dash or two. Given none, the file's first RUN line supplies them:
  --split-input-file
  --verify-diagnostics
  --allow-unregistered-dialect
  --tosa-attach-target[=options]
  --tosa-validate[=options]`;

async function checkFile(
  words: readonly string[],
  { release }: { release: ReleaseId },
  command: Command,
): Promise<void> {
  const others = words.filter((word) => !isOptFlag(word));
  const unknown = others.find((word) => word.startsWith('-') && word !== '-');
  if (unknown !== undefined) throw new CommandError(`unknown option '${unknown}'; see narrowcast check --help`);
  const [file] = others;
  if (file === undefined || others.length > 1) throw new CommandError('check takes one file, or - for standard input');

  const source = await readProgram(file, release);
  const flags = words.some(isOptFlag) ? readOptFlags(words.filter(isOptFlag)).flags : undefined;
  const { problems, unchecked, skippedPasses } = check(source, { release, flags });
  if (skippedPasses.length > 0) remark(file, `not run, from the RUN line: ${skippedPasses.join(', ')}`);
  reportProblems(file, problems, unchecked);
  if (problems.length === 0 || flags || command.getOptionValueSource('release') !== 'default') return;
  const accepting = RELEASE_IDS.findLast(
    (other) => other !== release && check(source, { release: other }).problems.length === 0,
  );
  if (accepting) remark(file, `this file passes with --release ${accepting}`);
}

// mlir-opt's flags are read by the engine, as on a RUN line: their optional values never take the next word.
export const checkCommand = new Command('check')
  .description('print the errors that mlir-opt would print')
  .usage('FILE [--release ID] [mlir-opt flags]')
  .argument('[words...]')
  .addOption(releaseOption())
  .allowUnknownOption()
  .addHelpText('after', OPT_FLAGS_HELP)
  .action(checkFile);
