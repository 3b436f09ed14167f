import { Command } from 'commander';
import { expand } from '../engine/api';
import type { ReleaseId, ScaleReading } from '../engine/api';
import { printProgram, readProgram, reportProblems } from './io';
import { readingOption, releaseOption, splitOption, verifyOption } from './options';

interface Flags {
  readonly release: ReleaseId;
  readonly scaleReading: ScaleReading;
  readonly splitInputFile?: boolean;
  readonly verifyDiagnostics?: boolean;
}

async function expandFile(file: string, { splitInputFile, ...options }: Flags): Promise<void> {
  const { source, constants } = await readProgram(file, options.release);
  const { text, problems, unchecked } = expand(source, { ...options, split: splitInputFile });
  await printProgram({ source: text, constants });
  reportProblems(file, problems, unchecked);
}

export const expandCommand = new Command('expand')
  .description('rewrite the arith scaling ops into the plain ops that a reading stands for')
  .argument('<file>', 'MLIR text, or - for standard input')
  .addOption(releaseOption())
  .addOption(readingOption())
  .addOption(splitOption())
  .addOption(verifyOption())
  .action(expandFile);
