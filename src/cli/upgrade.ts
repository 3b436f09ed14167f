import { Command } from 'commander';
import { upgrade } from '../engine/api';
import type { ReleaseId } from '../engine/api';
import { printProgram, readProgram, remark, reportProblems } from './io';
import { releaseOption } from './options';

async function upgradeFile(file: string, { release }: { release: ReleaseId }): Promise<void> {
  const { source, constants } = await readProgram(file, release);
  const { text, problems } = upgrade(source, { release });
  await printProgram({ source: text, constants });
  if (text === source && problems.length === 0) remark(file, `nothing to upgrade for ${release}`);
  reportProblems(file, problems);
}

export const upgradeCommand = new Command('upgrade')
  .description("print the TOSA of LLVM 15 to 21 in a release's spelling, keeping names and comments")
  .argument('<file>', 'MLIR text, or - for standard input')
  .addOption(releaseOption())
  .action(upgradeFile);
