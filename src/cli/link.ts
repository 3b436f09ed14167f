import { Command } from 'commander';
import { LIMITS } from '../engine/api';
import type { ReleaseId, ScaleReading } from '../engine/api';
import { createDocument } from '../state/document';
import { fragmentOf } from '../state/link/fragment';
import { CommandError, EXIT, readSource } from './io';
import { readingOption, releaseOption } from './options';
import { urlOfPort } from './serve';

interface Flags {
  readonly base: string;
  readonly release: ReleaseId;
  readonly scaleReading: ScaleReading;
}

async function linkFile(file: string, { base, release, scaleReading }: Flags): Promise<void> {
  if (!URL.canParse(base))
    throw new CommandError(`--base must be a whole URL, such as https://example.org/narrowcast/`);
  const source = await readSource(file);
  if (source.length > LIMITS.sourceLength) {
    throw new CommandError(`the text is past the limit of ${LIMITS.sourceLength / 2 ** 20} MB`, EXIT.badInput);
  }
  process.stdout.write(`${new URL(await fragmentOf(createDocument({ source, release, scaleReading })), base).href}\n`);
}

export const linkCommand = new Command('link')
  .description('print a permalink that opens the file in the playground')
  .argument('<file>', 'MLIR text, or - for standard input')
  .option('--base <url>', 'where the playground is served', urlOfPort())
  .addOption(releaseOption())
  .addOption(readingOption())
  .action(linkFile);
