import { Command } from 'commander';
import { LIMITS, runSettingsOf } from '../engine/api';
import type { RunSettings } from '../engine/api';
import { createDocument } from '../state/document';
import { LONGEST_LINK, linkAt } from '../state/link/fragment';
import { CommandError, EXIT, print, readSource } from './io';
import { readingOption, releaseOption } from './options';
import { urlOfPort } from './serve';

interface Flags extends Partial<RunSettings> {
  readonly base: string;
}

async function linkFile(file: string, { base, ...settings }: Flags): Promise<void> {
  if (!URL.canParse(base))
    throw new CommandError(`--base must be a whole URL, such as https://example.org/narrowcast/`);
  const source = await readSource(file);
  const link =
    source.length <= LIMITS.sourceLength &&
    (await linkAt(base, createDocument({ source, ...runSettingsOf(settings) })));
  if (!link) {
    const limit = `${LONGEST_LINK} characters, or ${LIMITS.sourceLength / 2 ** 20} MB once inflated`;
    throw new CommandError(`the link would be past the limit of ${limit}; share the file itself`, EXIT.badInput);
  }
  await print(`${link.href}\n`);
}

export const linkCommand = new Command('link')
  .description('print a permalink that opens the file in the playground')
  .argument('<file>', 'MLIR text, or - for standard input')
  .option('--base <url>', 'where the playground is served', urlOfPort())
  .addOption(releaseOption())
  .addOption(readingOption())
  .action(linkFile);
