import { Command } from 'commander';
import { tidy } from '../engine/api';
import type { ReleaseId } from '../engine/api';
import { printProgram, readProgram, remark } from './io';
import { releaseOption } from './options';

/** For a text that did not run. */
export function suggestTidying(file: string, source: string, release: ReleaseId): void {
  const { notes } = tidy({ source, release });
  if (notes.length > 0)
    remark(file, `${notes.join(', and ')}; try narrowcast tidy FILE | narrowcast run - --split-input-file`);
}

async function tidyFile(file: string, { release }: { release: ReleaseId }): Promise<void> {
  const { source: pasted, constants } = await readProgram(file, release);
  const { source, notes } = tidy({ source: pasted, release });
  await printProgram({ source, constants });
  remark(file, notes.length > 0 ? `mended: ${notes.join(', and ')}` : 'there is nothing to tidy');
}

export const tidyCommand = new Command('tidy')
  .description('take MLIR out of a diff, a mail or Markdown, and give loose ops a function')
  .argument('<file>', 'the pasted text, or - for standard input')
  .addOption(releaseOption())
  .action(tidyFile);
